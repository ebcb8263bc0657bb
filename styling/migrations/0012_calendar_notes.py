from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("styling", "0011_former_job_marks"),
    ]

    operations = [
        migrations.AddField(
            model_name="calendarentry",
            name="notes",
            field=models.CharField(
                blank=True, db_default="", help_text="What it says of dress.", max_length=200
            ),
        ),
    ]
