"""Dated events in an item's life. Counts are derived from them, never stored."""

from django.db import models

from accounts.models import SyncedRow
from wardrobe.models.item import Item


class Wear(SyncedRow):
    """An outfit that was worn. An item in two outfits on one date still counts once."""

    date = models.DateField(help_text="In the person's time zone.")
    items = models.ManyToManyField(Item, related_name="wears")
    occasion = models.CharField(max_length=20, blank=True)
    event = models.CharField(max_length=200, blank=True)

    class Meta(SyncedRow.Meta):
        indexes = [*SyncedRow.Meta.indexes, models.Index(fields=["closet", "date"])]

    def __str__(self) -> str:
        return f"Wear on {self.date}"


class Wash(SyncedRow):
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="washes")
    date = models.DateField(help_text="In the person's time zone.")

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["item", "date"], name="wardrobe_wash_once"),
        ]

    def __str__(self) -> str:
        return f"Wash on {self.date}"
