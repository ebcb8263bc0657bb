from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("wardrobe", "0007_situations_and_traits")]

    operations = [
        migrations.RemoveField(
            model_name="keywordrow",
            name="comfort",
        ),
        migrations.RemoveField(
            model_name="keywordrow",
            name="formality",
        ),
        migrations.RemoveField(
            model_name="keywordrow",
            name="occasion",
        ),
    ]
