"""Reads a trip's outfits as its days have them, and what the packer needs to plan it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from styling import engine
from styling.agenda.activities import Activity
from styling.agenda.trips import Trip
from styling.engine.capsule import confine
from styling.engine.pieces import OUTSIDE_CAPSULE
from styling.engine.request import WeatherSource
from styling.planning.bag import Itinerary, Look, Outing, aim_request, collect_ids, list_overworn
from styling.planning.models import Packing
from styling.planning.queries.trips import list_entries
from styling.today.queries.capsules import collect_item_ids
from styling.today.queries.days import Outfit
from styling.today.queries.outfits import Dressed, Dresser
from styling.today.queries.request import count_as_washed
from wardrobe.queries.items import list_items
from wardrobe.vocabulary.terms import Availability


@dataclass(frozen=True, kw_only=True)
class TripPlan:
    """`stale_note` says why planning again would be wise, and is empty if it would not."""

    outfits: Sequence[Dressed]
    lacks: Mapping[str, Sequence[date]]  # what outfits go without, and on which days
    overworn: Sequence[engine.Piece]
    stale_note: str
    progress: float | None = None

    @property
    def activities(self) -> list[Dressed]:
        """Without those that only the calendar or the person added."""
        return [each for each in self.outfits if each.outfit.part.activity]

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


class TripDays:
    """It may wait for the weather service, so hold no lock."""

    def __init__(self, trip: Trip) -> None:
        self.trip, self.dresser = trip, Dresser(trip.closet, trip=trip)
        order = [*Activity, None]
        self.outfits = [
            outfit
            for day in self.dresser.read(trip.start, trip.end)
            for outfit in sorted(day.outfits, key=lambda each: order.index(each.part.activity))
            if not outfit.is_from_elsewhere
        ]

    @property
    def open_outfits(self) -> list[Outfit]:
        """Those that a new plan dresses, for the trip's activities and for the calendar."""
        return [e for e in self.outfits if e.on >= self.dresser.today and not self.is_settled(e)]

    def is_settled(self, outfit: Outfit) -> bool:
        """A new plan leaves it as it is."""
        return outfit.is_kept or (outfit.on < self.dresser.today and bool(outfit.item_ids))

    def describe(self, outfit: Outfit) -> Outing:
        lead = outfit.part.lead
        named = lead.activity or Activity.recognize(lead.purpose.situation.name)
        return Outing(
            date=outfit.on,
            activity=named or Activity(outfit.occasion),
            weather=self.dresser.find_outlook(outfit.hours).weather,
            event=None if lead.activity else lead.event,
        )

    def look_at(self, outfit: Outfit) -> Look:
        worn = tuple((each.piece, each.slot) for each in self.dresser.dress(outfit).result.outfit)
        return Look(outing=self.describe(outfit), worn=worn)

    def build_itinerary(self) -> Itinerary:
        trip, request = self.trip, self.dresser.base
        settled = tuple(self.look_at(each) for each in self.outfits if self.is_settled(each))
        entries = {str(each.item.uid): each for each in list_entries(trip) if each.item}
        left_out = {id for id, each in entries.items() if each.is_left_out}
        bringing = {id for id, each in entries.items() if each.is_packed or each.is_own} - left_out
        pieces = tuple(
            replace(piece, availability=Availability.AVAILABLE) if piece.id in bringing else piece
            for piece in request.closet
            if piece.id not in left_out and piece.availability != Availability.RETIRED
        )
        if (is_away := trip.start < self.dresser.today) and entries:
            bought = list_items(trip.closet).filter(created_at__date__gte=trip.start)
            at_hand = {*entries, *map(str, bought.values_list("uid", flat=True))}
            pieces = tuple(piece for piece in pieces if piece.id in at_hand)
        # There is time for one more wash, unless the trip starts today.
        if trip.start != self.dresser.today:
            pieces = count_as_washed(pieces, among=entries if is_away else None)
        if trip.capsule:
            allowed = collect_item_ids(trip.capsule) | bringing | collect_ids(settled)
            pieces = confine(pieces, to=allowed)
        limits = list_items(trip.closet).exclude(wears_between_washes=None)
        return Itinerary(
            request=replace(request, closet=pieces),
            outings=tuple(map(self.describe, self.open_outfits)),
            settled=settled,
            wash_on=trip.wash_on,
            bringing=frozenset(bringing | collect_ids(settled)),
            wash_limits={
                str(uid): limit
                for uid, limit in limits.values_list("uid", "wears_between_washes")
                if limit
            },
        )


def find_progress(trip: Trip) -> float | None:
    """None unless it is being planned."""
    return Packing.list_owed().filter(trip=trip).values_list("progress", flat=True).first()


def review_plan(trip: Trip) -> TripPlan:
    """Days that are over or worn raise no alarm."""
    if (progress := find_progress(trip)) is not None:
        return TripPlan(outfits=(), lacks={}, overworn=(), stale_note="", progress=progress)
    days = TripDays(trip)
    itinerary = days.build_itinerary()
    outfits = [days.dresser.dress(each) for each in days.outfits]
    ahead = [each for each in outfits if not (each.is_past or each.outfit.worn)]
    planned = [each for each in ahead if not each.outfit.is_kept]
    return TripPlan(
        outfits=outfits,
        lacks=_list_lacks(ahead),
        overworn=list_overworn(itinerary, (days.look_at(each.outfit) for each in planned)),
        stale_note=_explain_staleness(planned, days=days, request=itinerary.request),
    )


def _explain_staleness(
    outfits: Sequence[Dressed], *, days: TripDays, request: engine.Request
) -> str:
    for each in outfits:
        usable = {e.id for e in each.request.closet if e.availability == Availability.AVAILABLE}
        if not usable.issuperset(each.outfit.item_ids):
            return _("A piece in this plan is no longer to be had.")
    outside = {each.id for each in request.closet if OUTSIDE_CAPSULE in each.traits}
    if any(outside.intersection(each.outfit.item_ids) for each in outfits):
        return _("A piece in this plan is not in the trip’s capsule.")
    if any(each.has_weather_turned for each in outfits):
        return _("The weather has changed since this was planned.")

    def suggest(outfit: Outfit) -> engine.Result:
        return engine.suggest(aim_request(request, days.describe(outfit)))

    for each in (each for each in outfits if each.outfit.event_id and each.result.missing):
        if len(suggest(each.outfit).missing) < len(each.result.missing):
            return _("The list has too little for “%s”.") % each.outfit.title
    empty = (e.outfit for e in outfits if e.outfit.part.activity and not e.outfit.item_ids)
    if (lacking := next(empty, None)) and suggest(lacking).outfit:
        return _("There is more in your closet than when this was planned.")
    return ""


def _list_lacks(outfits: Sequence[Dressed]) -> dict[str, list[date]]:
    dates: dict[str, list[date]] = {}
    for each in outfits:
        for missing in each.result.missing:
            label = each.result.situation.label if each.result.situation else ""
            text = capfirst(
                _("%(missing)s for %(occasion)s") % {"missing": missing, "occasion": label}
            )
            dates.setdefault(text, []).append(each.outfit.on)
    return dates
