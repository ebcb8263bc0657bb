"""Where a person likes to shop, and what they are thinking of buying."""

from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import OwnedQuerySet, SyncedRow

MAX_LINK_LENGTH = 2000
QUERY_MARK = "{query}"


class Priority(models.TextChoices):
    HIGH = "high", _("High")
    MEDIUM = "medium", _("Medium")
    LOW = "low", _("Low")


class StoreQuerySet(OwnedQuerySet["Store"]):
    def kept(self) -> Self:
        return self.filter(removed_at=None)


class Store(SyncedRow):
    """How often it was chosen is not stored: it derives from the wishes that name it."""

    name = models.CharField(max_length=100)
    url = models.URLField(max_length=MAX_LINK_LENGTH, blank=True)
    search_url = models.URLField(
        max_length=MAX_LINK_LENGTH, blank=True, help_text="With {query} for the words sought."
    )
    notes = models.TextField(blank=True)
    removed_at = models.DateTimeField(null=True, blank=True)

    objects = StoreQuerySet.as_manager()  # type: ignore[misc]

    def __str__(self) -> str:
        return self.name


class ListedStore(models.Model):
    """A store that staff suggest to everyone. A favourite copies it, and is then on its own."""

    name = models.CharField(max_length=100, unique=True)
    url = models.URLField("website", max_length=MAX_LINK_LENGTH)
    search_url = models.URLField("its search", max_length=MAX_LINK_LENGTH, blank=True)
    is_featured = models.BooleanField(
        "featured", default=False, help_text="Offered before the others."
    )

    class Meta:
        verbose_name = "listed store"
        verbose_name_plural = "store directory"

    def __str__(self) -> str:
        return self.name


class WishQuerySet(OwnedQuerySet["Wish"]):
    def kept(self) -> Self:
        return self.filter(removed_at=None)

    def wanted(self) -> Self:
        return self.kept().filter(bought_on=None)


class Wish(SyncedRow):
    """`store` is a name, because a wish may come from a shop that is no favourite."""

    name = models.CharField(max_length=200)
    category = models.CharField(max_length=20, blank=True, help_text="An item type.")
    kind = models.CharField(max_length=60, blank=True)
    color = models.CharField(max_length=100, blank=True)
    brand = models.CharField(max_length=100, blank=True)
    picture = models.CharField(max_length=200, blank=True, help_text="A key in the picture store.")
    price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    priority = models.CharField(max_length=10, choices=Priority, default=Priority.MEDIUM.value)
    store = models.CharField(max_length=100, blank=True)
    tags = models.JSONField(default=list, blank=True)
    notes = models.TextField(blank=True)
    source_url = models.URLField(max_length=MAX_LINK_LENGTH, blank=True)
    linked_gap = models.CharField(max_length=200, blank=True, help_text="The gap that it closes.")
    added_on = models.DateField()

    bought_on = models.DateField(null=True, blank=True)
    item = models.ForeignKey(
        "wardrobe.Item",
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="+",
        help_text="The item that buying it added.",
    )
    removed_at = models.DateTimeField(null=True, blank=True)

    objects = WishQuerySet.as_manager()  # type: ignore[misc]

    class Meta(SyncedRow.Meta):
        verbose_name_plural = "wishes"

    def __str__(self) -> str:
        return self.name
