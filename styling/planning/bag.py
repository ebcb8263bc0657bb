"""Chooses what to pack. Like the engine, it has no Django, I/O, clock or chance."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import TypeVar

from styling.agenda.activities import Activity
from styling.engine import Piece, Request
from styling.engine.day import prepare_day
from styling.engine.past import History
from styling.engine.pieces import MAIN_SLOTS, TORSO_SLOTS
from styling.engine.pool import Option
from styling.engine.request import Event, Weather
from styling.engine.verdict import MARGIN, VARIETY_MARGIN
from styling.planning.standard import Standard, Worn, describe_conditions
from wardrobe.vocabulary.terms import Slot

# A sweater lasts five days over a shirt, but not five against the skin.
MOST_DAYS_NEXT_TO_SKIN = 2
_SWEATED_IN = MAIN_SLOTS | {Slot.MID_LAYER}
# What is tried from outside the bag, in the hope that one piece can do the work of two.
_STAND_INS_PER_SLOT = 3
# When the clean clothes run out, trousers are worn again before a shirt is.
_STRETCHED_FIRST = (frozenset(Slot) - TORSO_SLOTS, TORSO_SLOTS, frozenset(Slot))
_DAY = datetime.timedelta(days=1)
_T = TypeVar("_T")


# The choosiest go first, so that a day of sightseeing never uses up the only dress shirt.
_ORDER = (
    *(Activity.WEDDING, Activity.FORMAL, Activity.SKIING, Activity.HIKE, Activity.GYM),
    *(Activity.WORK, Activity.DINNER, Activity.BEACH, Activity.CASUAL),
)
_STRENUOUS = (Activity.GYM, Activity.HIKE, Activity.SKIING)


@dataclass(frozen=True, kw_only=True)
class Outing:
    """One activity on one day, which needs one outfit. `event` is the calendar's, if any."""

    date: datetime.date
    activity: Activity
    weather: Weather
    event: Event | None = None

    @property
    def key(self) -> tuple[datetime.date, Activity, str]:
        return self.date, self.activity, self.event.title if self.event else ""


@dataclass(frozen=True, kw_only=True)
class Look:
    """An outing's outfit."""

    outing: Outing
    worn: Worn

    @property
    def item_ids(self) -> tuple[str, ...]:
        return tuple(piece.id for piece, _slot in self.worn)


@dataclass(frozen=True, kw_only=True)
class Itinerary:
    """`bringing` is going in the bag anyway. `wash_limits` overrules a kind's, by item id.

    `settled` is what the trip has already worn, which counts towards each piece's wash.
    """

    request: Request
    outings: tuple[Outing, ...]
    settled: tuple[Look, ...] = ()
    wash_on: datetime.date | None = None
    bringing: frozenset[str] = frozenset()
    wash_limits: Mapping[str, int] = field(default_factory=dict)


def aim_request(request: Request, outing: Outing) -> Request:
    """History is dropped: it would have the engine rotate pieces, the opposite of packing."""
    return replace(
        request,
        date=outing.date,
        event=outing.event or Event(type=outing.activity),
        weather=outing.weather,
        history=History(),
    )


@dataclass(frozen=True, slots=True)
class _Load:
    """One piece's wears on one side of the wash: by date, and by whether they were strenuous."""

    days: Counter[datetime.date] = field(default_factory=Counter)
    on_skin: Counter[datetime.date] = field(default_factory=Counter)
    sweaty: Counter[bool] = field(default_factory=Counter)


class Tally:
    """The wears of some looks, as they come and go. Two outings on one date are one wear."""

    def __init__(self, itinerary: Itinerary, looks: Iterable[Look] = ()) -> None:
        self._itinerary = itinerary
        self._loads: dict[tuple[str, bool], _Load] = defaultdict(_Load)
        self._tops: dict[datetime.date, Counter[str]] = defaultdict(Counter)
        for look in (*itinerary.settled, *looks):
            self.add(look)

    def add(self, look: Look, *, times: int = 1) -> None:
        date = look.outing.date
        for piece, slot in look.worn:
            load = self._loads[piece.id, self._is_after_wash(date)]
            _count(load.days, date, times)
            if slot in TORSO_SLOTS:
                _count(load.on_skin, date, times)
                _count(self._tops[date], piece.id, times)
            if slot in _SWEATED_IN:
                _count(load.sweaty, look.outing.activity in _STRENUOUS, times)

    def remove(self, look: Look) -> None:
        self.add(look, times=-1)

    def count_excess(self, piece: Piece, slot: Slot, outing: Outing) -> int:
        """How many wears past its wash the piece would be, if it were worn for this outing too."""
        own_limit, date = self._itinerary.wash_limits.get(piece.id), outing.date
        limit = own_limit or piece.kind.wears_between_washes
        if limit is None or not (load := self._loads.get((piece.id, self._is_after_wash(date)))):
            return 0
        days = len(load.days) + (date not in load.days)
        on_skin = len(load.on_skin) + (slot in TORSO_SLOTS and date not in load.on_skin)
        is_strenuous = outing.activity in _STRENUOUS
        # What was sweated in is fit for nothing but more of the same.
        sorts = len(load.sweaty) + (slot in _SWEATED_IN and is_strenuous not in load.sweaty)
        return max(days - limit, on_skin - (own_limit or MOST_DAYS_NEXT_TO_SKIN), 0) + (sorts > 1)

    def is_rested(self, piece: Piece, slot: Slot, outing: Outing) -> bool:
        """The same top two days running looks like not having changed."""
        return slot not in TORSO_SLOTS or not (
            piece.id in self._tops[outing.date - _DAY] or piece.id in self._tops[outing.date + _DAY]
        )

    def _is_after_wash(self, date: datetime.date) -> bool:
        return self._itinerary.wash_on is not None and date > self._itinerary.wash_on


def _count(counter: Counter[_T], key: _T, times: int) -> None:
    counter[key] += times
    if not counter[key]:
        del counter[key]


def list_overworn(itinerary: Itinerary, looks: Iterable[Look]) -> list[Piece]:
    """The pieces that these looks wear more often than their washing allows."""
    looks = list(looks)
    tally = Tally(itinerary, looks)
    overworn = {
        piece.id: piece
        for look in looks
        for piece, slot in look.worn
        if tally.count_excess(piece, slot, look.outing)
    }
    return list(overworn.values())


def pack_bag(
    itinerary: Itinerary, *, report: Callable[[float], None] = lambda _share: None
) -> tuple[Look, ...]:
    """A look for each outing, in their order. The same itinerary always gives the same looks.

    `report` is told the share that is done, which never falls and ends at 1.
    """

    def track(steps: Sequence[_T], start: float, end: float) -> Iterator[_T]:
        for done, step in enumerate(steps):
            report(start + (end - start) * done / len(steps))
            yield step

    # Each stage's share is about its part of a long trip's time.
    packer = Packer(itinerary)
    for outing in track(packer.list_choosiest_first(), 0, 0.7):
        packer.dress(outing, reusing=True)
    for id in track(packer.list_least_worn_first(), 0.7, 0.85):
        packer.do_without(id)
    for stand_in in track(packer.list_stand_ins(), 0.85, 0.95):
        packer.exchange(stand_in)
    for id in track(packer.list_least_worn_first(), 0.95, 1):
        packer.do_without(id)
    report(1)
    return packer.looks


def collect_ids(looks: Iterable[Look]) -> set[str]:
    return {id for look in looks for id in look.item_ids}


class Packer:
    """Holds the looks so far. Outings that the rules cannot tell apart share one standard."""

    def __init__(self, itinerary: Itinerary) -> None:
        self._itinerary = itinerary
        self._pieces = {piece.id: piece for piece in itinerary.request.closet}
        self._tally = Tally(itinerary)
        self._looks = {each: Look(outing=each, worn=()) for each in itinerary.outings}
        self._uses: dict[str, set[Outing]] = defaultdict(set)
        self._standards: dict[Outing, Standard] = {}
        self._shared: dict[Hashable, Standard] = {}
        # For each piece, the outing that last could not do without it.
        self._obstacles: dict[str, Outing] = {}

    @property
    def looks(self) -> tuple[Look, ...]:
        return tuple(self._looks[each] for each in self._itinerary.outings)

    @property
    def _packed(self) -> set[str]:
        """Apart from what is going in the bag anyway."""
        return {id for id, uses in self._uses.items() if uses} - self._itinerary.bringing

    def list_choosiest_first(self) -> list[Outing]:
        return sorted(self._looks, key=lambda outing: _ORDER.index(outing.activity))

    def list_least_worn_first(self) -> list[str]:
        """They are the easiest to do without."""
        return sorted(self._packed, key=lambda id: (len(self._uses[id]), id))

    def list_stand_ins(self) -> list[Piece]:
        """For each slot, the pieces that suit the most outings, and suit them best."""
        merits: dict[str, tuple[int, int]] = {}
        for standard, count in Counter(self._standards.values()).items():
            for each in standard.place((e, e.slots[0]) for e in standard.suitable.values()):
                outings, points = merits.get(each.piece.id, (0, 0))
                merits[each.piece.id] = (outings - count, points - count * each.points)
        ranked = [self._pieces[id] for id in sorted(merits, key=lambda id: (merits[id], id))]
        by_slot = ([each for each in ranked if each.slots[0] == slot] for slot in Slot)
        return [piece for pieces in by_slot for piece in pieces[:_STAND_INS_PER_SLOT]]

    def dress(self, outing: Outing, *, reusing: bool) -> None:
        day = prepare_day(aim_request(self._itinerary.request, outing))
        if (key := (outing.activity, outing.event, describe_conditions(day))) not in self._shared:
            self._shared[key] = Standard(day)
        standard = self._standards[outing] = self._shared[key]
        bag = self._packed | self._itinerary.bringing if reusing else set()
        found = (each for each in self._attempt(outing, bag=bag) if each is not None)
        self._wear(outing, next(found, standard.best))

    def do_without(self, unwanted: str, *, extra: Collection[str] = ()) -> None:
        """Dress the piece's outings again from the rest of the bag: all of them, or none."""
        bag = (self._packed | self._itinerary.bringing).union(extra) - {unwanted}
        before, obstacle = [], self._obstacles.get(unwanted)
        # What failed last time is likely to fail again, so it is asked before any work is done.
        uses = self._uses[unwanted]
        for outing in sorted(uses, key=lambda each: (each != obstacle, each.key)):
            standard, look = self._standards[outing], self._looks[outing]
            before.append(look)
            self._wear(outing, ())
            # The rest of the outfit may stay as it is, even if it was short of clean clothes.
            offered = self._list_clean(outing, among=bag).union(
                standard.place(each for each in look.worn if each[0].id != unwanted)
            )
            margin = max(MARGIN, standard.count_shortfall(look.worn))
            if (worn := standard.dress_from(offered, margin=margin)) is None:
                self._obstacles[unwanted] = outing
                self._restore(before)
                return
            self._wear(outing, worn)

    def exchange(self, stand_in: Piece) -> None:
        """Bring one more piece, if that lets two stay at home."""
        packed, before = self._packed, self.looks
        rivals = [id for id in sorted(packed) if self._pieces[id].slots[0] == stand_in.slots[0]]
        if stand_in.id in packed or len(rivals) < 2:
            return
        for id in rivals:
            self.do_without(id, extra=[stand_in.id])
        if len(self._packed) >= len(packed):
            self._restore(before)

    def _attempt(self, outing: Outing, *, bag: Collection[str]) -> Iterator[Worn | None]:
        """From the bag, then from the closet, and only then from what is due a wash."""
        standard = self._standards[outing]
        if bag:
            yield standard.dress_from(self._list_clean(outing, among=bag), margin=MARGIN)
        clean = self._list_clean(outing, among=standard.suitable)
        yield standard.dress_from(clean, margin=VARIETY_MARGIN)
        due = {
            each: self._tally.count_excess(each.piece, each.slot, outing)
            for each in standard.options
            if each not in clean
        }
        for excess, slots in product(sorted(set(due.values())), _STRETCHED_FIRST):
            if more := {e for e, over in due.items() if over <= excess and e.slot in slots}:
                yield standard.dress_from(clean | more, margin=VARIETY_MARGIN)

    def _list_clean(self, outing: Outing, *, among: Collection[str]) -> set[Option]:
        return {
            each
            for each in self._standards[outing].options
            if each.piece.id in among
            and not self._tally.count_excess(each.piece, each.slot, outing)
            and self._tally.is_rested(each.piece, each.slot, outing)
        }

    def _wear(self, outing: Outing, worn: Worn) -> None:
        old, new = self._looks[outing], Look(outing=outing, worn=worn)
        self._looks[outing] = new
        self._tally.remove(old)
        self._tally.add(new)
        for id in old.item_ids:
            self._uses[id].discard(outing)
        for id in new.item_ids:
            self._uses[id].add(outing)

    def _restore(self, looks: Iterable[Look]) -> None:
        for look in looks:
            if look is not self._looks[look.outing]:
                self._wear(look.outing, look.worn)
