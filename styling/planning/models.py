"""A trip that is being planned, and a person's wish for today's outfit by email."""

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
