"""Lets a test skip the wait for a killed worker's lease."""

from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from wearly_lib.jobs import JobRow


def end_leases():
    past = timezone.now() - timedelta(seconds=1)
    for table in apps.get_models():
        if issubclass(table, JobRow):
            table.objects.exclude(lease=None).update(lease_ends_at=past)
