"""Reads a trip: its outings, its outfits against the closet as it stands, and its checklist."""

import uuid
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count, Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from accounts.models import Closet, OwnedQuerySet
from styling import engine
from styling.agenda.forecast import Place
from styling.agenda.queries.weather import Outlook, find_outlooks
from styling.engine.day import RAIN_LIKELY_ABOVE_PCT
from styling.engine.request import Weather, WeatherSource
from styling.planning.bag import (
    Activity,
    Itinerary,
    Look,
    Outing,
    aim_request,
    collect_ids,
    list_overworn,
)
from styling.planning.models import PackingEntry, Trip
from styling.planning.queries.week import find_main_ids
from styling.today.queries.request import build_request
from styling.today.queries.showing import describe_by_id
from wardrobe.queries.items import Described, list_items
from wardrobe.vocabulary.terms import Availability, Slot

# Five degrees Celsius: about one layer.
CHANGE_WORTH_A_NEW_PLAN_F = 9
# Pieces reach the laundry in the course of a trip, which spoils no plan.
_AT_HAND = (Availability.AVAILABLE, Availability.IN_LAUNDRY)
# Everything else is dressed for the whole waking day.
_STARTS = {Activity.DINNER: time(19)}

Outlooks = Mapping[tuple[date, Activity], Outlook]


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
        (on, Activity(activity))
        for on, activities in zip(trip.dates, trip.activities, strict=True)
        for activity in activities
    ]
    outlooks = find_outlooks(
        place=get_destination(trip),
        zone=ZoneInfo(trip.timezone or trip.closet.profile.timezone),
        moments=[(on, _STARTS.get(activity)) for on, activity in outings],
    )
    return dict(zip(outings, outlooks, strict=True))


class Planned(NamedTuple):
    item_ids: tuple[str, ...]
    weather: Weather


@dataclass(frozen=True, kw_only=True)
class TripOutfit:
    outing: Outing
    outlook: Outlook
    result: engine.Result
    planned: Planned

    @property
    def look(self) -> Look:
        return Look(outing=self.outing, worn=tuple((w.piece, w.slot) for w in self.result.outfit))


@dataclass(frozen=True, kw_only=True)
class TripPlan:
    """`stale_note` says why planning again would be wise, and is empty if it would not."""

    outfits: Sequence[TripOutfit]
    lacks: Mapping[str, Sequence[date]]  # what outfits go without, and on which days
    overworn: Sequence[engine.Piece]
    stale_note: str

    @property
    def overworn_ids(self) -> list[str]:
        return [piece.id for piece in self.overworn]

    @property
    def has_forecast(self) -> bool:
        return any(each.outlook.is_forecast for each in self.outfits)

    @property
    def estimate_note(self) -> str:
        """Why some of the weather is not a fresh forecast, if so."""
        outlooks = [each.outlook for each in self.outfits]
        if any(each.weather.source == WeatherSource.SEASONAL for each in outlooks):
            return _(
                "Days marked ≈ have no forecast, so they use a rough estimate for the season. "
                "Look again nearer the time."
            )
        return next((each.note for each in outlooks if each.note), "")


def list_settled(trip: Trip, *, outlooks: Outlooks) -> list[TripOutfit]:
    """The outfits of the days that are over, and today's once one of them has been worn.

    They keep the weather that they were planned for, and pieces since lent or turned down.
    """
    today = trip.closet.profile.today
    if trip.start > today:
        return []
    request = replace(build_request(trip.closet, on=trip.start), rejections=())
    owned = {piece.id for piece in request.closet}
    outfits = [
        _review(request, activity, Outlook(date=on, weather=planned.weather), planned, usable=owned)
        for (on, activity), planned in _read_plans(trip).items()
        if on <= today and (on, activity) in outlooks
    ]
    wears = [each.item_ids for each in request.history.recent_sets if each.on == today]
    todays = (find_main_ids(each.result.outfit) for each in outfits if each.outing.date == today)
    is_worn = any(ids and ids <= worn for ids in todays for worn in wears)
    return [each for each in outfits if each.outing.date < today or is_worn]


def build_itinerary(trip: Trip, *, outlooks: Outlooks, settled: Sequence[TripOutfit]) -> Itinerary:
    """Its outings are those that are not `settled`."""
    closet, looks = trip.closet, tuple(each.look for each in settled)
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
            Outing(date=on, activity=activity, weather=outlook.weather)
            for (on, activity), outlook in outlooks.items()
            if all(look.outing.key != (on, activity) for look in looks)
        ),
        settled=looks,
        wash_on=trip.wash_on,
        bringing=frozenset(bringing | collect_ids(looks)),
        wash_limits={
            str(uid): limit
            for uid, limit in limits.values_list("uid", "wears_between_washes")
            if limit
        },
    )


def review_plan(trip: Trip) -> TripPlan:
    """Days that are over or worn raise no alarm."""
    today, outlooks = trip.closet.profile.today, find_trip_outlooks(trip)
    settled = list_settled(trip, outlooks=outlooks)
    itinerary = build_itinerary(trip, outlooks=outlooks, settled=settled)
    request, plans = itinerary.request, _read_plans(trip)
    usable = {each.id for each in request.closet if each.availability in _AT_HAND}
    outfits = list(settled)
    for outing in itinerary.outings:
        planned = plans.get(outing.key, Planned((), outing.weather))
        outfits.append(
            _review(request, outing.activity, outlooks[outing.key], planned, usable=usable)
        )
    ahead = [each for each in outfits[len(settled) :] if each.outing.date >= today]
    return TripPlan(
        outfits=sorted(outfits, key=lambda each: list(outlooks).index(each.outing.key)),
        lacks=_list_lacks(ahead),
        overworn=list_overworn(itinerary, (each.look for each in ahead)),
        stale_note=_explain_staleness(ahead, request=request),
    )


def _review(
    request: engine.Request,
    activity: Activity,
    outlook: Outlook,
    planned: Planned,
    *,
    usable: set[str],
) -> TripOutfit:
    outing = Outing(date=outlook.date, activity=activity, weather=outlook.weather)
    item_ids = [id for id in planned.item_ids if id in usable]
    result = engine.explain_outfit(aim_request(request, outing), item_ids)
    return TripOutfit(outing=outing, outlook=outlook, result=result, planned=planned)


def _read_plans(trip: Trip) -> dict[tuple[date, Activity], Planned]:
    return {
        (date.fromisoformat(each["date"]), Activity(each["occasion"])): Planned(
            tuple(each["item_ids"]),
            Weather(temp_f=each["felt_f"], precip_chance_pct=each.get("rain_pct")),
        )
        for each in trip.outfits
    }


def _explain_staleness(outfits: Sequence[TripOutfit], *, request: engine.Request) -> str:
    if any(set(each.planned.item_ids) - set(each.result.item_ids) for each in outfits):
        return _("A piece in this plan is no longer to be had.")
    if any(_has_turned(each.planned.weather, each.outing.weather) for each in outfits):
        return _("The weather has changed since this was planned.")
    lacking = next((each for each in outfits if not each.planned.item_ids), None)
    if lacking and engine.suggest(aim_request(request, lacking.outing)).outfit:
        return _("There is more in your closet than when this was planned.")
    return ""


def _has_turned(before: Weather, now: Weather) -> bool:
    was_wet, is_wet = ((w.precip_chance_pct or 0) > RAIN_LIKELY_ABOVE_PCT for w in (before, now))
    return abs(before.felt_f - now.felt_f) >= CHANGE_WORTH_A_NEW_PLAN_F or (is_wet and not was_wet)


def _list_lacks(outfits: Sequence[TripOutfit]) -> dict[str, list[date]]:
    dates: dict[str, list[date]] = {}
    for each in outfits:
        for missing in each.result.missing:
            label = each.result.situation.label if each.result.situation else ""
            text = capfirst(
                _("%(missing)s for %(occasion)s") % {"missing": missing, "occasion": label}
            )
            dates.setdefault(text, []).append(each.outing.date)
    return dates
