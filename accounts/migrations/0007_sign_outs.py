from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0006_elevation")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="sign_outs",
            field=models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
