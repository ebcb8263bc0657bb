"""The import queue. It lives in the database, and a broker's message is only a nudge."""

import uuid
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from transfer.models import UNDER_WAY, Import, Status
from wearly_lib.jobs import send_job

# Every batch renews it, so it has only to outlast reading the largest file.
LEASE = timedelta(seconds=90)

_WORKERS_FIELDS = (
    *("parts", "format", "preview", "status", "attempts", "total", "position"),
    *("options", "added", "known", "updated", "refused", "problems"),
)


class LeaseLostError(Exception):
    """Another worker has the import, or the person has called it off."""


def nudge_worker(key: int) -> None:
    send_job("transfer.tasks.work_on_import", key)


def list_claimable() -> QuerySet[Import]:
    is_free = Q(lease_ends_at=None) | Q(lease_ends_at__lte=timezone.now())
    return Import.objects.filter(is_free, status__in=UNDER_WAY)


def claim(key: int) -> Import | None:
    """The conditional update lets only one worker have it."""
    lease = uuid.uuid4()
    list_claimable().filter(pk=key).update(
        lease=lease,
        lease_ends_at=timezone.now() + LEASE,
        status=Status.PROCESSING,
        attempts=F("attempts") + 1,
    )
    return Import.objects.select_related("closet").filter(pk=key, lease=lease).first()


def save_held(job: Import, *, release: bool = False) -> None:
    """Raising `LeaseLostError` rolls back whatever a late worker wrote in this transaction."""
    lease, ends_at = (None, None) if release else (job.lease, timezone.now() + LEASE)
    values = {name: getattr(job, name) for name in _WORKERS_FIELDS}
    held = Import.objects.filter(pk=job.pk, lease=job.lease)
    if not held.update(lease=lease, lease_ends_at=ends_at, **values):
        raise LeaseLostError
