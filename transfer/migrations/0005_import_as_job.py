from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [('transfer', '0004_updates_and_corrections')]

    operations = [
        migrations.AlterField('import', 'attempts', models.PositiveSmallIntegerField(default=0)),
    ]
