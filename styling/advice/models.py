"""A piece that someone is tempted by. It is not theirs, so it is no item."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import OwnedRow
from shopping.models import MAX_LINK_LENGTH, Wish
from wearly_lib.jobs import JobRow

# After this long the person is asked instead. A later reading fills in what they leave open.
_READING_PATIENCE = timedelta(minutes=2)


class Appraisal(OwnedRow, JobRow):
    """Kept for a week. The verdict is not stored, since it changes with the closet."""

    TASK, QUEUE = "styling.tasks.read_appraisal", "photos"
    # So that messages do not pile up while the photo worker is away.
    NUDGES_PER_SWEEP = 4

    wish = models.ForeignKey(
        Wish, null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    name = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=60, blank=True)
    color = models.CharField(max_length=100, blank=True)
    pattern = models.CharField(max_length=40, blank=True)
    brand = models.CharField(max_length=100, blank=True)
    price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    source_url = models.URLField(max_length=MAX_LINK_LENGTH, blank=True)

    picture = models.CharField(max_length=200, blank=True, help_text="A key in the picture store.")
    cutout = models.CharField(max_length=200, blank=True, help_text="A key in the picture store.")
    embedding = models.BinaryField(default=b"")

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"]), models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Appraisal {self.uid}"

    @property
    def title(self) -> str:
        return self.name or f"{self.color} {self.kind}".strip().capitalize()

    @property
    def awaits_reading(self) -> bool:
        return self.is_under_way and timezone.now() - self.created_at < _READING_PATIENCE
