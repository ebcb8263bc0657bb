"""A week as it stands, what the engine would put in it, and what to know of each outfit."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.calendars import list_events_between
from styling.agenda.queries.weather import Outlook
from styling.engine import Trial
from styling.engine.packs import weather
from styling.engine.past import NO_REPEAT_DAYS, WornSet
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.result import Worn
from styling.today.flatlay import Flatlay
from styling.today.models import Choice
from styling.today.queries import dressing
from styling.today.queries.request import allow_for_wash_day, build_request
from styling.today.queries.showing import describe_by_id, lay_out
from wardrobe.models import Wear
from wardrobe.queries.wears import Cycle, list_unwashed_dates, list_washables
from wardrobe.vocabulary.terms import Availability, Slot

WEEK_DAYS = 7
# How far outside the week a plan still bears on it, by a repeat or by the laundry.
_MARGIN = timedelta(days=NO_REPEAT_DAYS)
# "Another outfit" comes back round to the first after this many.
MOST_OPTIONS = 8

_Outfit = Sequence[Worn]
_Planned = Sequence[WornSet]


def find_start(on: date, *, today: date) -> date:
    """The first day of the week that holds `on`, counting in sevens from today."""
    return on - timedelta(days=(on - today).days % WEEK_DAYS)


@dataclass(frozen=True, kw_only=True)
class Opening:
    """One engagement of one day. It has a `result` once an outfit is planned for it."""

    on: date
    engagement: dressing.Engagement
    outlook: Outlook
    request: engine.Request
    choice: Choice | None = None
    result: engine.Result | None = None
    wear: Wear | None = None

    @property
    def key(self) -> str:
        return self.engagement.key

    @property
    def item_ids(self) -> tuple[str, ...]:
        return self.result.item_ids if self.result else ()

    @property
    def is_locked(self) -> bool:
        return bool(self.item_ids and self.choice and self.choice.is_locked)

    @property
    def title(self) -> str:
        event = self.engagement.event
        return event.title if event and self.engagement.event_id else self.engagement.occasion.label


@dataclass(frozen=True, kw_only=True)
class Day:
    on: date
    outlook: Outlook
    openings: Sequence[Opening]

    @property
    def is_locked(self) -> bool:
        return any(each.is_locked for each in self.openings)

    @property
    def can_lock(self) -> bool:
        return any(each.item_ids and not each.wear for each in self.openings)


@dataclass(frozen=True, kw_only=True)
class Week:
    """`around` is what is planned just outside it. With laundry off, `cycles` is empty."""

    today: date
    days: Sequence[Day]
    around: Sequence[WornSet]
    cycles: Mapping[str, Cycle]
    wash_day: int

    @property
    def start(self) -> date:
        return self.days[0].on

    @property
    def openings(self) -> list[Opening]:
        return [opening for day in self.days for opening in day.openings]

    @property
    def ahead(self) -> list[Opening]:
        """Those that are still to be dressed for."""
        return [each for each in self.openings if each.on >= self.today and not each.wear]

    def find(self, on: date, key: str = "") -> Opening:
        """With no key, the day's first engagement."""
        for each in self.openings:
            if each.on == on and key in ("", each.key):
                return each
        raise ValidationError({"key": _("That day has no such engagement any more.")})

    def list_planned(self, *, without: Sequence[Opening] = ()) -> list[WornSet]:
        """Wears that are still to come, which the engine's history knows nothing of."""
        left_out = {(each.on, each.key) for each in without}
        return [
            *self.around,
            *(
                WornSet(item_ids=frozenset(each.item_ids), on=each.on)
                for each in self.ahead
                if each.item_ids and (each.on, each.key) not in left_out
            ),
        ]

    def list_unwashed(self, item_id: str, *, planned: Sequence[WornSet]) -> list[date]:
        if item_id not in self.cycles:
            return []
        dates = [each.on for each in planned if item_id in each.item_ids]
        return list_unwashed_dates(
            self.cycles[item_id], planned=dates, today=self.today, weekday=self.wash_day
        )


def choose_outfits(week: Week, openings: Sequence[Opening]) -> Iterator[tuple[Opening, _Outfit]]:
    """What these openings held before is avoided, so that planning again gives a new week."""
    planned = week.list_planned(without=openings)
    former = [_as_set(each, each.item_ids) for each in openings if each.item_ids]
    for opening in openings:
        if outfit := _choose(week, opening, planned=planned, avoiding=former):
            planned.append(_as_set(opening, list_ids(outfit)))
            yield opening, outfit


def choose_another(week: Week, opening: Opening) -> _Outfit:
    """The option after the present one, or nothing if the closet has no other."""
    planned = week.list_planned(without=[opening])
    present = find_main_ids(opening.result.outfit) if opening.result else frozenset()
    options: dict[frozenset[str], _Outfit] = {}
    for _turn in range(MOST_OPTIONS):
        # As though each had been worn, so that the next differs in more than one piece.
        offered = [_as_set(opening, list_ids(each)) for each in options.values()]
        outfit = _choose(week, opening, planned=planned, offered=offered)
        if find_main_ids(outfit) in options:
            break
        if present in options:
            return outfit
        options[find_main_ids(outfit)] = outfit
    return next((outfit for ids, outfit in options.items() if ids != present), ())


def list_ids(outfit: _Outfit) -> list[str]:
    return [worn.piece.id for worn in outfit]


def find_main_ids(outfit: _Outfit) -> frozenset[str]:
    return frozenset(worn.piece.id for worn in outfit if worn.slot in MAIN_SLOTS)


def _choose(
    week: Week,
    opening: Opening,
    *,
    planned: _Planned,
    avoiding: _Planned = (),
    offered: _Planned = (),
) -> _Outfit:
    """Give up one wish at a time: first novelty, then no repeat, and last of all clean clothes."""
    request = replace(opening.request, previous_ids=())
    history = request.history
    for each in (*planned, *offered):
        history = history.with_wear(item_ids=each.item_ids, on=each.on)
    nearby = [each for each in history.recent_sets if abs((each.on - opening.on).days) < WEEK_DAYS]
    request = replace(request, history=history)
    clean = _withhold(request, _list_spent(week, opening, planned=planned))
    novel = replace(clean, history=replace(history, recent_sets=(*history.recent_sets, *avoiding)))
    tried: list[_Outfit] = []
    for attempt in [novel, clean] if avoiding else [clean]:
        result = engine.suggest(attempt)
        if result.missing and clean is not request:
            # The one right shirt is washed in time, rather than a dress code broken.
            unwashed = engine.suggest(request)
            if len(unwashed.missing) < len(result.missing):
                return unwashed.outfit
        tried += [result.outfit, *result.alternatives]
        if _rank(result.outfit, nearby=nearby) == (0, False):
            return result.outfit
    return min(tried, key=lambda outfit: _rank(outfit, nearby=nearby))


def _rank(outfit: _Outfit, *, nearby: _Planned) -> tuple[int, bool]:
    main_ids = find_main_ids(outfit)
    return _count_holes(outfit), any(main_ids <= each.item_ids for each in nearby)


def _count_holes(outfit: _Outfit) -> int:
    slots = {worn.slot for worn in outfit}
    needed = {Slot.SHOES} if Slot.ONE_PIECE in slots else {Slot.UPPER, Slot.LOWER, Slot.SHOES}
    return len(needed - slots)


def _list_spent(week: Week, opening: Opening, *, planned: _Planned) -> set[str]:
    """Pieces that would be in the basket on this day, or on a later one if worn on this."""
    return {
        id
        for id in {id for each in planned for id in each.item_ids}
        if week.list_unwashed(id, planned=[*planned, _as_set(opening, [id])])
        != week.list_unwashed(id, planned=planned)
    }


def _withhold(request: engine.Request, item_ids: set[str]) -> engine.Request:
    if not item_ids:
        return request
    pieces = (
        replace(piece, availability=Availability.IN_LAUNDRY) if piece.id in item_ids else piece
        for piece in request.closet
    )
    return replace(request, closet=tuple(pieces))


def _as_set(opening: Opening, item_ids: Iterable[str]) -> WornSet:
    return WornSet(item_ids=frozenset(item_ids), on=opening.on)


def load_week(closet: Closet, *, start: date, length: int = WEEK_DAYS) -> Week:
    profile, today = closet.profile, closet.profile.today
    dates = [start + timedelta(days=offset) for offset in range(length)]
    since, until = min(start, max(today, start - _MARGIN)), dates[-1] + _MARGIN
    base = build_request(closet, on=today)
    choices = Choice.objects.of(closet).filter(date__range=(since, until)).order_by("pk")
    by_key = {(each.date, each.key): each for each in choices}
    events = list_events_between(closet, since=since, until=until)
    engagements = {
        on: dressing.list_engagements(replace(base, date=on), events[on], choices)
        for on in {*dates, *(on for on, _key in by_key)}
    }
    wears = dressing.list_wears(closet, since=since, until=until)
    hours = {(on, each.starts) for on in dates for each in engagements[on]}
    outlooks = dressing.find_home_outlooks(closet, hours | {(on, None) for on in dates})
    rejections = dressing.list_rejections(list(by_key.values()))

    def read_opening(request: engine.Request, engagement: dressing.Engagement) -> Opening:
        on, worn = request.date, wears[request.date]
        outlook = outlooks[on, engagement.starts]
        request = dressing.apply_outlook(replace(request, event=engagement.event), outlook)
        opening = Opening(on=on, engagement=engagement, outlook=outlook, request=request)
        choice = by_key.get((on, engagement.key))
        if not choice or not choice.is_planned:
            return opening
        request, result = dressing.resume_choice(
            request, choice=choice, worn=list(worn), rejections=rejections
        )
        wear = worn.get(frozenset(result.item_ids))
        return replace(opening, request=request, choice=choice, result=result, wear=wear)

    def read_day(on: date) -> Day:
        pieces = allow_for_wash_day(base.closet, profile=profile, on=on)
        request = replace(base, date=on, closet=pieces)
        openings = [read_opening(request, each) for each in engagements[on]]
        return Day(on=on, outlook=outlooks[on, None], openings=openings)

    washables = list_washables(closet) if profile.tracks_laundry else []
    return Week(
        today=today,
        days=[read_day(on) for on in dates],
        around=[
            WornSet(item_ids=frozenset(choice.item_ids), on=on)
            for (on, key), choice in by_key.items()
            if on >= today
            and on not in dates
            and any(each.key == key for each in engagements[on])
            and frozenset(choice.item_ids) not in wears[on]
        ],
        cycles={str(each.described.item.uid): each.cycle for each in washables},
        wash_day=profile.wash_day,
    )


def load_day(closet: Closet, *, on: date) -> Week:
    """A week of one day, which still knows what is planned around it."""
    return load_week(closet, start=on, length=1)


def write_notes(week: Week, opening: Opening) -> Iterator[str]:
    """Worked out on each reading, so a note goes as soon as its cause does."""
    if (result := opening.result) is None or opening.wear or opening.on < week.today:
        return
    if opening.engagement.is_former:
        yield _("This day’s plans have changed since you locked this outfit.")
    if earlier := _find_repeated(week, opening):
        yield _("Repeats %s’s outfit.") % date_format(earlier.on, "l")
    planned = week.list_planned()
    if unwashed := [
        worn.piece.name
        for worn in result.outfit
        if opening.on in week.list_unwashed(worn.piece.id, planned=planned)
    ]:
        yield _("Wash first: %s.") % _join(unwashed)
    missing = set(opening.choice.item_ids if opening.choice else ()) - set(result.item_ids)
    if away := [piece.name for piece in opening.request.closet if piece.id in missing]:
        yield _("Planned but not available: %s.") % _join(away)
    if len(away) < len(missing):
        yield _("A piece that was planned has been deleted.")
    trial, pieces = Trial(opening.request), [worn.piece for worn in result.outfit]
    misfits = (
        each for each in trial.list_misfits(pieces) if each.verdict.rule.pack == weather.PACK
    )
    if unsuited := list(dict.fromkeys(piece.name for each in misfits for piece in each.pieces)):
        yield _("Not suited to that day’s weather: %s.") % _join(unsuited)
    if result.gaps:
        yield _("Missing: %s.") % _join(result.missing)
    if result.error:
        yield result.error


def _find_repeated(week: Week, opening: Opening) -> Opening | None:
    main_ids = find_main_ids(opening.result.outfit) if opening.result else None
    alike = (
        each
        for each in reversed(week.openings)
        if each.on < opening.on and each.result and find_main_ids(each.result.outfit) == main_ids
    )
    return next(alike, None) if main_ids else None


def _join(names: Sequence[str]) -> str:
    return str(get_text_list(list(names), _("and")))


@dataclass(frozen=True, kw_only=True)
class Card:
    """`href` opens the outfit on Today."""

    opening: Opening
    flatlay: Flatlay | None
    notes: Sequence[str]
    href: str
    can_change: bool


def make_cards(week: Week, *, closet: Closet) -> list[Card]:
    """In the order in which the outfits will be put on."""
    described = describe_by_id(closet, (id for each in week.openings for id in each.item_ids))
    return [
        Card(
            opening=each,
            flatlay=lay_out(
                result.outfit, described=described, gaps=result.empty_places, small=True
            )
            if (result := each.result)
            else None,
            notes=list(write_notes(week, each)),
            href=reverse("today") + dressing.write_ask(_ask_for(each, week=week), today=week.today),
            can_change=bool(each.item_ids)
            and each.on >= week.today
            and not (each.wear or each.is_locked),
        )
        for each in sorted(
            week.openings, key=lambda each: (each.on, each.engagement.starts or time.min)
        )
    ]


def _ask_for(opening: Opening, *, week: Week) -> dressing.Ask:
    # A bare date means the day's first engagement, which the usual day may not be.
    if opening.engagement.event_id or opening is week.find(opening.on):
        return dressing.Ask(on=opening.on, event_id=opening.engagement.event_id)
    return dressing.Ask(on=opening.on, occasion=opening.engagement.occasion)
