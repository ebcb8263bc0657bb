"""Holds a trip's stored outfits against the closet and the weather as they are now."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from styling import engine
from styling.models import Trip
from styling.packing.bag import Look, Outing, aim_request, list_overworn
from styling.packing.queries.itinerary import build_itinerary, find_trip_outlooks
from styling.weather.queries import Outlook
from wardrobe.vocabulary.terms import Availability, Occasion

# Five degrees Celsius: about one layer.
CHANGE_WORTH_A_NEW_PLAN_F = 9


@dataclass(frozen=True, kw_only=True)
class TripOutfit:
    outing: Outing
    outlook: Outlook
    result: engine.Result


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
        if any(not each.is_forecast for each in outlooks):
            return _(
                "Days marked ≈ have no forecast, so they use a rough estimate for the season. "
                "Look again nearer the time."
            )
        return next((each.note for each in outlooks if each.note), "")


def review_plan(trip: Trip) -> TripPlan:
    outlooks = find_trip_outlooks(trip)
    itinerary = build_itinerary(trip, outlooks=outlooks)
    request = itinerary.request
    usable = {each.id for each in request.closet if each.availability != Availability.RETIRED}
    stored = {(date.fromisoformat(o["date"]), Occasion(o["occasion"])): o for o in trip.outfits}
    outfits, has_turned = [], False
    for outing in itinerary.outings:
        key = (outing.date, outing.occasion)
        planned = stored.get(key, {"item_ids": [], "felt_f": outing.weather.felt_f})
        has_turned |= abs(planned["felt_f"] - outing.weather.felt_f) >= CHANGE_WORTH_A_NEW_PLAN_F
        item_ids = [id for id in planned["item_ids"] if id in usable]
        result = engine.explain_outfit(aim_request(request, outing), item_ids)
        outfits.append(TripOutfit(outing=outing, outlook=outlooks[key], result=result))
    looks = (
        Look(outing=each.outing, worn=tuple((w.piece, w.slot) for w in each.result.outfit))
        for each in outfits
    )
    is_ahead = trip.end >= trip.closet.profile.today
    return TripPlan(
        outfits=outfits,
        lacks=_list_lacks(outfits),
        overworn=list_overworn(itinerary, looks),
        stale_note=_explain_staleness(trip, outfits, has_turned=has_turned) if is_ahead else "",
    )


def _explain_staleness(trip: Trip, outfits: Sequence[TripOutfit], *, has_turned: bool) -> str:
    worn = {id for each in outfits for id in each.result.item_ids}
    if any(id not in worn for each in trip.outfits for id in each["item_ids"]):
        return _("A piece in this plan is no longer to be had.")
    return _("The weather has changed since this was planned.") if has_turned else ""


def _list_lacks(outfits: Sequence[TripOutfit]) -> list[Lack]:
    dates: dict[str, list[date]] = {}
    for each in outfits:
        for gap in each.result.gaps:
            words = {"gap": gap.label.lower(), "occasion": each.outing.occasion.label}
            dates.setdefault(_("%(occasion)s: no %(gap)s") % words, []).append(each.outing.date)
    return [Lack(text=text, dates=days) for text, days in dates.items()]
