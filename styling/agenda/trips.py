"""A trip, which says where some days are spent, and its checklist, which says what is there."""

from datetime import date, timedelta

from django.db import models

from accounts.models import SyncedRow
from styling.agenda.activities import Activity
from styling.agenda.forecast import Place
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
    capsule = models.ForeignKey(
        "wardrobe.Capsule", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )

    outfits = models.JSONField(
        default=list, blank=True, help_text="Each has date, occasion, item_ids and felt_f."
    )
    undo = models.JSONField(null=True, blank=True, help_text="The outfits before the last plan.")
    removed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.place_name} from {self.start}"

    @property
    def town(self) -> str:
        return self.place_name.partition(", ")[0]

    @property
    def place(self) -> Place:
        return Place(
            name=self.town,
            region=self.place_name.partition(", ")[2],
            latitude=self.latitude,
            longitude=self.longitude,
            elevation=self.elevation,
            timezone=self.timezone,
        )

    def list_activities(self, on: date) -> list[Activity]:
        days = dict(zip(self.dates, self.activities, strict=False))
        return [Activity(each) for each in days.get(on) or [Activity.CASUAL]]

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
