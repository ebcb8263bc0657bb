"""Saved outfits, and how any pieces that a person put together are shown."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.pieces import MAIN_SLOTS, assign_slots
from styling.today.flatlay import Flatlay
from styling.today.models import SavedOutfit
from styling.today.queries.request import load_stock
from styling.today.queries.showing import Slotted, lay_out
from wardrobe.models import Item
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.vocabulary.terms import Slot


@dataclass(frozen=True, kw_only=True)
class Look:
    outfit: Sequence[Slotted]
    pieces: Sequence[Described]
    flatlay: Flatlay

    @property
    def item_ids(self) -> list[str]:
        """Those outside the bin."""
        return [str(each.item.uid) for each in self.pieces if not each.item.binned_at]

    @property
    def title(self) -> str:
        main = [each for each in self.outfit if each.slot in MAIN_SLOTS] or self.outfit[:2]
        return str(get_text_list([each.piece.name for each in main], _("and")))


def build_looks(closet: Closet, sets: Iterable[Iterable[Item]], *, small: bool) -> list[Look]:
    """One for each set, from head to foot. Binned items keep their place."""
    stock = load_stock(closet)
    pieces = {**stock.by_key, **stock.binned}
    outfits = [
        sorted(
            map(Slotted._make, assign_slots([p for i in items if (p := pieces.get(i.pk))])),
            key=lambda each: (list(Slot).index(each.slot), each.piece.id),
        )
        for items in sets
    ]
    ids = {each.piece.id for outfit in outfits for each in outfit}
    rows = list_items(closet, even_in_bin=True).filter(uid__in=ids)
    described = {
        str(each.item.uid): each
        for each in describe_items(closet, rows, vocabulary=stock.vocabulary)
    }
    return [
        Look(
            outfit=outfit,
            pieces=[described[each.piece.id] for each in outfit if each.piece.id in described],
            flatlay=lay_out(outfit, described=described, small=small),
        )
        for outfit in outfits
    ]


@dataclass(frozen=True, kw_only=True)
class Saved:
    outfit: SavedOutfit
    look: Look

    @property
    def title(self) -> str:
        return self.outfit.name or self.look.title


def list_saved_outfits(closet: Closet, *, even_in_bin: bool = False) -> QuerySet[SavedOutfit]:
    """Newest first, leaving out any whose every piece has been deleted."""
    held = SavedOutfit.items.through.objects.filter(item__closet=closet)
    kept = held if even_in_bin else held.filter(item__binned_at=None)
    outfits = SavedOutfit.objects.of(closet).filter(pk__in=kept.values("savedoutfit"))
    return outfits.order_by("-id").prefetch_related("items")


def describe_saved(
    closet: Closet, outfits: Iterable[SavedOutfit], *, small: bool = True
) -> list[Saved]:
    rows = list(outfits)
    looks = build_looks(closet, (row.items.all() for row in rows), small=small)
    return [Saved(outfit=row, look=look) for row, look in zip(rows, looks, strict=True)]


def find_saved_with(closet: Closet, item_ids: Collection[str]) -> SavedOutfit | None:
    """The saved outfit of exactly these pieces, counting any in the bin."""
    counted = SavedOutfit.objects.of(closet).annotate(
        held=Count("items"),
        shared=Count("items", filter=Q(items__uid__in=item_ids)),
    )
    return counted.filter(held=len(item_ids), shared=len(item_ids)).first() if item_ids else None
