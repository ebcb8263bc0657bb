"""Finds trips, and reads their checklists."""

import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from accounts.models import Closet, OwnedQuerySet
from styling.agenda.trips import PackingEntry, Trip
from styling.today.queries.days import load_days
from styling.today.queries.showing import describe_by_id
from wardrobe.queries.items import Described
from wardrobe.vocabulary.terms import Slot


def list_trips(closet: Closet) -> QuerySet[Trip]:
    """Each with `entry_count` and `packed_count`."""
    listed = Q(entries__is_left_out=False, entries__item__binned_at=None)
    return _list_kept(closet).annotate(
        entry_count=Count("entries", filter=listed),
        packed_count=Count("entries", filter=listed & Q(entries__is_packed=True)),
    )


def find_trip(closet: Closet, uid: uuid.UUID) -> Trip:
    return _list_kept(closet).find(closet, uid)


def list_entries(trip: Trip) -> OwnedQuerySet[PackingEntry]:
    """Those that were left out too, but none whose item is in the bin."""
    entries = PackingEntry.objects.of(trip.closet).filter(trip=trip, item__binned_at=None)
    return entries.select_related("item").order_by("id")


def find_entry(closet: Closet, trip_uid: uuid.UUID, uid: uuid.UUID) -> PackingEntry:
    trip = find_trip(closet, trip_uid)
    entry: PackingEntry = list_entries(trip).find(closet, uid)
    entry.trip = trip
    return entry


def _list_kept(closet: Closet) -> OwnedQuerySet[Trip]:
    return Trip.objects.of(closet).filter(removed_at=None)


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
    days = load_days(trip.closet, since=trip.start, until=trip.end, trip=trip)
    counts = Counter(id for day in days.values() for each in day.outfits for id in each.item_ids)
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
