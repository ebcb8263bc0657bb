"""What is on, and what the weather service said of each rounded location."""

import httpx
from django.db import models
from django.db.models.functions import Coalesce

from accounts.models import OwnedRow, SyncedRow
from wearly_lib.encryption import EncryptedField, Unreadable
from wearly_lib.jobs import JobRow, JobStatus
from wearly_lib.limits.waits import CALENDAR_WAITS

MAX_TITLE_LENGTH = 200
MAX_NOTES_LENGTH = 200
MAX_NAME_LENGTH = 100
MAX_LINK_LENGTH = 2000


class Calendar(OwnedRow, JobRow):
    """A file or a subscription. It is not synced, so its link never reaches a device."""

    TASK, TASK_TAKES_KEY = "styling.tasks.refresh_due_calendars", False
    ORDER = ("tried_at",)
    NUDGES_PER_SWEEP = CALENDAR_WAITS.in_all
    # Few, since it is due again in an hour anyway.
    MAX_ATTEMPTS = 2

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    url = EncryptedField(blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    digest = models.CharField(max_length=64, blank=True)
    event_count = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list, blank=True)
    repeating = models.TextField(blank=True, help_text="Its repeating events, as iCalendar.")
    unrolled_from = models.DateField(help_text="Repeats have rows from this day.")
    unrolled_until = models.DateField()

    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.DONE)
    read_at = models.DateTimeField()
    tried_at = models.DateTimeField()
    error = models.TextField(blank=True, help_text="Why the last refresh failed.")

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["status"])]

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
    notes = models.CharField(
        max_length=MAX_NOTES_LENGTH, blank=True, db_default="", help_text="What it says of dress."
    )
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


class StoredForecast(models.Model):
    latitude = models.FloatField()
    longitude = models.FloatField()
    elevation = models.IntegerField(null=True, blank=True, help_text="Metres above the sea.")
    answer = models.JSONField(null=True, blank=True, help_text="The last one that was usable.")
    fetched_at = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    failure = models.CharField(max_length=20, blank=True)
    wanted_at = models.DateTimeField(help_text="Roughly when a person last asked for it.")

    class Meta:
        constraints = [
            # Two nulls would count as different.
            models.UniqueConstraint(
                "latitude", "longitude", Coalesce("elevation", -1), name="styling_forecast_once"
            )
        ]

    def __str__(self) -> str:
        return f"Forecast for {self.latitude}, {self.longitude}"


class StoredTerrain(models.Model):
    latitude = models.FloatField()
    longitude = models.FloatField()
    heights = models.JSONField(null=True, blank=True, help_text="One for each of `Place.grid`.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["latitude", "longitude"], name="styling_terrain_once")
        ]

    def __str__(self) -> str:
        return f"Terrain around {self.latitude}, {self.longitude}"
