"""Saved outfits, lookbooks, and how any pieces that a person put together are shown."""

import uuid
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.pieces import MAIN_SLOTS, assign_slots
from styling.today.flatlay import PICTURE_WIDTH, Flatlay, Spot
from styling.today.models import Lookbook, SavedOutfit
from styling.today.queries.request import load_stock
from styling.today.queries.showing import Slotted, lay_out, paint_flatlay, sign_flatlay
from wardrobe.models import Item
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.vocabulary.terms import Slot
from wearly_lib.signed_links import sign_link

_Row = TypeVar("_Row", SavedOutfit, Lookbook)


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


def build_looks(
    closet: Closet,
    sets: Iterable[Iterable[Item]],
    *,
    small: bool,
    spots: Iterable[Mapping[str, Spot]] = (),
) -> list[Look]:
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
            flatlay=lay_out(outfit, described=described, small=small, spots=own),
        )
        for outfit, own in zip_longest(outfits, spots)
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
    return outfits.order_by("-id").prefetch_related("items", "lookbooks")


def describe_saved(
    closet: Closet, outfits: Iterable[SavedOutfit], *, small: bool = True
) -> list[Saved]:
    rows = list(outfits)
    looks = build_looks(
        closet, (row.items.all() for row in rows), small=small, spots=map(_read_spots, rows)
    )
    return [Saved(outfit=row, look=look) for row, look in zip(rows, looks, strict=True)]


def _read_spots(outfit: SavedOutfit) -> dict[str, Spot]:
    return {
        each["item_id"]: Spot(x=each["x"], y=each["y"], size=each["size"], layer=layer)
        for layer, each in enumerate(outfit.layout)
    }


def paint_saved(closet: Closet, saved: Saved, *, width: int = PICTURE_WIDTH) -> bytes:
    """A PNG of its pieces outside the bin."""
    pieces = [(each.slot, each.piece.id) for each in saved.look.outfit]
    return paint_flatlay(closet, pieces, spots=_read_spots(saved.outfit), width=width)


def sign_saved(closet: Closet, saved: Saved) -> str:
    """The path of that PNG, which needs no sign-in."""
    if not saved.outfit.layout:
        return sign_flatlay(closet, saved.look.outfit)
    path = reverse("arranged_flatlay", args=[closet.pk, saved.outfit.uid])
    return f"{sign_link(path)}&v={saved.outfit.change}"


def find_saved_with(closet: Closet, item_ids: Collection[str]) -> SavedOutfit | None:
    """The saved outfit of exactly these pieces, counting any in the bin."""
    counted = SavedOutfit.objects.of(closet).annotate(
        held=Count("items"),
        shared=Count("items", filter=Q(items__uid__in=item_ids)),
    )
    return counted.filter(held=len(item_ids), shared=len(item_ids)).first() if item_ids else None


def list_lookbooks(closet: Closet) -> QuerySet[Lookbook]:
    return Lookbook.objects.of(closet).order_by(Lower("name"), "id")


def find_rows(
    table: type[_Row], closet: Closet, uids: Collection[uuid.UUID], *, field: str
) -> list[_Row]:
    """An id from elsewhere is an error that names `field`."""
    rows = list(table.objects.of(closet).filter(uid__in=uids))
    if missing := set(uids) - {row.uid for row in rows}:
        raise ValidationError({field: _("This closet has nothing with the id %s.") % min(missing)})
    return rows
