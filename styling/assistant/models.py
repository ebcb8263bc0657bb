"""A person's agreement to use the language model, each call to it, and each scouting."""

import json
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import OwnedRow
from wearly_lib.jobs import JobRow

# After this long in the queue, a page stops waiting.
QUEUE_PATIENCE = timedelta(minutes=2)
_TIME_TO_STORE = timedelta(seconds=10)


class ModelConsent(OwnedRow):
    host = models.CharField(max_length=255, help_text="Where the person agreed that calls may go.")

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet"], name="styling_modelconsent_once"),
        ]

    def __str__(self) -> str:
        return f"Consent of closet {self.closet_id}"


class ModelCall(OwnedRow, JobRow):
    """The reply is stored as it came, and checked whenever it is read.

    `sent` and `reply` are JSON kept as text, since PostgreSQL's JSON refuses some of what a model
    can write, and reorders a schema's fields.
    """

    TASK = "styling.tasks.call_model"
    LEASE = timedelta(seconds=settings.LLM_SECONDS) + _TIME_TO_STORE

    class Purpose(models.TextChoices):
        PROPOSAL = "proposal", _("An outfit")
        WORDING = "wording", _("An answer")
        SCOUTING = "scouting", _("Scouting")

    purpose = models.CharField(max_length=20, choices=Purpose)
    subject = models.JSONField(help_text="What was asked, in Wearly's own terms.")
    sent = models.TextField()
    reply = models.TextField(blank=True)
    failure = models.CharField(max_length=20, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"]), models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Model call {self.uid}"

    @property
    def fields(self) -> dict[str, Any]:
        """The reply's fields, unchecked. Empty if there is none."""
        return dict(json.loads(self.reply or "{}"))

    @property
    def is_pending(self) -> bool:
        if not self.is_under_way:
            return False
        if self.lease_ends_at:
            return timezone.now() < self.lease_ends_at
        return timezone.now() - self.created_at < QUEUE_PATIENCE


class Scouting(OwnedRow, JobRow):
    """Kept for a day. Scores are not stored, since they change with the closet."""

    TASK = "styling.tasks.scout"

    kind = models.CharField(max_length=60)
    color = models.CharField(max_length=100, blank=True)
    call = models.ForeignKey(
        ModelCall, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    shelves = models.JSONField(
        null=True, blank=True, help_text="What each store gave for the gap's own words."
    )
    further_shelves = models.JSONField(
        null=True, blank=True, help_text="The same for the model's words."
    )

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"]), models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Scouting {self.uid}"

    @classmethod
    def list_owed(cls) -> models.QuerySet[Self]:
        """The search by the model's words waits for its call."""
        return super().list_owed().exclude(shelves__isnull=False, call__in=ModelCall.list_owed())
