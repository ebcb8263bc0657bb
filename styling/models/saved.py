"""An outfit that a person wants to wear again."""

from django.db import models

from accounts.models import SyncedRow
from wardrobe.models import Item

MAX_NAME_LENGTH = 100


class SavedOutfit(SyncedRow):
    name = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="If blank, its main pieces name it."
    )
    items = models.ManyToManyField(Item, related_name="saved_outfits")
    occasion = models.CharField(max_length=20, blank=True)

    def __str__(self) -> str:
        return self.name or "Saved outfit"
