"""Finds trips and the entries of their checklists."""

import uuid

from django.db.models import Count, Q, QuerySet

from accounts.models import Closet
from styling.models import PackingEntry, Trip
from wearly_lib.ownership import OwnedQuerySet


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


def find_entry(trip: Trip, uid: uuid.UUID) -> PackingEntry:
    entry: PackingEntry = list_entries(trip).find(trip.closet, uid)
    entry.trip = trip
    return entry


def _list_kept(closet: Closet) -> OwnedQuerySet[Trip]:
    return Trip.objects.of(closet).filter(removed_at=None)
