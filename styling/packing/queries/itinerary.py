"""Turns a trip into what packing needs to know: the closet, the outings and their weather."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, time
from zoneinfo import ZoneInfo

from styling.models import Trip
from styling.packing.bag import Itinerary, Outing
from styling.packing.queries.trips import list_entries
from styling.queries.request import build_request
from styling.weather.queries import Outlook, Place, find_outlooks
from wardrobe.queries.items import list_items
from wardrobe.vocabulary.terms import Availability, Occasion

# Everything else is dressed for the whole waking day.
_STARTS = {Occasion.DINNER: time(19)}

Outlooks = Mapping[tuple[date, Occasion], Outlook]


def get_destination(trip: Trip) -> Place:
    town, _comma, region = trip.place_name.partition(", ")
    return Place(
        name=town,
        region=region,
        latitude=trip.latitude,
        longitude=trip.longitude,
        elevation=trip.elevation,
        timezone=trip.timezone,
    )


def find_trip_outlooks(trip: Trip) -> Outlooks:
    """One for each outing, in order. It may wait for the weather service, so hold no lock."""
    outings = [
        (on, Occasion(occasion))
        for on, occasions in zip(trip.dates, trip.activities, strict=True)
        for occasion in occasions
    ]
    outlooks = find_outlooks(
        place=get_destination(trip),
        zone=ZoneInfo(trip.timezone or trip.closet.profile.timezone),
        moments=[(on, _STARTS.get(occasion)) for on, occasion in outings],
    )
    return dict(zip(outings, outlooks, strict=True))


def build_itinerary(trip: Trip, *, outlooks: Outlooks) -> Itinerary:
    closet = trip.closet
    entries = {str(each.item.uid): each for each in list_entries(trip) if each.item}
    left_out = {id for id, each in entries.items() if each.is_left_out}
    bringing = {id for id, each in entries.items() if each.is_packed or each.is_own} - left_out
    # There is time for one more wash, unless the trip starts today.
    awaited = {Availability.IN_LAUNDRY} if trip.start > closet.profile.today else set()
    request = build_request(closet, on=trip.start)
    pieces = (
        replace(piece, availability=Availability.AVAILABLE)
        if piece.availability in awaited or piece.id in bringing
        else piece
        for piece in request.closet
        if piece.id not in left_out and piece.availability != Availability.RETIRED
    )
    limits = list_items(closet).exclude(wears_between_washes=None)
    return Itinerary(
        request=replace(request, closet=tuple(pieces)),
        outings=tuple(
            Outing(date=on, occasion=occasion, weather=outlook.weather)
            for (on, occasion), outlook in outlooks.items()
        ),
        wash_on=trip.wash_on,
        bringing=frozenset(bringing),
        wash_limits={
            str(uid): limit
            for uid, limit in limits.values_list("uid", "wears_between_washes")
            if limit
        },
    )
