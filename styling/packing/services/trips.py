"""Adds, changes and removes trips."""

import uuid
from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from accounts.zones import is_time_zone
from styling.models import Trip
from styling.models.trip import MAX_PLACE_LENGTH
from styling.packing.services.planning import plan_trip
from styling.weather.places import Place
from wardrobe.vocabulary.terms import Occasion

MAX_TRIP_DAYS = 28
FURTHEST_AHEAD = timedelta(days=730)
UNDO_LIFE = timedelta(hours=1)
# As they tend to come in a day.
OCCASIONS = (Occasion.GYM, Occasion.WORK, Occasion.CASUAL, Occasion.DINNER, Occasion.FORMAL)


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


def remove_trip(*, trip: Trip) -> None:
    with trip.closet.lock():
        trip.removed_at = timezone.now()
        trip.save(update_fields=["removed_at"])


def restore_trip(*, trip: Trip) -> None:
    with trip.closet.lock():
        trip.removed_at = None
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
    if place.timezone and not is_time_zone(place.timezone):
        raise ValidationError({"place": _("Use a time zone name such as Europe/Paris.")})
    trip.place_name, trip.timezone = place.full_name[:MAX_PLACE_LENGTH], place.timezone
    trip.latitude, trip.longitude, trip.elevation = place.latitude, place.longitude, place.elevation


def _fill_day(occasions: Collection[str]) -> list[str]:
    """With nothing on, or only the gym, there is still the day itself to dress for."""
    if set(occasions) <= {Occasion.GYM}:
        occasions = [*occasions, Occasion.CASUAL]
    return [each.value for each in OCCASIONS if each in occasions]
