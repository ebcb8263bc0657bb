"""An import, the traces by which it can be undone, and the corrections that outlast it."""

from datetime import timedelta
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import OwnedRow
from wearly_lib.jobs import JobRow

MAX_NAME_LENGTH = 200


class Status(models.TextChoices):
    RECEIVING = "receiving", _("Not all sent")
    PENDING = "pending", _("Waiting")
    PROCESSING = "processing", _("Importing")
    NEEDS_INPUT = "needs_input", _("Waiting for you")
    DONE = "done", _("Imported")
    FAILED = "failed", _("Not imported")
    UNDONE = "undone", _("Undone")


class Format(models.TextChoices):
    ARCHIVE = "archive", _("Wearly export")
    SHEET = "sheet", _("Spreadsheet")
    PHOTOS = "photos", _("Photos")
    PROTOTYPE = "prototype", _("File from the first Wearly")


class LeaseLostError(Exception):
    """Another worker has the import, or the person has called it off."""


_WORKERS_FIELDS = (
    *("parts", "format", "preview", "status", "attempts", "total", "position"),
    *("options", "added", "known", "updated", "refused", "problems"),
)


class Import(OwnedRow, JobRow):
    """Its attempts are counted from the last batch that was written."""

    TASK, MAX_ATTEMPTS = "transfer.tasks.work_on_import", 3
    # Every batch renews it, so it has only to outlast reading the largest file.
    LEASE = timedelta(seconds=90)
    UNDER_WAY = (Status.PENDING, Status.PROCESSING)

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    parts = models.JSONField(default=list, help_text="The file's storage keys, until it is done.")
    size = models.BigIntegerField(default=0, help_text="In bytes, once unpacked.")
    received = models.BigIntegerField(default=0, help_text="Of a file that is sent in parts.")
    format = models.CharField(max_length=10, choices=Format, blank=True)
    options = models.JSONField(default=dict, help_text="The person's corrections.")
    is_confirmed = models.BooleanField(default=False, help_text="Until then it is only previewed.")
    preview = models.JSONField(default=dict)

    status = models.CharField(max_length=12, choices=Status, default=Status.PENDING)
    total = models.PositiveIntegerField(default=0)
    position = models.PositiveIntegerField(default=0, help_text="How many entries are settled.")

    added = models.JSONField(default=dict, help_text="How many were added, by subject.")
    known = models.PositiveIntegerField(default=0, help_text="Already in the closet.")
    updated = models.PositiveIntegerField(default=0, db_default=0)
    refused = models.PositiveIntegerField(default=0)
    problems = models.JSONField(default=list)

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["status"])]

    @property
    def created(self) -> int:
        return sum(self.added.values())

    @property
    def skipped(self) -> int:
        return self.known + self.refused

    def list_added(self, model: type[OwnedRow]) -> models.QuerySet[Any]:
        traces = self.traces.filter(table=model._meta.label_lower, before__isnull=True)
        return model.objects.of(self.closet).filter(uid__in=traces.values("uid"))

    def save_held(self, *, release: bool = False) -> None:
        """Raising `LeaseLostError` rolls back whatever a late worker wrote in this transaction."""
        values = {name: getattr(self, name) for name in _WORKERS_FIELDS}
        lease, ends_at = (None, None) if release else (self.lease, timezone.now() + self.LEASE)
        if not self.select_held().update(lease=lease, lease_ends_at=ends_at, **values):
            raise LeaseLostError


class Correction(OwnedRow):
    """How the person had a sheet read. Its `uid` is the signature of that sheet's layout."""

    options = models.JSONField(default=dict)


class Trace(models.Model):
    """One row that an import added or changed."""

    job = models.ForeignKey(Import, on_delete=models.CASCADE, related_name="traces")
    table = models.CharField(max_length=60)
    uid = models.UUIDField()
    before = models.JSONField(
        null=True, encoder=DjangoJSONEncoder, help_text="The changed fields. Null if it was added."
    )

    def __str__(self) -> str:
        return f"{self.table} {self.uid}"
