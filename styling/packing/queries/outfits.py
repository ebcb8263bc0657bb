"""Holds a trip's stored outfits against the closet and the weather as they are now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _

from styling import engine
from styling.engine.climate import RAIN_LIKELY_ABOVE_PCT
from styling.engine.purpose import OCCASION_WORDS
from styling.models import Trip
from styling.packing.bag import Look, Outing, aim_request, list_overworn
from styling.packing.queries.itinerary import build_itinerary, find_trip_outlooks
from styling.weather.queries import Outlook
from wardrobe.vocabulary.terms import Availability, Occasion

# Five degrees Celsius: about one layer.
CHANGE_WORTH_A_NEW_PLAN_F = 9
# Pieces reach the laundry in the course of a trip, which spoils no plan.
_AT_HAND = (Availability.AVAILABLE, Availability.IN_LAUNDRY)


class Planned(NamedTuple):
    item_ids: tuple[str, ...]
    weather: engine.Weather


@dataclass(frozen=True, kw_only=True)
class TripOutfit:
    outing: Outing
    outlook: Outlook
    result: engine.Result
    planned: Planned


@dataclass(frozen=True, kw_only=True)
class Lack:
    """Something that outfits go without, and the days on which they do."""

    text: str
    dates: Sequence[date]


@dataclass(frozen=True, kw_only=True)
class TripPlan:
    """`stale_note` says why planning again would be wise, and is empty if it would not."""

    outfits: Sequence[TripOutfit]
    lacks: Sequence[Lack]
    overworn: Sequence[engine.Piece]
    stale_note: str

    @property
    def has_forecast(self) -> bool:
        return any(each.outlook.is_forecast for each in self.outfits)

    @property
    def estimate_note(self) -> str:
        """Why some of the weather is not a fresh forecast, if so."""
        outlooks = [each.outlook for each in self.outfits]
        if any(each.weather.source == engine.WeatherSource.SEASONAL for each in outlooks):
            return _(
                "Days marked ≈ have no forecast, so they use a rough estimate for the season. "
                "Look again nearer the time."
            )
        return next((each.note for each in outlooks if each.note), "")


def review_plan(trip: Trip) -> TripPlan:
    """Days that are over keep the weather they were planned for, and raise no alarm."""
    today, outlooks = trip.closet.profile.today, find_trip_outlooks(trip)
    itinerary = build_itinerary(trip, outlooks=outlooks)
    usable = {each.id for each in itinerary.request.closet if each.availability in _AT_HAND}
    plans = _read_plans(trip)
    outfits = []
    for outing in itinerary.outings:
        outlook = outlooks[outing.date, outing.occasion]
        planned = plans.get((outing.date, outing.occasion), Planned((), outing.weather))
        if outing.date < today:
            outlook = Outlook(date=outing.date, weather=planned.weather)
        as_it_stands = replace(outing, weather=outlook.weather)
        result = engine.explain_outfit(
            aim_request(itinerary.request, as_it_stands),
            [id for id in planned.item_ids if id in usable],
        )
        outfits.append(
            TripOutfit(outing=as_it_stands, outlook=outlook, result=result, planned=planned)
        )
    looks = (
        Look(outing=each.outing, worn=tuple((w.piece, w.slot) for w in each.result.outfit))
        for each in outfits
    )
    ahead = [each for each in outfits if each.outing.date >= today]
    return TripPlan(
        outfits=outfits,
        lacks=_list_lacks(ahead),
        overworn=list_overworn(itinerary, looks) if ahead else [],
        stale_note=_explain_staleness(ahead, request=itinerary.request),
    )


def _read_plans(trip: Trip) -> dict[tuple[date, Occasion], Planned]:
    return {
        (date.fromisoformat(each["date"]), Occasion(each["occasion"])): Planned(
            tuple(each["item_ids"]),
            engine.Weather(temp_f=each["felt_f"], precip_chance_pct=each.get("rain_pct")),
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


def _has_turned(before: engine.Weather, now: engine.Weather) -> bool:
    was_wet, is_wet = ((w.precip_chance_pct or 0) > RAIN_LIKELY_ABOVE_PCT for w in (before, now))
    return abs(before.felt_f - now.felt_f) >= CHANGE_WORTH_A_NEW_PLAN_F or (is_wet and not was_wet)


def _list_lacks(outfits: Sequence[TripOutfit]) -> list[Lack]:
    dates: dict[str, list[date]] = {}
    for each in outfits:
        for gap in each.result.gaps:
            words = {"gap": gap.label.lower(), "occasion": OCCASION_WORDS[each.outing.occasion]}
            text = _("No %(gap)s for %(occasion)s") % words
            dates.setdefault(text, []).append(each.outing.date)
    return [Lack(text=text, dates=days) for text, days in dates.items()]
