"""Chooses what to pack. Like the engine, it has no Django, I/O, clock or chance."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from styling.engine import Piece, Request
from styling.engine.day import prepare_day
from styling.engine.gaps import check_gaps
from styling.engine.past import History
from styling.engine.pieces import MAIN_SLOTS, TORSO_SLOTS
from styling.engine.request import Event, Weather
from styling.engine.selection import Dressing, dress, measure_faults
from styling.engine.verdict import MARGIN, VARIETY_MARGIN
from wardrobe.vocabulary.terms import Occasion, Slot, Term

# A sweater lasts five days over a shirt, but not five against the skin.
MOST_DAYS_NEXT_TO_SKIN = 2
_SWEATED_IN = MAIN_SLOTS | {Slot.MID_LAYER}
# What is tried from outside the bag, in the hope that one piece can do the work of two.
_STAND_INS_PER_SLOT = 3
# When the clean clothes run out, trousers are worn again before a shirt is.
_STRETCHED_FIRST = (frozenset(Slot) - TORSO_SLOTS, TORSO_SLOTS, frozenset(Slot))
# Above this an accessory has a job, as gloves do. An ornament or a handbag scores less.
_NEEDED_ACCESSORY_POINTS = 14
# A piece's id, and whether it may be worn in each of its slots or only in its last.
Offered = frozenset[tuple[str, bool]]


class Activity(Term):
    """What a day of a trip can hold, as they tend to come in a day. Each names a situation."""

    GYM = "gym"
    WORK = "work"
    HIKE = "hike"
    SKIING = "skiing"
    BEACH = "beach"
    CASUAL = "casual"
    WEDDING = "wedding"
    DINNER = "dinner"
    FORMAL = "formal"

    @property
    def occasion(self) -> Occasion:
        usual = Occasion.FORMAL if self == Activity.WEDDING else Occasion.CASUAL
        return Occasion.recognize(self) or usual


# The choosiest go first, so that a day of sightseeing never uses up the only dress shirt.
_ORDER = (
    *(Activity.WEDDING, Activity.FORMAL, Activity.SKIING, Activity.HIKE, Activity.GYM),
    *(Activity.WORK, Activity.DINNER, Activity.BEACH, Activity.CASUAL),
)
_STRENUOUS = (Activity.GYM, Activity.HIKE, Activity.SKIING)


@dataclass(frozen=True, kw_only=True)
class Outing:
    """One activity on one day, which needs one outfit."""

    date: datetime.date
    activity: Activity
    weather: Weather

    @property
    def key(self) -> tuple[datetime.date, Activity]:
        return self.date, self.activity


@dataclass(frozen=True, kw_only=True)
class Look:
    """An outing's outfit."""

    outing: Outing
    worn: tuple[tuple[Piece, Slot], ...]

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
        event=Event(type=outing.activity),
        weather=outing.weather,
        history=History(),
    )


class Standard:
    """What an outing could have from the whole closet, and how near a smaller choice comes."""

    def __init__(self, request: Request, outing: Outing) -> None:
        self.outing = outing
        self._request = aim_request(request, outing)
        best = dress(prepare_day(self._request), most_alternatives=0)
        self._fitting = best.fitting
        self._missing = check_gaps(best).missing
        self._faults = measure_faults(best.outfit, fitting=best.fitting)
        self._needed = self._list_needed_kinds(best)
        self._tried: dict[Offered, tuple[Look, int] | None] = {}
        self.best = self._take_look(best)
        self._points = self._score(self.best)
        self.suitable = self._list_suitable()

    def dress_from(self, offered: Offered, *, margin: int) -> Look | None:
        """The engine's choice among these, unless it lacks something or is `margin` behind."""
        if offered not in self._tried:
            self._tried[offered] = self._try(offered)
        found = self._tried[offered]
        return found[0] if found and self._points - found[1] <= margin else None

    def count_shortfall(self, look: Look) -> int:
        return self._points - self._score(look)

    def score_piece(self, piece: Piece) -> int:
        return self._fitting.scorer.place(piece, piece.slots[0]).points

    def _try(self, offered: Offered) -> tuple[Look, int] | None:
        closet = tuple(
            self.suitable[id] if anywhere else _keep_as_layer(self.suitable[id])
            for id, anywhere in sorted(offered)
        )
        # The code is the whole closet's: a bag with no dress in it has no need of a tie.
        day = replace(self._fitting.day, pieces={piece.id: piece for piece in closet})
        dressing = dress(day, most_alternatives=0)
        look = self._take_look(dressing)
        is_whole = (
            self._needed <= {piece.kind.name for piece, _slot in look.worn}
            and _has_accessory(look) >= _has_accessory(self.best)
            and not self._splits_a_set(look)
            and all(each in self._missing for each in check_gaps(dressing).missing)
            and self._meets_the_code(look)
        )
        return (look, self._score(look)) if is_whole else None

    def _take_look(self, dressing: Dressing) -> Look:
        pieces = self._fitting.day.pieces
        worn = tuple((pieces[option.piece.id], option.slot) for option in dressing.outfit)
        return Look(outing=self.outing, worn=worn)

    def _score(self, look: Look) -> int:
        """Accessories stay out of it, or a second necklace would excuse the wrong shoes."""
        scorer = self._fitting.scorer
        return scorer.score_outfit(
            scorer.place(piece, slot) for piece, slot in look.worn if slot != Slot.ACCESSORY
        )

    def _meets_the_code(self, look: Look) -> bool:
        worn = [self._fitting.scorer.place(piece, slot) for piece, slot in look.worn]
        faults = measure_faults(worn, fitting=self._fitting)
        return all(each <= most for each, most in zip(faults, self._faults, strict=True))

    def _list_suitable(self) -> dict[str, Piece]:
        """Given few pieces the engine would reach for doubtful ones, so it is not offered those."""
        racks = self._fitting.pool.racks.values()
        return {e.id: e for e in (*chain.from_iterable(racks), *(p for p, _slot in self.best.worn))}

    def _splits_a_set(self, look: Look) -> bool:
        """The engine cannot miss the half of a suit that it was not offered."""
        day, worn = self._fitting.day, set(look.item_ids)
        bound = (e for e, _slot in look.worn if not e.traits.isdisjoint(("inseparable", "linked")))
        left = (day.find_partner(piece) for piece in bound)
        is_split = any(each and each.id in self.suitable.keys() - worn for each in left)
        return is_split and worn != set(self.best.item_ids)

    @staticmethod
    def _list_needed_kinds(best: Dressing) -> set[str]:
        return {
            option.piece.kind.name
            for option in best.outfit
            if option.slot == Slot.ACCESSORY
            and (option.piece.always_worn or option.met or option.points > _NEEDED_ACCESSORY_POINTS)
        }


def _has_accessory(look: Look) -> bool:
    return any(slot == Slot.ACCESSORY for _piece, slot in look.worn)


def _keep_as_layer(piece: Piece) -> Piece:
    return replace(
        piece,
        traits=piece.traits - {"worn_alone", "worn_open"},
        kind=replace(piece.kind, slot=Slot.MID_LAYER),
    )


class Tally:
    """The wears of some looks. Two outings on one date are one wear."""

    def __init__(self, itinerary: Itinerary, looks: Iterable[Look]) -> None:
        self._itinerary = itinerary
        self._wears: dict[str, list[tuple[Outing, Slot]]] = defaultdict(list)
        for look in (*itinerary.settled, *looks):
            for piece, slot in look.worn:
                self._wears[piece.id].append((look.outing, slot))

    def count_excess(self, piece: Piece, slot: Slot, outing: Outing) -> int:
        """How many wears past its wash the piece would be, if it were worn for this outing too."""
        own_limit = self._itinerary.wash_limits.get(piece.id)
        limit = own_limit or piece.kind.wears_between_washes
        if limit is None or piece.id not in self._wears:
            return 0
        is_washed = self._is_after_wash(outing.date)
        wears = [(outing, slot)] + [
            wear for wear in self._wears[piece.id] if self._is_after_wash(wear[0].date) == is_washed
        ]
        days = {each.date for each, _slot in wears}
        on_skin = {each.date for each, where in wears if where in TORSO_SLOTS}
        # What was sweated in is fit for nothing but more of the same.
        sweaty = {each.activity in _STRENUOUS for each, where in wears if where in _SWEATED_IN}
        excess = max(len(days) - limit, len(on_skin) - (own_limit or MOST_DAYS_NEXT_TO_SKIN), 0)
        return excess + (len(sweaty) > 1)

    def is_rested(self, piece: Piece, slot: Slot, outing: Outing) -> bool:
        """The same top two days running looks like not having changed."""
        return slot not in TORSO_SLOTS or not any(
            where in TORSO_SLOTS and abs((each.date - outing.date).days) == 1
            for each, where in self._wears.get(piece.id, ())
        )

    def _is_after_wash(self, date: datetime.date) -> bool:
        return self._itinerary.wash_on is not None and date > self._itinerary.wash_on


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


def pack_bag(itinerary: Itinerary) -> tuple[Look, ...]:
    """A look for each outing, in their order. The same itinerary always gives the same looks."""
    packer = Packer(itinerary)
    looks = packer.shrink(packer.dress_all(reusing=True))
    for stand_in in packer.list_stand_ins():
        looks = packer.exchange(looks, stand_in=stand_in)
    return tuple(packer.shrink(looks))


def collect_ids(looks: Iterable[Look]) -> set[str]:
    return {id for look in looks for id in look.item_ids}


class Packer:
    def __init__(self, itinerary: Itinerary) -> None:
        self._itinerary = itinerary
        self._standards = [Standard(itinerary.request, outing) for outing in itinerary.outings]
        self._pieces = {piece.id: piece for piece in itinerary.request.closet}

    def dress_all(self, *, reusing: bool) -> list[Look]:
        looks: dict[int, Look] = {}
        by_choosiness = sorted(
            enumerate(self._standards), key=lambda pair: _ORDER.index(pair[1].outing.activity)
        )
        for index, standard in by_choosiness:
            bag = collect_ids(looks.values()) | self._itinerary.bringing if reusing else set()
            attempts = self._attempt(standard, bag=bag, others=list(looks.values()))
            looks[index] = next(filter(None, attempts), standard.best)
        return [looks[index] for index in sorted(looks)]

    def shrink(self, looks: list[Look]) -> list[Look]:
        """The least worn pieces go first, since they are the easiest to do without."""
        wears = Counter(id for look in looks for id in look.item_ids)
        for id in sorted(wears.keys() - self._itinerary.bringing, key=lambda id: (wears[id], id)):
            looks = self._do_without(looks, unwanted=id) or looks
        return looks

    def exchange(self, looks: list[Look], *, stand_in: Piece) -> list[Look]:
        """Bring one more piece, if that lets two stay at home."""
        packed = collect_ids(looks) - self._itinerary.bringing
        rivals = [id for id in sorted(packed) if self._pieces[id].slots[0] == stand_in.slots[0]]
        if stand_in.id in packed or len(rivals) < 2:
            return looks
        trial = looks
        for id in rivals:
            trial = self._do_without(trial, unwanted=id, extra=[stand_in.id]) or trial
        return trial if len(collect_ids(trial) - self._itinerary.bringing) < len(packed) else looks

    def list_stand_ins(self) -> Iterator[Piece]:
        """For each slot, the pieces that suit the most outings, and suit them best."""
        merits: dict[str, tuple[int, int]] = {}
        for standard in self._standards:
            for id, piece in standard.suitable.items():
                outings, points = merits.get(id, (0, 0))
                merits[id] = (outings - 1, points - standard.score_piece(piece))
        ranked = [self._pieces[id] for id in sorted(merits, key=lambda id: (merits[id], id))]
        for slot in Slot:
            yield from [each for each in ranked if each.slots[0] == slot][:_STAND_INS_PER_SLOT]

    def _attempt(
        self, standard: Standard, *, bag: Collection[str], others: Sequence[Look]
    ) -> Iterator[Look | None]:
        """From the bag, then from the closet, and only then from what is due a wash."""
        tally, closet = Tally(self._itinerary, others), standard.suitable
        if bag:
            yield standard.dress_from(_offer(standard, bag, tally=tally), margin=MARGIN)
        yield standard.dress_from(_offer(standard, closet, tally=tally), margin=VARIETY_MARGIN)
        for excess in range(len(self._itinerary.settled) + len(others) + 1):
            for slots in _STRETCHED_FIRST:
                offered = _offer(standard, closet, tally=tally, stretched=slots, excess=excess)
                yield standard.dress_from(offered, margin=VARIETY_MARGIN)

    def _do_without(
        self, looks: Sequence[Look], *, unwanted: str, extra: Collection[str] = ()
    ) -> list[Look] | None:
        bag = (collect_ids(looks) | self._itinerary.bringing).union(extra) - {unwanted}
        looks = list(looks)
        for index, (standard, look) in enumerate(zip(self._standards, looks, strict=True)):
            if unwanted not in look.item_ids:
                continue
            tally = Tally(self._itinerary, looks[:index] + looks[index + 1 :])
            offered = dict(_offer(standard, bag, tally=tally))
            # The rest of the outfit may stay as it is, even if it was short of clean clothes.
            for piece, slot in look.worn:
                if piece.id != unwanted and piece.id in standard.suitable:
                    offered[piece.id] = offered.get(piece.id) or slot == piece.slots[0]
            margin = max(MARGIN, standard.count_shortfall(look))
            if not (other := standard.dress_from(frozenset(offered.items()), margin=margin)):
                return None
            looks[index] = other
        return looks


def _offer(
    standard: Standard,
    ids: Iterable[str],
    *,
    tally: Tally,
    stretched: Collection[Slot] = (),
    excess: int = 0,
) -> Offered:
    """The suitable pieces that are clean. In `stretched` slots, `excess` more wears will do."""

    def can_wear(piece: Piece, slot: Slot) -> bool:
        over = tally.count_excess(piece, slot, standard.outing)
        if slot in stretched:
            return over <= excess
        return not over and tally.is_rested(piece, slot, standard.outing)

    pieces = (standard.suitable[id] for id in ids if id in standard.suitable)
    return frozenset(
        (piece.id, len(piece.slots) == 1 or can_wear(piece, piece.slots[0]))
        for piece in pieces
        if can_wear(piece, piece.slots[-1])
    )
