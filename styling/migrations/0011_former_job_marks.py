"""Apart from 0010, since PostgreSQL may refuse to alter a table whose rows have just changed."""

from django.db import migrations


class Migration(migrations.Migration):

    dependencies = [('styling', '0010_jobs')]

    operations = [
        migrations.RemoveField('appraisal', 'is_being_read'),
        migrations.RemoveField('modelcall', 'started_at'),
    ]
