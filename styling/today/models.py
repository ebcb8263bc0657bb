"""What a person has decided about a day, the outfits that they saved, and those offered."""

from typing import TypedDict

from django.db import models

from accounts.models import OwnedRow, SyncedRow
from wardrobe.models import Item


class Choice(SyncedRow):
    """Where one outfit of one day stands. Without a row, the engine's first answer does.

    `queries/days.py` finds the part of the day that it belongs to, by its `memory`.
    """

    date = models.DateField()
    key = models.CharField(max_length=100, help_text="Tells a day's outfits apart.")
    item_ids = models.JSONField(default=list, blank=True, help_text="The outfit, once settled.")
    previous_ids = models.JSONField(
        default=list, blank=True, help_text="The outfit that a piece was just rejected from."
    )
    stand_in_ids = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Wearly's plan, as it last mended it."
    )
    memory = models.JSONField(
        default=dict, db_default={}, blank=True, help_text="What it was settled for."
    )
    is_chosen = models.BooleanField(
        default=True, db_default=True, help_text="By the person, so Wearly never changes it."
    )
    is_locked = models.BooleanField(default=False, help_text="Planning again leaves it alone.")
    undo = models.JSONField(null=True, blank=True, help_text="How it stood one step ago.")

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet", "date", "key"], name="styling_choice_once"),
        ]

    def __str__(self) -> str:
        return f"{self.key} on {self.date}"

    @property
    def is_blank(self) -> bool:
        return not (self.item_ids or self.previous_ids)

    @property
    def role(self) -> str:
        """Empty if it was never one of the day's own."""
        return str(self.memory.get("role", ""))


class Rejection(SyncedRow):
    """It binds its own choice, and from the next day on it informs taste."""

    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="+")
    choice = models.ForeignKey(
        Choice, null=True, blank=True, on_delete=models.SET_NULL, related_name="rejections"
    )
    date = models.DateField(help_text="When it was made, in the person's time zone.")
    reason = models.CharField(max_length=200, blank=True)
    beside_ids = models.JSONField(default=list, blank=True, help_text="The rest of the outfit.")
    is_permanent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Rejection on {self.date}"


class PickedWeather(SyncedRow):
    date = models.DateField()
    pick = models.CharField(max_length=20)

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet", "date"], name="styling_pickedweather_once"),
        ]

    def __str__(self) -> str:
        return f"{self.pick} on {self.date}"


MAX_NAME_LENGTH = 100


class LayoutEntry(TypedDict):
    """One piece of a stored layout. `flatlay.Spot` says what its numbers mean."""

    item_id: str
    x: float
    y: float
    size: float


class SavedOutfit(SyncedRow):
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="If blank, its main pieces name it."
    )
    items = models.ManyToManyField(Item, related_name="saved_outfits")
    occasion = models.CharField(max_length=20, blank=True)
    layout = models.JSONField(
        default=list,
        db_default=[],
        blank=True,
        help_text="Where its owner put each piece, lowest first: item_id, x, y and size.",
    )

    def __str__(self) -> str:
        return self.name or "Saved outfit"


class Lookbook(SyncedRow):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    outfits = models.ManyToManyField(SavedOutfit, related_name="lookbooks")

    def __str__(self) -> str:
        return self.name


class Suggestion(OwnedRow):
    """What the API was asked and what it answered, so that a client can come back to it."""

    result = models.JSONField()

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return f"Suggestion {self.uid}"
