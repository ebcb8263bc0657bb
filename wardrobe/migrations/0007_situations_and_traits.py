from typing import Any

from django.conf import settings
from django.db import migrations, models

PLAIN = {"work": "work", "casual": "casual", "dinner": "dinner", "gym": "gym", "formal": "formal"}
NEAREST = {
    ("work", "casual"): "casual office",
    ("work", "business"): "business meeting",
    ("work", "formal"): "business formal",
    ("casual", "athletic"): "country walk",
    ("casual", "smart_casual"): "smart day out",
    ("casual", "business"): "smart day out",
    ("casual", "formal"): "formal",
    ("dinner", "casual"): "casual dinner",
    ("dinner", "business"): "smart dinner",
    ("dinner", "formal"): "smart dinner",
    ("formal", "business"): "ceremony",
}


def name_situations(apps: Any, _editor: Any) -> None:
    """What staff edited leads to the nearest situation. Shipped rows are renewed afterwards."""
    for row in apps.get_model("wardrobe", "KeywordRow").objects.filter(curated=True):
        row.situation = NEAREST.get((row.occasion, row.formality), PLAIN[row.occasion])
        if row.comfort and row.situation == "casual":
            row.situation = "easy day"
        if row.occasion == "formal":
            row.situation = next(
                (e for e in ("funeral", "wedding") if e in row.phrase), row.situation
            )
        row.save()


def share_keyword_permissions(apps: Any, _editor: Any) -> None:
    """Whoever looks after the keywords looks after the situations that they lead to."""
    permissions = apps.get_model("auth", "Permission").objects
    for old in permissions.filter(
        content_type__app_label="wardrobe", content_type__model="keywordrow"
    ):
        table, _ = apps.get_model("contenttypes", "ContentType").objects.get_or_create(
            app_label="wardrobe", model="situationrow"
        )
        verb = old.codename.removesuffix("_keywordrow")
        new, _ = permissions.get_or_create(
            content_type=table,
            codename=f"{verb}_situationrow",
            defaults={"name": f"Can {verb} situation"},
        )
        new.group_set.add(*old.group_set.all())
        new.user_set.add(*old.user_set.all())


class Migration(migrations.Migration):
    dependencies = [
        ("wardrobe", "0006_last_edits"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [
        migrations.CreateModel(
            name="SituationRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "enabled",
                    models.BooleanField(
                        default=True,
                        help_text="Switch a shipped row off here. Deleted, it would come back.",
                    ),
                ),
                (
                    "curated",
                    models.BooleanField(
                        default=False,
                        editable=False,
                        help_text="Edited by staff, so upgrades leave it alone.",
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True)),
                ("label", models.CharField(max_length=60)),
                (
                    "occasion",
                    models.CharField(
                        choices=[
                            ("work", "Work"),
                            ("casual", "Casual"),
                            ("dinner", "Dinner"),
                            ("gym", "Gym"),
                            ("formal", "Formal"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "formality",
                    models.CharField(
                        choices=[
                            ("athletic", "Athletic"),
                            ("casual", "Casual"),
                            ("smart_casual", "Smart casual"),
                            ("business", "Business"),
                            ("formal", "Formal"),
                            ("versatile", "Versatile"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "least",
                    models.CharField(
                        choices=[
                            ("athletic", "Athletic"),
                            ("casual", "Casual"),
                            ("smart_casual", "Smart casual"),
                            ("business", "Business"),
                            ("formal", "Formal"),
                            ("versatile", "Versatile"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "most",
                    models.CharField(
                        choices=[
                            ("athletic", "Athletic"),
                            ("casual", "Casual"),
                            ("smart_casual", "Smart casual"),
                            ("business", "Business"),
                            ("formal", "Formal"),
                            ("versatile", "Versatile"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "setting",
                    models.CharField(
                        choices=[
                            ("indoors", "Indoors"),
                            ("outdoors", "Outdoors"),
                            ("home", "Home"),
                            ("water", "Water"),
                        ],
                        default="indoors",
                        max_length=20,
                    ),
                ),
                ("gist", models.CharField(blank=True, max_length=100)),
                ("why", models.CharField(blank=True, max_length=200)),
                ("needs", models.JSONField(blank=True, default=list)),
                ("takes", models.JSONField(blank=True, default=list)),
                ("prefers", models.JSONField(blank=True, default=list)),
                ("avoids", models.JSONField(blank=True, default=list)),
                ("never", models.JSONField(blank=True, default=list)),
                ("allows", models.JSONField(blank=True, default=list)),
                ("turns", models.JSONField(blank=True, default=list)),
            ],
            options={
                "verbose_name": "situation",
            },
        ),
        migrations.AddField(
            model_name="item",
            name="traits",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
        migrations.AddField(
            model_name="keywordrow",
            name="situation",
            field=models.CharField(default="", max_length=60),
            preserve_default=False,
        ),
        migrations.RunPython(share_keyword_permissions, migrations.RunPython.noop),
        migrations.RunPython(name_situations, migrations.RunPython.noop),
    ]
