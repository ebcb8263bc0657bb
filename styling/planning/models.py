"""A trip with its checklist, and a person's wish for today's outfit by email."""

from datetime import date, time, timedelta

from django.db import models

from accounts.models import OwnedRow, SyncedRow
from wardrobe.models import Item

MAX_PLACE_LENGTH = 200
MAX_ENTRY_LENGTH = 100


class Trip(SyncedRow):
    """`outfits` is stored, not derived, so that a new forecast never unpacks a bag by itself."""

    place_name = models.CharField(max_length=MAX_PLACE_LENGTH)
    latitude = models.FloatField()
    longitude = models.FloatField()
    elevation = models.FloatField(null=True, blank=True, help_text="Metres above the sea.")
    timezone = models.CharField(max_length=64, blank=True)

    start = models.DateField()
    end = models.DateField(help_text="The last day that needs an outfit.")
    activities = models.JSONField(default=list, help_text="A list of occasions for each day.")
    wash_on = models.DateField(null=True, blank=True, help_text="All is clean the next morning.")

    outfits = models.JSONField(
        default=list, blank=True, help_text="Each has date, occasion, item_ids and felt_f."
    )
    removed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.place_name} from {self.start}"

    @property
    def town(self) -> str:
        return self.place_name.partition(", ")[0]

    @property
    def dates(self) -> list[date]:
        return [self.start + timedelta(days=n) for n in range((self.end - self.start).days + 1)]


class PackingEntry(SyncedRow):
    """A line of the checklist: an item, or words. Each tick is a row, so devices never clash."""

    trip = models.ForeignKey(Trip, on_delete=models.CASCADE, related_name="entries")
    item = models.ForeignKey(
        Item, null=True, blank=True, on_delete=models.CASCADE, related_name="+"
    )
    text = models.CharField(max_length=MAX_ENTRY_LENGTH, blank=True)
    is_packed = models.BooleanField(default=False)
    is_own = models.BooleanField(default=False, help_text="The person added it, not the plan.")
    is_left_out = models.BooleanField(default=False, help_text="The person took it off the list.")

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["trip", "item"], name="styling_packingentry_once"),
        ]

    def __str__(self) -> str:
        return self.text or f"Item {self.item_id}"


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
