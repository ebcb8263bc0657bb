"""Step 4: judges each piece once, and sorts the closet into what can be worn, slot by slot."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from styling.engine import rules
from styling.engine.code import WORTH, Source
from styling.engine.day import Day
from styling.engine.packs import privacy
from styling.engine.pieces import INDOOR_LAYER_SLOTS, LAYER_SLOTS, TORSO_SLOTS, Piece, assign_slots
from styling.engine.purpose import CannotDressError
from styling.engine.result import Problem
from styling.engine.rules import accessories, filtering, fit, history, occasion, weather
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Slot

_Rule = TypeVar("_Rule", rules.PieceRule, rules.PairRule)

SLOT_ORDER = {slot: index for index, slot in enumerate(Slot)}
MOST_ORNAMENTS = 2
ONE_AT_A_TIME = frozenset(
    {"on_head", "hat", "carried", "on_neck", "at_collar", "on_legs", "swim_top", "swim_bottom"}
)
NOT_OWNED = Verdict(privacy.OWNED_ONLY, 0, "choice.not_owned")
# For meeting at once a need that a layer could meet too. Within the margin, so rotation has a say.
EARLY = 8
_GARMENTS = set(Slot) - {Slot.ACCESSORY}

# A large closet asks thousands of questions, so a rule is not asked where it has nothing to say.
_ONLY_FOR: Mapping[object, Collection[Slot]] = {
    occasion.score_dress_first: {Slot.ONE_PIECE},
    occasion.score_whole_suit: {Slot.LOWER},
    weather.score_warmth: _GARMENTS,
    weather.score_legs: {Slot.LOWER, Slot.ONE_PIECE},
    weather.score_snow: {Slot.SHOES},
    weather.score_indoor_shoes: {Slot.SHOES},
    weather.score_outer_layer: {Slot.JACKET, Slot.COAT},
    accessories.score_for_weather: {Slot.ACCESSORY},
    accessories.score_role: {Slot.ACCESSORY},
    # For a pair rule, the slot of the second piece.
    occasion.score_same_place: _GARMENTS,
    occasion.score_mismatch: _GARMENTS,
    occasion.score_under_suit: {Slot.LOWER},
    weather.score_layer_over: {Slot.MID_LAYER, Slot.JACKET},
    weather.score_layer_stack: {Slot.JACKET, Slot.COAT},
    accessories.score_companion: {Slot.ACCESSORY},
}


def sort_by_slot(
    listed: Sequence[_Rule], *, idle: Collection[object] = ()
) -> dict[Slot, list[_Rule]]:
    active = [rule for rule in listed if rule not in idle]
    return {
        slot: [rule for rule in active if slot in _ONLY_FOR.get(rule, (slot,))] for slot in Slot
    }


# Never changed, but not frozen: a frozen one takes three times as long to make.
@dataclass(slots=True, eq=False)
class Option:
    """A piece in a slot. A one-piece has a weight of two, so that it can compete with separates.

    `met` has a bit for each of the day's needs that it meets.
    """

    piece: Piece
    slot: Slot
    weight: int
    points: int
    verdicts: list[Verdict]
    doubts: list[Verdict]
    met: int
    staleness: float
    days_unworn: int


class Scorer:
    """Asks the rules that bear on one day, and remembers what they said."""

    def __init__(self, day: Day, *, has_pins: bool = True, pool: "Pool | None" = None) -> None:
        """With the `pool`, a piece that it found nothing against is not doubted a second time."""
        self._doubted = pool.objections if pool else day.pieces
        needs: Mapping[object, object] = {
            occasion.score_same_place: has_pins,
            fit.score_coverage: day.fit.modesty_preference,
            filtering.score_complaints: day.complaints,
            fit.score_comfort: day.fit.comfort_needs,
            fit.score_preferred_fit: day.fit.preferred_fit,
            fit.score_goals: day.fit.style_goals,
            fit.score_cut: day.fit.highlight_features or day.fit.balance_areas,
            history.score_piece: day.request.taste.points,
            history.score_pairing: day.request.taste.points,
        }
        idle = {rule for rule, need in needs.items() if not need}
        self.day = day
        self._day_rules = sort_by_slot(rules.DAY_RULES, idle=idle)
        self._personal_rules = sort_by_slot(rules.PERSONAL_RULES, idle=idle)
        self._pair_rules = sort_by_slot(rules.PAIR_RULES, idle=idle)
        self._options: dict[tuple[str, Slot], Option] = {}
        self._pair_points: dict[tuple[Option, Option], int] = {}

    def place(self, piece: Piece, slot: Slot) -> Option:
        if (option := self._options.get((piece.id, slot))) is None:
            day = self.day
            asked = rules.DOUBTS if piece.id in self._doubted or piece.id not in day.pieces else ()
            doubts = [said for rule in asked if (said := rule(piece, day))]
            verdicts = [said for rule in self._day_rules[slot] if (said := rule(piece, slot, day))]
            own = [said for rule in self._personal_rules[slot] if (said := rule(piece, slot, day))]
            if own:
                verdicts += filtering.bound_personal_points(own)
            weight = 2 if slot == Slot.ONE_PIECE else 1
            option = self._options[piece.id, slot] = Option(
                piece,
                slot,
                weight,
                weight * sum([verdict.points for verdict in (*verdicts, *doubts)]),
                verdicts,
                doubts,
                day.code.list_met(piece),
                1 - history.measure_freshness(piece, day),
                day.count_days_unworn(piece),
            )
        return option

    def place_pieces(self, item_ids: Iterable[str]) -> list[Option]:
        """Unknown ids are passed over."""
        known = self.day.pieces
        return self.place_outfit([known[id] for id in dict.fromkeys(item_ids) if id in known])

    def place_outfit(self, pieces: Sequence[Piece]) -> list[Option]:
        return [self.place(piece, slot) for piece, slot in assign_slots(pieces)]

    def place_pins(self, item_ids: Sequence[str]) -> list[Option]:
        if any(item_id not in self.day.pieces for item_id in item_ids):
            raise CannotDressError(problem=Problem.PINS, verdict=NOT_OWNED)
        return self.place_pieces(each for each in item_ids if each not in self.day.rejections)

    def judge_pair(self, first: Option, second: Option) -> list[Verdict]:
        if SLOT_ORDER[first.slot] > SLOT_ORDER[second.slot]:
            first, second = second, first
        one, slot, two, other, day = first.piece, first.slot, second.piece, second.slot, self.day
        pair_rules = self._pair_rules[other]
        return [said for rule in pair_rules if (said := rule(one, slot, two, other, day))]

    def score_pair(self, first: Option, second: Option) -> int:
        if (points := self._pair_points.get((first, second))) is None:
            points = sum([verdict.points for verdict in self.judge_pair(first, second)])
            if points and Slot.SHOES in (first.slot, second.slot):
                points *= first.weight * second.weight
            self._pair_points[first, second] = points
        return points

    def score_beside(self, option: Option, others: Iterable[Option]) -> int:
        return option.points + sum([self.score_pair(other, option) for other in others])

    def score_outfit(self, options: Iterable[Option]) -> int:
        options = tuple(options)
        pairs = sum(self.score_pair(*pair) for pair in combinations(options, 2))
        return pairs + sum(option.points for option in options)


@dataclass(frozen=True, kw_only=True)
class Pool:
    """`racks` has what each slot can be filled from, and `objections` what speaks against a piece.

    `sound` has the slots for which there is a piece that nothing speaks against.
    """

    racks: Mapping[Slot, list[Piece]]
    sound: frozenset[Slot]
    objections: Mapping[str, Verdict]
    barred: frozenset[str]


def find_objection(
    piece: Piece, day: Day, filters: Sequence[rules.Filter] = rules.FILTERS
) -> Verdict | None:
    for bar in filters:
        if verdict := bar(piece, day):
            return verdict
    return None


def gather_pool(day: Day) -> Pool:
    clear: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    doubtful: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    objections = {
        id: said for id, each in day.pieces.items() if (said := find_objection(each, day))
    }
    allowed = [piece for id, piece in day.pieces.items() if id not in objections]
    objections |= dict.fromkeys(_list_uncovered(allowed, day), fit.UNCOVERED)
    barred = frozenset(objections)
    for piece in (each for each in allowed if each.id not in barred):
        if doubt := find_objection(piece, day, rules.DOUBTS):
            objections[piece.id] = doubt
        for slot in piece.slots:
            (doubtful if doubt else clear)[slot].append(piece)
    pressing = [e for e in day.code.needs if not e.is_optional or e.source != Source.SITUATION]
    racks = {}
    for slot in Slot:
        is_empty = not clear[slot] and _must_be_filled(slot, clear=clear, day=day)
        racks[slot] = clear[slot] + [
            each
            for each in doubtful[slot]
            if is_empty or each.always_worn or any(need.fits(each) for need in pressing)
        ]
    sound = frozenset(slot for slot in Slot if clear[slot])
    return Pool(racks=racks, sound=sound, objections=objections, barred=barred)


def _must_be_filled(slot: Slot, *, clear: Mapping[Slot, list[Piece]], day: Day) -> bool:
    if slot == Slot.ONE_PIECE:
        return not (clear[Slot.UPPER] and clear[Slot.LOWER])
    if slot == Slot.COAT:
        return day.climate.needs_outerwear
    return slot != Slot.ACCESSORY and slot not in LAYER_SLOTS


def _list_uncovered(pieces: Sequence[Piece], day: Day) -> Iterable[str]:
    """The tops and dresses that fall short of the person's modesty, with no layer to help."""
    for need in day.code.needs:
        if need.source == Source.COVER and not need.is_optional:
            layers = (e for e in pieces if e.kind.slot in INDOOR_LAYER_SLOTS)
            if not any(map(need.fits, layers)):
                yield from (e.id for e in pieces if e.kind.slot in TORSO_SLOTS and not need.fits(e))


def weigh_needs(day: Day, met: int, *, later: int = 0) -> int:
    """What meeting some needs is worth. Those that a `later` stage could meet share one nudge."""
    points = EARLY if met & later else 0
    for index, need in enumerate(day.code.needs):
        if (met & ~later) >> index & 1:
            points += WORTH[need.source][need.is_optional]
    return points


def join_met(options: Iterable[Option]) -> int:
    met = 0
    for option in options:
        met |= option.met
    return met


def list_rivals(option: Option, worn: Sequence[Option]) -> list[Option]:
    """What would have to come off for this to go on."""
    if option.slot != Slot.ACCESSORY:
        return [each for each in worn if _overlap(option.slot, each.slot)]
    extras = [each for each in worn if each.slot == Slot.ACCESSORY]
    if alike := [each for each in extras if _are_alike(option.piece, each.piece)]:
        return alike
    counted = [each for each in extras if _is_counted(each.piece)]
    return counted if len(counted) >= MOST_ORNAMENTS and _is_counted(option.piece) else []


def _is_counted(piece: Piece) -> bool:
    return "ornament" in piece.traits and not piece.always_worn


def _overlap(first: Slot, second: Slot) -> bool:
    both = {first, second}
    return first == second or (Slot.ONE_PIECE in both and bool(both & {Slot.UPPER, Slot.LOWER}))


def _are_alike(first: Piece, second: Piece) -> bool:
    return first.kind.name == second.kind.name or bool(first.traits & second.traits & ONE_AT_A_TIME)
