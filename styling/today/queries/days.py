"""The model of a day: where it is spent, its parts, and the outfit that each part has.

It neither runs the engine nor asks for the weather, so a service may read it inside the lock.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from functools import cache
from itertools import count
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.calendars import DayEvent, list_days, list_events_between
from styling.agenda.queries.weather import Moment
from styling.agenda.trips import Trip
from styling.engine.purpose import CannotDressError
from styling.engine.request import Event, Weather
from styling.today.engagements import WORKING_HOURS, Part, divide_day, engage
from styling.today.models import Choice
from styling.today.queries.request import read_profile
from wardrobe.models import Item, Wear
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.terms import Formality, Occasion, Term


class State(Term):
    """Wearly keeps the first two right by itself, and never changes the rest."""

    SUGGESTED = "suggested"
    PLANNED = "planned"
    CHOSEN = "chosen"
    LOCKED = "locked"
    WORN = "worn"


@dataclass(frozen=True)
class Wearing:
    """A wear, with the ids of its pieces outside the bin.

    A choice of that day may still name pieces that have been destroyed since.
    """

    wear: Wear
    item_ids: tuple[str, ...]
    destroyed_ids: frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Outfit:
    """`key` names it among those of its date, and stays with it whatever becomes of its part.

    An extra one answers to nothing that is on the day now. `packed` is a trip's plan for it.
    One from elsewhere is of a past day, which was then spent at home or on another trip.
    """

    on: date
    key: str
    part: Part
    choice: Choice | None = None
    packed: Mapping[str, Any] | None = None
    worn: Wearing | None = None
    is_extra: bool = False
    is_from_elsewhere: bool = False

    @property
    def item_ids(self) -> tuple[str, ...]:
        """As they were settled, which is not what is shown if Wearly has since mended its plan."""
        ids = self.packed["item_ids"] if self.packed else ()
        ids = self.choice.item_ids if self.choice and not self.choice.is_blank else ids
        if self.worn:
            kept = (id for id in ids if id in self.worn.item_ids)
            ids = dict.fromkeys((*kept, *self.worn.item_ids))
        return tuple(ids)

    @property
    def state(self) -> State:
        if self.worn:
            return State.WORN
        if self.choice and self.choice.item_ids:
            return _read_state(self.choice)
        return State.PLANNED if self.item_ids else State.SUGGESTED

    @property
    def is_kept(self) -> bool:
        return self.state not in (State.SUGGESTED, State.PLANNED)

    @property
    def is_locked(self) -> bool:
        return bool(self.choice and self.choice.item_ids and self.choice.is_locked)

    @property
    def wear(self) -> Wear | None:
        return self.worn.wear if self.worn else None

    @property
    def wear_id(self) -> UUID | None:
        return self.worn.wear.uid if self.worn else None

    @property
    def event_id(self) -> str:
        """An extra outfit's key does for one."""
        return self.key if self.is_extra else self.part.lead.event_id

    @property
    def occasion(self) -> Occasion:
        return self.part.lead.occasion

    @property
    def title(self) -> str:
        return self.part.lead.title

    @property
    def starts(self) -> time | None:
        return self.part.lead.starts

    @property
    def hours(self) -> Moment:
        return self.part.find_hours(self.on)

    @property
    def is_former(self) -> bool:
        """It was settled for a part that the day no longer has."""
        return (
            self.is_extra
            and not self.worn
            and bool(self.choice and (self.choice.role or not self.choice.memory))
        )

    @property
    def settled_for(self) -> Weather | None:
        """The weather that was expected at the time, if that is known."""
        memory = self.choice.memory if self.choice and self.choice.item_ids else {}
        try:
            return Weather(temp_f=int(memory["felt_f"]), precip_chance_pct=int(memory["rain_pct"]))
        except (KeyError, ValueError):
            return self.packed_for

    @property
    def packed_for(self) -> Weather | None:
        if not self.packed:
            return None
        return Weather(temp_f=self.packed["felt_f"], precip_chance_pct=self.packed.get("rain_pct"))


@dataclass(frozen=True, kw_only=True)
class Day:
    """`outfits` is never empty. `settled` is the same before any loose wear has joined them."""

    on: date
    trip: Trip | None
    outfits: Sequence[Outfit]
    settled: Sequence[Outfit]
    choices: Sequence[Choice]
    wears: Sequence[Wearing]
    notes: Sequence[str]

    @property
    def first(self) -> Outfit:
        """Today opens on this. It is what was last put on, if the day did not ask for that."""
        for each in self.outfits:
            is_last = each.worn and each.worn is self.wears[-1]
            if is_last and each.is_extra and self.wears[-1].wear.occasion not in ("", Occasion.GYM):
                return each
        return self.outfits[0]

    @property
    def is_locked(self) -> bool:
        return any(each.is_locked for each in self.outfits)

    @property
    def can_lock(self) -> bool:
        return any(each.item_ids and not each.worn for each in self.outfits)

    @property
    def by_the_clock(self) -> list[Outfit]:
        """One with no time comes after an early run, and before an evening class."""
        return sorted(self.outfits, key=lambda e: (e.is_former, e.starts or WORKING_HOURS[0]))

    def find(self, key: str) -> Outfit | None:
        """A device may still know an outfit by the key that its part would give it."""
        by_part = (each for each in self.outfits if not each.is_extra and each.part.key == key)
        return next((each for each in self.outfits if each.key == key), next(by_part, None))

    def find_aside(self, key: str, part: Part) -> Outfit:
        """One that is not among the day's own, such as a look at what the gym would need."""
        choice = next((each for each in self.choices if each.key == key), None)
        worn = _find_wear(choice.item_ids if choice else (), self.wears)
        return Outfit(on=self.on, key=key, part=part, choice=choice, worn=worn)

    def find_free_key(self, key: str) -> str:
        return _find_free_key(
            key, taken={e.key for e in self.choices} | {e.key for e in self.outfits}
        )


def load_day(closet: Closet, on: date) -> Day:
    return load_days(closet, since=on, until=on)[on]


def load_days(
    closet: Closet, *, since: date, until: date, trip: Trip | None = None
) -> dict[date, Day]:
    """In a fixed number of queries. Where trips overlap, the later one counts, or else `trip`."""
    profile = read_profile(closet.profile)
    request = engine.Request(
        vocabulary=load_vocabulary(closet), closet=(), date=since, profile=profile
    )
    kept = Trip.objects.of(closet).filter(removed_at=None, start__lte=until, end__gte=since)
    trips = [trip] if trip else list(kept.order_by("-start", "-pk"))
    choices: dict[date, list[Choice]] = defaultdict(list)
    for choice in Choice.objects.of(closet).filter(date__range=(since, until)).order_by("pk"):
        choices[choice.date].append(choice)
    wears: dict[date, list[Wearing]] = defaultdict(list)
    rows = Wear.objects.of(closet).filter(date__range=(since, until)).order_by("pk")
    worn = list(rows.prefetch_related("items"))
    named = {id for wear in worn for choice in choices[wear.date] for id in choice.item_ids}
    owned = Item.objects.of(closet).filter(uid__in=named).values_list("uid", flat=True)
    destroyed_ids = frozenset(named.difference(map(str, owned)))
    for wear in worn:
        ids = sorted(str(item.uid) for item in wear.items.all() if not item.binned_at)
        wears[wear.date] += [Wearing(wear, tuple(ids), destroyed_ids)] * bool(ids)

    @cache
    def list_events(zone: str) -> Mapping[date, Sequence[DayEvent]]:
        local = ZoneInfo(zone) if zone else None
        return list_events_between(closet, since=since, until=until, zone=local)

    days = {}
    for on in list_days(since=since, until=until):
        away = next((each for each in trips if each.start <= on <= each.end), None)
        days[on] = _build_day(
            replace(request, date=on),
            events=list_events(away.timezone if away else "")[on],
            trip=away,
            choices=choices[on],
            wears=wears[on],
            is_past=on < closet.profile.today,
        )
    return days


def describe_part(part: Part, *, trip: Trip | None) -> dict[str, str]:
    """What a choice remembers of it, so that the outfit still makes sense once it has gone."""
    lead, event = part.lead, part.lead.event or Event()
    return {
        "role": part.role,
        "event_id": lead.event_id,
        "title": event.title if lead.event_id else "",
        "time": f"{event.time:%H:%M}" if event.time else "",
        "situation": lead.purpose.situation.name,
        "formality": lead.purpose.formality,
        "trip_id": str(trip.uid) if trip else "",
    }


def describe_weather(weather: Weather) -> dict[str, str]:
    return {"felt_f": f"{weather.felt_f:.0f}", "rain_pct": f"{weather.precip_chance_pct or 0:.0f}"}


def _recall_part(request: engine.Request, *, key: str, memory: Mapping[str, str]) -> Part | None:
    """None if neither says what it was for. Both may have come from a device or an archive."""
    occasion, formality, *_rest = (*key.split(":"), "")
    event = Event(
        title=memory.get("title", ""),
        time=_read_time(memory.get("time", "")),
        formality=Formality.recognize(memory.get("formality") or formality),
    )
    for name in filter(None, (memory.get("situation"), Occasion.recognize(occasion))):
        try:
            event_id = key if event.title else ""
            return Part(lead=engage(request, replace(event, type=name), event_id=event_id))
        except CannotDressError:
            continue
    return None


def _read_time(text: str) -> time | None:
    try:
        return time.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return None


def _build_day(
    request: engine.Request,
    *,
    events: Sequence[DayEvent],
    trip: Trip | None,
    choices: Sequence[Choice],
    wears: Sequence[Wearing],
    is_past: bool,
) -> Day:
    on = request.date
    activities = trip.list_activities(on) if trip else []
    parts = divide_day(request, events, activities=activities)
    packed = {e["occasion"]: e for e in trip.outfits if e["date"] == str(on)} if trip else {}
    trip_id = str(trip.uid) if trip else ""
    is_packed = any(each["item_ids"] for each in packed.values())
    matched: dict[int, Choice] = {}
    extras, notes, event_ids = [], [], {"", *(each.id for each in events)}
    for choice in sorted(choices, key=lambda each: _rank_claim(each, wears=wears)):
        is_persons = bool(choice.item_ids) and _read_state(choice) != State.PLANNED
        worn = _find_wear(choice.item_ids, wears)
        # What Wearly planned for home waits while the person is away, and the other way round.
        is_elsewhere = choice.memory.get("trip_id", "") != trip_id
        # A trip that was added or deleted afterwards does not change what a day had.
        was_elsewhere = is_elsewhere and is_past and not is_packed and bool(choice.role)
        if is_elsewhere and not (is_persons or worn or was_elsewhere):
            continue
        free = {n: part for n, part in enumerate(parts) if n not in matched and not was_elsewhere}
        is_added = choice.is_locked or (is_persons and "is_added" in choice.memory)
        if (index := _find_part(choice, free, is_past=is_past)) is not None:
            matched[index] = choice
        elif choice.item_ids and (is_added or (choice.role and (is_persons or is_past))):
            if part := _recall_part(request, key=choice.key, memory=choice.memory):
                extra = Outfit(on=on, key=choice.key, part=part, choice=choice, is_extra=True)
                extras.append(replace(extra, is_from_elsewhere=was_elsewhere))
        elif choice.item_ids and choice.memory.get("event_id", "") not in event_ids:
            title = choice.memory.get("title", "")
            notes.append(_("“%s” is no longer on, so its outfit is set aside.") % title)
    taken, outfits = {each.key for each in choices}, []
    for index, part in enumerate(parts):
        found = matched.get(index)
        key = found.key if found else _find_free_key(part.key, taken=taken)
        taken.add(key)
        plan = packed.get(part.activity)
        outfits.append(Outfit(on=on, key=key, part=part, choice=found, packed=plan))
    settled = [*outfits, *extras]
    return Day(
        on=on,
        trip=trip,
        outfits=_add_wears(settled, wears, request=request),
        settled=settled,
        choices=choices,
        wears=wears,
        notes=notes,
    )


def _read_state(choice: Choice) -> State:
    return State.LOCKED if choice.is_locked else State.CHOSEN if choice.is_chosen else State.PLANNED


def _rank_claim(choice: Choice, *, wears: Sequence[Wearing]) -> int:
    """When two outfits could be a part's, the firmer one has it."""
    state = State.WORN if _find_wear(choice.item_ids, wears) else _read_state(choice)
    return -list(State).index(state) if choice.item_ids else 0


def _find_part(choice: Choice, parts: Mapping[int, Part], *, is_past: bool) -> int | None:
    """It follows its event, or else keeps its place in the day. The past stays as it was."""
    event_id = choice.memory.get("event_id")
    occasion, *rest = choice.key.split(":")
    # One from before outfits remembered their parts has only its key to go by.
    is_bare = not choice.memory and len(rest) == 1
    tests: Sequence[Callable[[Part], object]] = (
        lambda part: event_id and any(each.event_id == event_id for each in part.engagements),
        lambda part: choice.role == part.role and not (is_past and event_id),
        lambda part: choice.key == part.key and not (choice.role and (is_past or choice.item_ids)),
        lambda part: is_bare and occasion == part.lead.occasion,
    )
    return next((index for fits in tests for index, part in parts.items() if fits(part)), None)


def _find_free_key(key: str, *, taken: set[str]) -> str:
    return next(each for n in count(1) if (each := key if n == 1 else f"{key}:{n}") not in taken)


def _find_wear(item_ids: Iterable[str], wears: Sequence[Wearing]) -> Wearing | None:
    """A piece that was deleted after it was worn leaves the rest of that outfit standing."""
    ids = set(item_ids)
    for each in wears:
        every = {str(item.uid) for item in each.wear.items.all()}
        if ids - each.destroyed_ids in (every, set(each.item_ids)):
            return each
    return None


def _add_wears(
    outfits: Sequence[Outfit], wears: Sequence[Wearing], *, request: engine.Request
) -> list[Outfit]:
    """A wear that is no outfit's stands in for Wearly's of its occasion, or else joins the day."""
    found = [replace(each, worn=_find_wear(each.item_ids, wears)) for each in outfits]
    for worn in wears:
        wear = worn.wear
        if any(each.worn is worn for each in found) or not (wear.occasion or worn.item_ids[1:]):
            continue
        free = (n for n, e in enumerate(found) if e.occasion == wear.occasion and not e.is_kept)
        if (index := next(free, None)) is not None:
            found[index] = replace(found[index], worn=worn)
            continue
        key, occasion = f"worn:{wear.uid}", Occasion.recognize(wear.occasion) or Occasion.CASUAL
        event = Event(
            title=wear.event or (occasion.label if wear.occasion else _("Worn")), type=occasion
        )
        part = Part(lead=engage(request, event, event_id=key))
        found.append(Outfit(on=request.date, key=key, part=part, worn=worn, is_extra=True))
    return found
