"""What is on: imported calendars, events typed by hand and the weekly routine."""

import httpx
from django.db import models

from accounts.models import SyncedRow
from wearly_lib.encryption import EncryptedField, Unreadable
from wearly_lib.ownership import OwnedRow

MAX_TITLE_LENGTH = 200
MAX_NAME_LENGTH = 100
MAX_LINK_LENGTH = 2000


class Calendar(OwnedRow):
    """A file or a subscription. It is not synced, so its link never reaches a device."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    url = EncryptedField(blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    digest = models.CharField(max_length=64, blank=True)
    event_count = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list, blank=True)
    repeating = models.TextField(blank=True, help_text="Its repeating events, as iCalendar.")
    unrolled_from = models.DateField(help_text="Repeats have rows from this day.")
    unrolled_until = models.DateField()

    read_at = models.DateTimeField()
    tried_at = models.DateTimeField()
    error = models.TextField(blank=True, help_text="Why the last refresh failed.")

    def __str__(self) -> str:
        return f"Calendar {self.uid}"

    @property
    def masked_url(self) -> str:
        """The host alone: providers put the secret in the path, the query or the user name."""
        if isinstance(self.url, Unreadable):
            return "…"
        return f"{httpx.URL(self.url).host}/…" if self.url else ""


class CalendarEntry(models.Model):
    """One occurrence of an imported event, so that no page has to read a feed."""

    calendar = models.ForeignKey(
        Calendar, on_delete=models.CASCADE, related_name="entries", db_index=False
    )
    key = models.CharField(max_length=32)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    start = models.DateTimeField()
    end = models.DateTimeField()
    clock = models.CharField(max_length=10)
    is_repeat = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["calendar", "end", "start"])]

    def __str__(self) -> str:
        return f"Entry at {self.start}"


class OwnEvent(SyncedRow):
    """Something that the person typed. Its times are on their clock, wherever they are."""

    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    time = models.TimeField(null=True, blank=True)
    end = models.TimeField(null=True, blank=True)
    type = models.CharField(max_length=20, blank=True, help_text="An occasion.")
    formality = models.CharField(max_length=20, blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    class Meta(SyncedRow.Meta):
        abstract = True


class TypedEvent(OwnEvent):
    date = models.DateField()

    class Meta(OwnEvent.Meta):
        indexes = [*SyncedRow.Meta.indexes, models.Index(fields=["closet", "date"])]

    def __str__(self) -> str:
        return f"Event on {self.date}"


class RoutineEvent(OwnEvent):
    weekdays = models.JSONField(help_text="0 is Monday.")

    def __str__(self) -> str:
        return f"Routine event {self.uid}"
