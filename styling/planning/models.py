"""A trip that is being planned, a photo of what was worn, and a wish for the morning email."""

from datetime import time

from django.db import models

from accounts.models import OwnedRow
from styling.agenda.trips import Trip
from wearly_lib.jobs import JobRow


class Packing(OwnedRow, JobRow):
    """The planning of a trip that is too long to hold a request for."""

    TASK = "styling.tasks.pack_trip"

    trip = models.OneToOneField(Trip, on_delete=models.CASCADE, related_name="+")
    progress = models.FloatField(default=0, help_text="From 0 to 1.")

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Packing for trip {self.trip_id}"


class Selfie(OwnedRow, JobRow):
    """A photo of what was worn. It is not synced: a picture of a person stays on the server.

    Each of `pieces` has a type, a kind, colours, an embedding in base 64, its `candidates`, whether
    the first `is_likely`, and the `item_id` that was confirmed. Those outlast the picture.
    """

    TASK, QUEUE = "styling.tasks.read_selfie", "photos"
    # So that messages do not pile up while the photo worker is away.
    NUDGES_PER_SWEEP = 4

    date = models.DateField(help_text="In the person's time zone.")
    picture = models.CharField(max_length=200, blank=True, help_text="A key in the picture store.")
    removed_at = models.DateTimeField(null=True, blank=True, help_text="Of the picture.")
    shows_person = models.BooleanField(default=False)
    pieces = models.JSONField(default=list, blank=True)
    is_confirmed = models.BooleanField(default=False)

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["closet", "date"]), models.Index(fields=["status"])]

    def __str__(self) -> str:
        return f"Selfie of {self.date}"

    @property
    def has_photo(self) -> bool:
        return bool(self.picture) and not self.removed_at


USUAL_TIME = time(7)


class MorningEmail(OwnedRow):
    """It is not synced: only the server sends mail."""

    is_on = models.BooleanField(default=False)
    send_at = models.TimeField(default=USUAL_TIME, help_text="In the person's time zone.")
    chosen_at = models.DateTimeField(null=True, blank=True, help_text="Nothing is owed before it.")
    site_url = models.CharField(
        max_length=300, blank=True, help_text="Where links lead if the site has no public address."
    )

    claimed_on = models.DateField(null=True, blank=True, help_text="The last day handed over.")
    failed_at = models.DateTimeField(null=True, blank=True)

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet"], name="styling_morningemail_once"),
        ]

    def __str__(self) -> str:
        return f"Morning email of closet {self.closet_id}"
