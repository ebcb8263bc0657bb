"""How stores and wishes stand in an archive."""

from rest_framework.serializers import CharField, DateField

from shopping.models import Priority, Store, Wish
from transfer.archive.fields import Moment, Reference, borrow, text
from transfer.archive.format import Table
from wardrobe.api.item_shape import ItemSerializer
from wardrobe.models import Item
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.api.fields import TermField

MAX_STORES = 1_000

_LINK = borrow(ItemSerializer, "source_url")["source_url"]

STORES = Table(
    name="stores",
    model=Store,
    fields={
        **borrow(ItemSerializer, "notes"),
        "name": CharField(max_length=100),
        "url": _LINK,
        "search_url": _LINK,
        "removed_at": Moment(),
    },
    required=("name",),
    same_by=("name", "removed_at"),
    max_rows=MAX_STORES,
)

WISHES = Table(
    name="wishes",
    model=Wish,
    fields={
        **borrow(ItemSerializer, "name brand price currency tags notes source_url"),
        "category": TermField(ItemType),
        "kind": text(60),
        "color": text(100),
        "priority": TermField(Priority),
        "store": text(100),
        "linked_gap": text(200),
        "added_on": DateField(),
        "bought_on": DateField(),
        "item": Reference(Item),
        "removed_at": Moment(),
    },
    required=("name", "added_on"),
    file_fields=("picture",),
)
