"""Gives calendars, appraisals, model calls and scoutings a status, a lease and attempts."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.migrations.operations.base import Operation
from django.db.models import F, Q

STATUSES = [('waiting', 'Waiting'), ('working', 'Working'), ('done', 'Done'), ('failed', 'Failed')]


def make_job(model: str, *, status: str, index: str) -> list[Operation]:
    return [
        migrations.AddField(model, 'status', models.CharField(choices=STATUSES, default=status, max_length=10)),
        migrations.AddField(model, 'lease', models.UUIDField(blank=True, null=True)),
        migrations.AddField(model, 'lease_ends_at', models.DateTimeField(blank=True, null=True)),
        migrations.AddField(model, 'attempts', models.PositiveSmallIntegerField(default=0)),
        migrations.AddIndex(model, models.Index(fields=['status'], name=index)),
    ]


def settle_statuses(apps: Apps, schema_editor: object) -> None:
    """Every row starts as waiting, and what was in flight stays so for the sweep to find."""
    appraisals, calls, scoutings = (
        apps.get_model('styling', name).objects for name in ('Appraisal', 'ModelCall', 'Scouting')
    )
    appraisals.filter(is_being_read=False).update(status='done')
    calls.filter(finished_at__isnull=False, failure='').update(status='done')
    calls.filter(finished_at__isnull=False).exclude(failure='').update(status='failed')
    # Its worker has stopped, and a call is never made a second time.
    calls.filter(finished_at=None, started_at__isnull=False).update(
        status='working', attempts=1, lease_ends_at=F('started_at')
    )
    has_no_more = Q(call=None) | Q(further_shelves__isnull=False)
    scoutings.filter(has_no_more, shelves__isnull=False).update(status='done')


class Migration(migrations.Migration):

    dependencies = [('styling', '0009_appraisal_wish')]

    operations = [
        *make_job('appraisal', status='waiting', index='styling_app_status_26e2d6_idx'),
        *make_job('calendar', status='done', index='styling_cal_status_dd1e38_idx'),
        *make_job('modelcall', status='waiting', index='styling_mod_status_d84d8a_idx'),
        *make_job('scouting', status='waiting', index='styling_sco_status_bd8ab9_idx'),
        migrations.RunPython(settle_statuses, migrations.RunPython.noop),
    ]
