"""Dresses the outfits of any day, and says what has changed since each was settled."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.weather import Moment, Outlook, find_outlooks, get_place
from styling.agenda.trips import PackingEntry, Trip
from styling.engine import past
from styling.engine.capsule import admit, confine
from styling.engine.day import RAIN_LIKELY_ABOVE_PCT
from styling.engine.pieces import LEFT_AT_HOME
from styling.engine.request import Chooser, Weather, WeatherPick, WeatherSource
from styling.engine.review import Review, carry_on, is_sound, list_taken_along
from styling.engine.wording import join_words
from styling.today.engagements import DAY, EVENING
from styling.today.models import PickedWeather, Rejection
from styling.today.queries.capsules import collect_item_ids, find_capsule_in_use
from styling.today.queries.days import Day, Outfit, State, load_days
from styling.today.queries.request import (
    allow_for_wash_day,
    build_request,
    count_as_washed,
    load_stock,
)
from wardrobe.models import Capsule
from wardrobe.queries.wears import Cycle, list_washables
from wardrobe.vocabulary.terms import Availability

# Five degrees Celsius.
A_LAYER_F = 9
# A mend steers clear of what is planned this near it.
NEARBY = timedelta(days=6)
# Beyond the forecast, it goes by the plans as they were made, and not by their mends.
MENDED_IN_TURN = timedelta(days=16)


@dataclass(frozen=True, kw_only=True)
class Dressed:
    """An outfit as it is shown. `review` is of the pieces that were settled.

    For a plan of Wearly's, the `result` is already mended. The person's own is as they left it.
    """

    outfit: Outfit
    outlook: Outlook
    request: engine.Request
    result: engine.Result
    review: Review
    is_past: bool

    @property
    def item_ids(self) -> tuple[str, ...]:
        return self.result.item_ids

    @property
    def is_mended(self) -> bool:
        return self.outfit.state == State.PLANNED and bool(self.review.mended)

    @property
    def mend_ids(self) -> tuple[str, ...]:
        """What one tap would make of the person's own outfit."""
        return () if self.is_mended else self.review.mended

    @property
    def planned_ids(self) -> tuple[str, ...]:
        """What one tap would bring back, if Wearly has mended its plan and they are all owned."""
        owned = {piece.id for piece in self.request.closet}
        return self.outfit.item_ids if self.is_mended and owned >= {*self.outfit.item_ids} else ()

    @property
    def notes(self) -> list[str]:
        """Everything that has changed since it was settled. Every reader of a day shows these."""
        said = [line.text for line in self.review.notes]
        if self.is_mended:
            said.append(
                self._word_mend(_("Wearly has brought in: %s."), _("Wearly has left out: %s."))
            )
            said += [line.text for line in self.review.losses]
        if self.outfit.is_former and not self.is_past:
            said.append(_("This day’s plans have changed since you settled on this outfit."))
        return said

    @property
    def has_weather_turned(self) -> bool:
        """By about a layer, or to rain, since it was settled."""
        if (before := self.outfit.settled_for) is None:
            return False
        now = self.outlook.weather
        was_wet, is_wet = (
            (e.precip_chance_pct or 0) > RAIN_LIKELY_ABOVE_PCT for e in (before, now)
        )
        return abs(before.felt_f - now.felt_f) >= A_LAYER_F or (is_wet and not was_wet)

    @property
    def mend_label(self) -> str:
        return self._word_mend(_("Bring in: %s"), _("Leave out: %s")) if self.mend_ids else ""

    def _word_mend(self, bringing: str, leaving: str) -> str:
        before, after = self.outfit.item_ids, self.review.mended
        names = {piece.id: piece.name for piece in self.request.closet}
        if added := [names[id] for id in after if id not in before]:
            return bringing % join_words(added)
        gone = (names.get(id, _("what was deleted")) for id in before if id not in after)
        return leaving % join_words(list(dict.fromkeys(gone)))


class Dresser:
    """Reads a closet once, for any number of days. It changes nothing."""

    def __init__(self, closet: Closet, *, trip: Trip | None = None) -> None:
        self.closet, self.today, self._trip = closet, closet.profile.today, trip
        self._days: dict[date, Day] = {}
        self._outlooks: dict[Moment, Outlook] = {}
        self._picks: dict[date, WeatherPick] = {}
        self._rejections: dict[int, list[past.Rejection]] = {}
        self._closets: dict[object, tuple[engine.Piece, ...]] = {}
        self._reviews: dict[tuple[date, str], Review] = {}
        self._dressed: dict[tuple[date, str], Dressed] = {}

    @cached_property
    def base(self) -> engine.Request:
        return build_request(self.closet, on=self.today)

    @cached_property
    def capsule(self) -> Capsule | None:
        return find_capsule_in_use(self.closet)

    @cached_property
    def cycles(self) -> Mapping[str, Cycle]:
        """How near each piece is to its wash, if laundry is tracked."""
        washables = list_washables(self.closet) if self.closet.profile.tracks_laundry else []
        return {str(each.described.item.uid): each.cycle for each in washables}

    def read(self, since: date, until: date) -> list[Day]:
        dates = [since + timedelta(days=n) for n in range((until - since).days + 1)]
        if new := [on for on in dates if on not in self._days]:
            days = load_days(self.closet, since=new[0], until=new[-1], trip=self._trip)
            self._days |= {on: days[on] for on in new}
            self._read_decisions([days[on] for on in new])
        return [self._days[on] for on in dates]

    def find_day(self, on: date) -> Day:
        return self.read(on, on)[0]

    def find_capsule(self, on: date) -> Capsule | None:
        """The one in use, unless that day is over or is spent on a trip."""
        return None if on < self.today or self.find_day(on).trip else self.capsule

    def find_forecast(self, hours: Moment) -> Outlook:
        """Where the day is spent. It may wait for the weather service, so hold no lock."""
        if hours not in self._outlooks:
            trip, profile = self.find_day(hours.on).trip, self.closet.profile
            days = (day for day in self._days.values() if day.trip == trip)
            moments = list({hours, *_list_moments(days)} - self._outlooks.keys())
            outlooks = find_outlooks(
                place=trip.place if trip else get_place(profile),
                zone=ZoneInfo(trip.timezone) if trip and trip.timezone else profile.zone,
                moments=moments,
            )
            self._outlooks.update(zip(moments, outlooks, strict=True))
        return self._outlooks[hours]

    def find_outlook(self, hours: Moment) -> Outlook:
        """The person's own pick comes before the forecast."""
        self.find_day(hours.on)
        pick = self._picks.get(hours.on)
        return Outlook(date=hours.on, weather=pick.weather) if pick else self.find_forecast(hours)

    def place(self, request: engine.Request, hours: Moment) -> engine.Request:
        """With that day's closet and weather, unless the request has weather of its own."""
        trip, weather = (
            self.find_day(hours.on).trip,
            request.weather or self.find_outlook(hours).weather,
        )
        return replace(
            request,
            date=hours.on,
            closet=self.list_at_hand(hours.on),
            profile=replace(request.profile, latitude=trip.latitude) if trip else request.profile,
            # The engine makes its own estimate, and then knows whether it had a place to go by.
            weather=None if weather.source == WeatherSource.SEASONAL else weather,
        )

    def list_at_hand(self, on: date) -> tuple[engine.Piece, ...]:
        """The closet as it will be that day."""
        trip = self.find_day(on).trip
        key = (trip.pk,) if trip else on
        if key not in self._closets:
            pieces = self._in_capsule if self.find_capsule(on) else self.base.closet
            self._closets[key] = (
                _pack(pieces, trip=trip)
                if trip
                else allow_for_wash_day(pieces, profile=self.closet.profile, on=on)
            )
        return self._closets[key]

    def aim(self, outfit: Outfit) -> engine.Request:
        """What the engine is asked for it."""
        own = self._rejections.get(outfit.choice.pk, []) if outfit.choice else []
        rejected = {each.item_id for each in own}
        request = self.place(replace(self.base, weather=self._recall_weather(outfit)), outfit.hours)
        pieces = request.closet
        if outfit.part.role == EVENING and (main := self._find_role(outfit.on, DAY)) and main.worn:
            # What is still being worn is not yet in the basket.
            pieces = count_as_washed(pieces, among=main.item_ids)
        if outfit.is_kept:
            # Being outside the capsule is no fault in what the person settled on.
            pieces = admit(pieces, among=outfit.item_ids)
        bans = (each for each in request.rejections if each.item_id not in rejected)
        return replace(
            request, closet=pieces, event=outfit.part.lead.event, rejections=(*bans, *own)
        )

    def dress(self, outfit: Outfit, request: engine.Request | None = None) -> Dressed:
        """One of a day's own outfits, or with its `request` one on a side path."""
        if request:
            return self._dress(outfit, request)
        if (key := (outfit.on, outfit.key)) not in self._dressed:
            self._dressed[key] = self._dress(outfit, self.aim(outfit))
        return self._dressed[key]

    def list_shown(self, outfit: Outfit) -> tuple[str, ...]:
        """The settled pieces after any mend of Wearly's, for a reader that needs no reasons."""
        if outfit.state != State.PLANNED:
            return outfit.item_ids
        if outfit.on < self.today:
            return tuple(outfit.choice.stand_in_ids if outfit.choice else ()) or outfit.item_ids
        return self._review(outfit).mended or outfit.item_ids

    def word_carrying(self, on: date) -> str:
        """How the day's outfit becomes the evening's, if one change does it."""
        main, evening = self._find_role(on, DAY), self._find_role(on, EVENING)
        if not (main and evening) or evening.worn or on < self.today:
            return ""
        pieces = list_taken_along(self.dress(evening).result, day_ids=self.dress(main).item_ids)
        if pieces is None:
            return ""
        words = {"title": evening.title, "pieces": join_words([each.name for each in pieces])}
        if pieces:
            return _("No need to change for “%(title)s”. Just take along: %(pieces)s.") % words
        return _("No need to change for “%(title)s”. The day’s outfit will do.") % words

    def _dress(self, outfit: Outfit, request: engine.Request) -> Dressed:
        previous_ids = tuple(outfit.choice.previous_ids if outfit.choice else ())
        chooser = Chooser.PLANNER if outfit.state == State.PLANNED else Chooser.PERSON
        is_open = outfit.item_ids and not (outfit.on < self.today or outfit.worn)
        review = self._review(outfit, request) if is_open else Review()
        request, ids = (
            replace(request, previous_ids=previous_ids, chooser=chooser),
            self.list_shown(outfit),
        )
        recalled = self._recall_weather(outfit)
        return Dressed(
            outfit=outfit,
            outlook=Outlook(date=outfit.on, weather=recalled)
            if recalled
            else self.find_outlook(outfit.hours),
            request=request,
            result=_explain(request, ids) if ids else self._suggest(outfit, request),
            review=review,
            is_past=outfit.on < self.today,
        )

    def _suggest(self, outfit: Outfit, request: engine.Request) -> engine.Result:
        main = self._find_role(outfit.on, DAY) if outfit.part.role == EVENING else None
        if (
            main
            and not request.previous_ids
            and (carried := carry_on(request, self.dress(main).item_ids))
        ):
            return carried
        return engine.suggest(request)

    def _review(self, outfit: Outfit, request: engine.Request | None = None) -> Review:
        if (key := (outfit.on, outfit.key)) not in self._reviews:
            request = request or self.aim(outfit)
            is_right = is_sound(request, outfit.item_ids)
            self._reviews[key] = Review() if is_right else self._find_mend(outfit, request)
        return self._reviews[key]

    def _find_mend(self, outfit: Outfit, request: engine.Request) -> Review:
        """A stand-in that is still good stays, so that a mend does not shift from day to day."""
        history, spared = request.history, set[str]()
        for on, ids in self._list_nearby(outfit):
            history = history.with_wear(item_ids=ids, on=on)
            spared.update(ids)
        request = replace(request, history=history)
        is_whole = {piece.id for piece in request.closet}.issuperset(outfit.item_ids)
        binned = {} if is_whole else self._binned
        review = engine.review_outfit(request, outfit.item_ids, binned=binned, spared=spared)
        stand_in = outfit.choice.stand_in_ids if outfit.choice and not outfit.is_kept else ()
        if review.mended and stand_in and is_sound(request, stand_in):
            return replace(review, mended=tuple(stand_in), losses=())
        return review

    def _list_nearby(self, outfit: Outfit) -> Iterator[tuple[date, Sequence[str]]]:
        """Earlier days count as they are mended, and later ones as they were settled."""
        since, until = max(self.today, outfit.on - NEARBY), outfit.on + NEARBY
        if until not in self._days:
            self.read(since, max(self._days) + NEARBY)
        for day in self.read(since, until):
            is_mended = day.on < outfit.on <= self.today + MENDED_IN_TURN
            for each in day.outfits if day.on != outfit.on else ():
                if each.item_ids and not each.worn:
                    yield day.on, self.list_shown(each) if is_mended else each.item_ids

    def _find_role(self, on: date, role: str) -> Outfit | None:
        return next((each for each in self.find_day(on).outfits if each.part.role == role), None)

    def _recall_weather(self, outfit: Outfit) -> Weather | None:
        """A trip remembers the weather that its days were planned for, once they are done."""
        return outfit.packed_for if outfit.on < self.today or outfit.worn else None

    @cached_property
    def _in_capsule(self) -> tuple[engine.Piece, ...]:
        pieces = self.base.closet
        return confine(pieces, to=collect_item_ids(self.capsule)) if self.capsule else pieces

    @cached_property
    def _binned(self) -> Mapping[str, str]:
        return {piece.id: piece.name for piece in load_stock(self.closet).binned.values()}

    def _read_decisions(self, days: Sequence[Day]) -> None:
        span = (days[0].on, days[-1].on)
        picks = PickedWeather.objects.of(self.closet).filter(date__range=span)
        self._picks |= {row.date: WeatherPick(row.pick) for row in picks}
        choices = [choice for day in days for choice in day.choices]
        rows = Rejection.objects.filter(choice__in=choices, item__binned_at=None).order_by("pk")
        for key, uid, why in rows.values_list("choice_id", "item__uid", "reason"):
            self._rejections.setdefault(key, []).append(
                past.Rejection(item_id=str(uid), reason=why)
            )


def _list_moments(days: Iterable[Day]) -> list[Moment]:
    return [
        moment for day in days for moment in {Moment(day.on), *(each.hours for each in day.outfits)}
    ]


def _explain(request: engine.Request, item_ids: Collection[str]) -> engine.Result:
    """Exactly these, even one that has since been turned down for good."""
    owned = {piece.id for piece in request.closet}
    rejections = tuple(each for each in request.rejections if each.item_id not in item_ids)
    ids = [id for id in item_ids if id in owned]
    return engine.explain_outfit(replace(request, rejections=rejections), ids)


def _pack(pieces: tuple[engine.Piece, ...], *, trip: Trip) -> tuple[engine.Piece, ...]:
    """The bag minds its own washing, and what the person put in it is there whatever it says."""
    listed = PackingEntry.objects.filter(trip=trip, is_left_out=False, item__isnull=False)
    rows = listed.values_list("item__uid", "is_packed", "is_own")
    bag = {str(uid): is_packed or is_own for uid, is_packed, is_own in rows}
    if trip.capsule:
        pieces = confine(pieces, to=collect_item_ids(trip.capsule).union(bag))

    def place(piece: engine.Piece) -> engine.Piece:
        if bag and piece.id not in bag:
            return replace(piece, traits=piece.traits | {LEFT_AT_HOME})
        is_there = bag.get(piece.id) and piece.availability != Availability.RETIRED
        return replace(piece, availability=Availability.AVAILABLE) if is_there else piece

    return tuple(map(place, count_as_washed(pieces)))
