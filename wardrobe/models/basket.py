"""Why a piece is in the laundry basket."""

from django.db import models

from accounts.models import SyncedRow
from wardrobe.models.item import Item


class BasketEntry(SyncedRow):
    """Wearing sent the item to the basket, rather than the person. A later wash ends that.

    The basket itself is the items whose availability is `in_laundry`.
    """

    item = models.OneToOneField(Item, on_delete=models.CASCADE, related_name="basket_entry")

    class Meta(SyncedRow.Meta):
        verbose_name_plural = "basket entries"

    def __str__(self) -> str:
        return f"Basket entry of item {self.item_id}"
