from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_last_edit"),
    ]

    operations = [
        migrations.AddField(
            model_name="profile",
            name="customs",
            field=models.JSONField(
                blank=True, db_default=[], default=list, help_text="Their own ways with situations."
            ),
        ),
    ]
