"""The tables stay as they are. `offline` takes them over in its first migration."""

from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [('transfer', '0005_import_as_job')]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel('Checkpoint'), migrations.DeleteModel('Receipt')]
        ),
    ]
