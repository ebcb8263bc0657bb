"""Adds, plans and removes trips, and keeps their checklists in line."""

import uuid
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling.agenda.forecast import Place
from styling.planning.bag import Activity, Outing, pack_bag
from styling.planning.models import MAX_ENTRY_LENGTH, MAX_PLACE_LENGTH, PackingEntry, Trip
from styling.planning.queries.trips import build_itinerary, find_trip_outlooks, list_settled
from wardrobe.models import Item
from wardrobe.services.edits import note_decisions

MAX_OWN_ENTRIES = 200
MAX_TRIP_DAYS = 28
FURTHEST_AHEAD = timedelta(days=730)
UNDO_LIFE = timedelta(hours=1)
_PLANNED_FROM = ("latitude", "longitude", "elevation", "start", "end", "activities", "wash_on")


def plan_trip(*, trip: Trip) -> None:
    """Days that are over or worn stay as they are.

    Their pieces stay on the list, as does what is ticked or was added, and are used first.
    """
    # The forecast and the search take too long to hold the closet's lock for.
    outlooks = find_trip_outlooks(trip)
    settled = list_settled(trip, outlooks=outlooks)
    looks = pack_bag(build_itinerary(trip, outlooks=outlooks, settled=settled))
    outfits = [
        *(_write_outfit(each.outing, each.planned.item_ids) for each in settled),
        *(_write_outfit(look.outing, look.item_ids) for look in looks),
    ]
    outfits.sort(key=lambda each: (each["date"], list(Activity).index(each["occasion"])))
    as_planned = {name: getattr(trip, name) for name in _PLANNED_FROM}
    with trip.closet.lock():
        if not Trip.objects.filter(pk=trip.pk, **as_planned).exists():
            # Whoever changed the trip meanwhile is planning it too.
            return
        trip.outfits = outfits
        trip.save(update_fields=["outfits"])
        _relist(trip)


def _write_outfit(outing: Outing, item_ids: Collection[str]) -> dict[str, Any]:
    return {
        "date": outing.date.isoformat(),
        "occasion": outing.activity.value,
        "item_ids": list(item_ids),
        "felt_f": outing.weather.felt_f,
        "rain_pct": outing.weather.precip_chance_pct,
    }


def _relist(trip: Trip) -> None:
    closet, item_ids = trip.closet, {id for each in trip.outfits for id in each["item_ids"]}
    wanted = set(Item.objects.of(closet).filter(uid__in=item_ids).values_list("pk", flat=True))
    entries = PackingEntry.objects.of(closet).filter(trip=trip).exclude(item=None)
    untouched = entries.filter(is_packed=False, is_own=False, is_left_out=False)
    PackingEntry.delete_all(closet, untouched.exclude(item__in=wanted))
    new = sorted(wanted.difference(entries.values_list("item_id", flat=True)))
    PackingEntry.create_all(
        closet, [PackingEntry(closet=closet, trip=trip, item_id=key) for key in new]
    )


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
        needs_plan = any(str(entry.item.uid) in each["item_ids"] for each in trip.outfits)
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

    `values` has `place`, `start` and `end`, and may have `wash_on` and `activities`, which maps
    dates to their occasions.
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
