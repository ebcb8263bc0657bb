"""A trip's checklist, in the order of packing a bag."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from styling.models import PackingEntry, Trip
from styling.packing.queries.trips import list_entries
from styling.queries.showing import describe_by_id
from wardrobe.queries.items import Described
from wardrobe.vocabulary.terms import Slot


@dataclass(frozen=True, kw_only=True)
class Listed:
    """An entry that is only words has no `described`."""

    entry: PackingEntry
    described: Described | None
    outfit_count: int

    @property
    def name(self) -> str:
        return self.described.item.name if self.described else self.entry.text


@dataclass(frozen=True, kw_only=True)
class Checklist:
    pieces: Sequence[Listed]
    others: Sequence[Listed]
    left_out: Sequence[Listed]

    @property
    def total(self) -> int:
        return len(self.pieces) + len(self.others)

    @property
    def packed(self) -> int:
        return sum(each.entry.is_packed for each in (*self.pieces, *self.others))


def describe_entries(trip: Trip, entries: Sequence[PackingEntry]) -> list[Listed]:
    ids = {each.pk: str(each.item.uid) for each in entries if each.item}
    described = describe_by_id(trip.closet, ids.values())
    counts = Counter(id for outfit in trip.outfits for id in outfit["item_ids"])
    return [
        Listed(entry=each, described=described.get(id), outfit_count=counts[id])
        for each in entries
        for id in [ids.get(each.pk, "")]
    ]


def load_checklist(trip: Trip) -> Checklist:
    listed = describe_entries(trip, list(list_entries(trip)))
    pieces = sorted((each for each in listed if each.described), key=_rank)
    return Checklist(
        pieces=[each for each in pieces if not each.entry.is_left_out],
        others=[each for each in listed if not (each.described or each.entry.is_left_out)],
        left_out=[each for each in pieces if each.entry.is_left_out],
    )


def _rank(listed: Listed) -> tuple[int, str]:
    kind = listed.described and listed.described.kind
    return list(Slot).index(kind.slot if kind else Slot.ACCESSORY), listed.name.casefold()
