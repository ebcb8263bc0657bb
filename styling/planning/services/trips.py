"""Adds, changes and removes trips, and keeps their checklists in line."""

import uuid
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling.agenda.activities import Activity
from styling.agenda.forecast import Place
from styling.agenda.trips import MAX_ENTRY_LENGTH, MAX_PLACE_LENGTH, PackingEntry, Trip
from styling.planning.services.packing import plan_trip
from styling.today.queries.capsules import require_capsule
from styling.today.queries.days import load_days
from wardrobe.models import Item
from wardrobe.services.edits import note_decisions

MAX_OWN_ENTRIES = 200
MAX_TRIP_DAYS = 28
FURTHEST_AHEAD = timedelta(days=730)
UNDO_LIFE = timedelta(hours=1)


def add_entry(
    *, trip: Trip, text: str = "", item: Item | None = None, uid: uuid.UUID | None = None
) -> tuple[PackingEntry, bool]:
    """Add words or an item. Return the entry, and whether it is new: nothing is listed twice."""
    text = " ".join(text.replace("\0", "").split())
    if bool(text) == bool(item):
        raise ValidationError({"text": _("Name one thing to pack.")})
    if len(text) > MAX_ENTRY_LENGTH:
        raise ValidationError({"text": _("Use %s characters at most.") % MAX_ENTRY_LENGTH})
    with trip.closet.lock():
        if retried := find_retried(PackingEntry, closet=trip.closet, uid=uid):
            if retried.trip_id != trip.pk:
                raise ValidationError({"id": _("An entry of another trip has this id.")})
            return retried, False
        entries = PackingEntry.objects.of(trip.closet).filter(trip=trip)
        entry = entries.filter(item=item, text__iexact=text).first()
        is_new = entry is None
        if is_new and entries.filter(is_own=True, is_left_out=False).count() >= MAX_OWN_ENTRIES:
            raise ValidationError({"text": _("You can add %s things at most.") % MAX_OWN_ENTRIES})
        entry = entry or PackingEntry(
            closet=trip.closet, uid=uid or uuid.uuid4(), trip=trip, item=item, text=text
        )
        entry.is_own, entry.is_left_out = True, False
        entry.save()
    return entry, is_new


def tick_entry(*, entry: PackingEntry, is_packed: bool) -> None:
    """It sets and never toggles, so a tick that is sent twice stays a tick."""
    with entry.closet.lock():
        _store(entry, field="is_packed", value=is_packed)
        note_decisions(entry.closet, f"tick {entry.uid}")


def leave_out(*, entry: PackingEntry, is_left_out: bool = True) -> None:
    """Take something off the list or put it back. The outfits follow a piece either way."""
    trip = entry.trip
    _store(entry, field="is_left_out", value=is_left_out)
    if entry.item is None:
        return
    if is_left_out:
        days = load_days(trip.closet, since=trip.start, until=trip.end, trip=trip).values()
        needs_plan = any(str(entry.item.uid) in e.item_ids for day in days for e in day.outfits)
    else:
        # Asked for by name, so the plan must not drop it again.
        _store(entry, field="is_own", value=True)
        needs_plan = True
    if needs_plan:
        plan_trip(trip=trip)


def _store(entry: PackingEntry, *, field: str, value: bool) -> None:
    with entry.closet.lock():
        # A new plan may have dropped the entry since it was read.
        PackingEntry.objects.find(entry.closet, entry.uid)
        setattr(entry, field, value)
        entry.save(update_fields=[field])


def add_trip(
    *, closet: Closet, values: Mapping[str, Any], uid: uuid.UUID | None = None
) -> tuple[Trip, bool]:
    """Return the planned trip, and whether it is new: a retry with the same id adds nothing.

    `values` has `place`, `start` and `end`, and may have `wash_on`, `capsule_id` and
    `activities`, which maps dates to their occasions.
    """
    with closet.lock():
        if retried := find_retried(Trip, closet=closet, uid=uid):
            return retried, False
        trip = Trip(closet=closet, uid=uid or uuid.uuid4())
        _apply(trip, values)
        trip.save()
    plan_trip(trip=trip)
    return trip, True


def update_trip(*, trip: Trip, changes: Mapping[str, Any]) -> None:
    """When only the dates change, the activities move with them."""
    with trip.closet.lock():
        trip.refresh_from_db()
        _apply(trip, changes)
        trip.save()
    plan_trip(trip=trip)


def remove_trip(*, trip: Trip, is_removed: bool = True) -> None:
    """Or put it back, which can be done for `UNDO_LIFE`."""
    with trip.closet.lock():
        trip.removed_at = timezone.now() if is_removed else None
        trip.save(update_fields=["removed_at"])


def forget_removed_trips() -> None:
    expired = Trip.objects.filter(removed_at__lt=timezone.now() - UNDO_LIFE)
    for trip in expired.select_related("closet"):
        with trip.closet.lock():
            Trip.delete_all(trip.closet, expired.filter(pk=trip.pk))


def check_dates(*, start: date, end: date, today: date) -> None:
    if end < start:
        raise ValidationError({"end": _("The last day cannot be before the first.")})
    if (end - start).days >= MAX_TRIP_DAYS:
        problem = _("A trip can be %s days at most. For longer, pack for two weeks with a wash.")
        raise ValidationError({"end": problem % MAX_TRIP_DAYS})
    if end < today:
        raise ValidationError({"end": _("This trip would already be over.")})
    if start - today > FURTHEST_AHEAD:
        raise ValidationError({"start": _("A trip can start two years from now at most.")})


def _apply(trip: Trip, values: Mapping[str, Any]) -> None:
    if place := values.get("place"):
        _set_place(trip, place)
    if "capsule_id" in values:
        id = values["capsule_id"]
        trip.capsule = require_capsule(trip.closet, id) if id else None
    start, end = values.get("start", trip.start), values.get("end", trip.end)
    if (start, end) != (trip.start, trip.end):
        check_dates(start=start, end=end, today=trip.closet.profile.today)
    if "wash_on" in values:
        trip.wash_on = values["wash_on"]
        if trip.wash_on and not start <= trip.wash_on < end:
            raise ValidationError({"wash_on": _("Choose a day of the trip before its last.")})
    elif trip.wash_on:
        moved = start + (trip.wash_on - trip.start)
        trip.wash_on = moved if moved < end else None
    trip.start, trip.end = start, end
    by_date = values.get("activities", dict(zip(trip.dates, trip.activities, strict=False)))
    if outside := sorted(set(by_date) - set(trip.dates)):
        raise ValidationError({"activities": _("%s is not a day of the trip.") % outside[0]})
    trip.activities = [_fill_day(by_date.get(on, ())) for on in trip.dates]


def _set_place(trip: Trip, place: Place) -> None:
    trip.place_name, trip.timezone = place.full_name[:MAX_PLACE_LENGTH], place.timezone
    trip.latitude, trip.longitude, trip.elevation = place.latitude, place.longitude, place.elevation


def _fill_day(occasions: Collection[str]) -> list[str]:
    """With nothing on, or only the gym, there is still the day itself to dress for."""
    if set(occasions) <= {Activity.GYM}:
        occasions = [*occasions, Activity.CASUAL]
    return [each.value for each in Activity if each in occasions]
