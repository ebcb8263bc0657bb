"""Turns sets of items, worn or saved, into something to show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine import MAIN_SLOTS
from styling.engine.pieces import assign_slots
from styling.flatlay import Flatlay
from styling.queries.pieces import load_stock
from styling.queries.showing import Slotted, lay_out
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
