"""Step 4: judges each piece once, and sorts the closet into what can be worn, slot by slot."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

from styling.engine import rules
from styling.engine.day import Day
from styling.engine.packs import privacy
from styling.engine.packs.occasion import PINS
from styling.engine.pieces import INDOOR_LAYER_SLOTS, TORSO_SLOTS, Piece, assign_slots
from styling.engine.purpose import CannotDressError
from styling.engine.result import Problem, join_words
from styling.engine.rules import filtering, fit, history, occasion, weather
from styling.engine.verdict import Quoted, Verdict
from wardrobe.vocabulary.terms import Occasion, Slot

_Rule = TypeVar("_Rule", rules.PieceRule, rules.PairRule)

SLOT_ORDER = {slot: index for index, slot in enumerate(Slot)}
MOST_ACCESSORIES = 2
ONE_AT_A_TIME = frozenset({"on_head", "carried", "on_neck"})
NOT_OWNED = Verdict(privacy.OWNED_ONLY, 0, "A chosen piece is not in your closet")

# A large closet asks thousands of questions, so a rule is not asked where it has nothing to say.
_ONLY_FOR: Mapping[object, Collection[Slot]] = {
    weather.score_warmth: set(Slot) - {Slot.ACCESSORY},
    weather.score_legs: {Slot.LOWER, Slot.ONE_PIECE},
    weather.score_snow: {Slot.SHOES},
    weather.score_outer_layer: {Slot.JACKET, Slot.COAT},
    weather.score_accessory: {Slot.ACCESSORY},
    # For a pair rule, the slot of the second piece.
    occasion.score_mismatch: set(Slot) - {Slot.ACCESSORY},
    weather.score_layer_over: {Slot.MID_LAYER, Slot.JACKET},
    weather.score_layer_stack: {Slot.JACKET, Slot.COAT},
    occasion.score_companion: {Slot.ACCESSORY},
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
    """A piece in a slot. A one-piece has a weight of two, so that it can compete with separates."""

    piece: Piece
    slot: Slot
    weight: int
    points: int
    verdicts: list[Verdict]
    staleness: float
    days_unworn: int


class Scorer:
    """Asks the rules that bear on one day, and remembers what they said."""

    def __init__(self, day: Day) -> None:
        needs: Mapping[object, object] = {
            occasion.score_custom: day.occasion == Occasion.FORMAL,
            occasion.score_link: day.partners,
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
            verdicts = [said for rule in self._day_rules[slot] if (said := rule(piece, slot, day))]
            own = [said for rule in self._personal_rules[slot] if (said := rule(piece, slot, day))]
            if own:
                verdicts += filtering.bound_personal_points(own)
            weight = 2 if slot == Slot.ONE_PIECE else 1
            option = self._options[piece.id, slot] = Option(
                piece,
                slot,
                weight,
                weight * sum([verdict.points for verdict in verdicts]),
                verdicts,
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
        pins = self.place_pieces(each for each in item_ids if each not in self.day.rejections)
        for index, pin in enumerate(pins):
            if rivals := list_rivals(pin, pins[:index]):
                names = join_words([each.piece.name for each in (*rivals, pin)])
                raise CannotDressError(problem=Problem.PINS, verdict=word_clash(names))
        return pins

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
    """`covers` are the layers that modesty can call on. `objections` has all that is left out."""

    in_season: Mapping[Slot, list[Piece]]
    out_of_season: Mapping[Slot, list[Piece]]
    covers: list[Piece]
    objections: Mapping[str, Verdict]

    def list_for_needed(self, slot: Slot) -> list[Piece]:
        return self.in_season[slot] or self.out_of_season[slot]


def find_objection(
    piece: Piece, day: Day, filters: Sequence[rules.Filter] = rules.FILTERS
) -> Verdict | None:
    for bar in filters:
        if verdict := bar(piece, day):
            return verdict
    return None


def gather_pool(day: Day, *, pins: Sequence[Option] = ()) -> Pool:
    in_season: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    out_of_season: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    objections: dict[str, Verdict] = {}
    for piece in day.pieces.values():
        if verdict := find_objection(piece, day):
            objections[piece.id] = verdict
            continue
        if verdict := find_objection(piece, day, rules.SEASON_FILTERS):
            objections[piece.id] = verdict
        for slot in piece.slots:
            (out_of_season if verdict else in_season)[slot].append(piece)
    pool = Pool(in_season=in_season, out_of_season=out_of_season, covers=[], objections=objections)
    if day.fit.modesty_preference:
        pool.covers.extend(_list_covers(pool, day=day, pins=pins))
        objections |= _drop_uncovered(pool, day=day)
    return pool


def _list_covers(pool: Pool, *, day: Day, pins: Sequence[Option]) -> list[Piece]:
    covers: list[Piece] = []
    for slot in INDOOR_LAYER_SLOTS:
        by_default = [each for each in pool.out_of_season[slot] if not each.has_own_seasons]
        free = [each for each in pool.in_season[slot] + by_default if each.id not in day.partners]
        covers += [pin.piece for pin in pins if pin.slot == slot] or free
    return covers


def _drop_uncovered(pool: Pool, *, day: Day) -> dict[str, Verdict]:
    # One layer of each cut answers for the rest, which keeps a large closet linear.
    cuts = {(each.slots, each.sleeve, each.neckline): each for each in pool.covers}.values()
    dropped: dict[str, Verdict] = {}
    for pieces in (by[slot] for by in (pool.in_season, pool.out_of_season) for slot in TORSO_SLOTS):
        bare = (each for each in pieces if fit.stays_uncovered(each, layers=cuts, day=day))
        dropped |= {piece.id: fit.UNCOVERED for piece in bare}
        pieces[:] = [piece for piece in pieces if piece.id not in dropped]
    return dropped


def word_clash(names: str) -> Verdict:
    message = "{names} cannot be worn at the same time. Let go of one."
    return Verdict(PINS, 0, message, {"names": Quoted(names)})


def list_rivals(option: Option, worn: Sequence[Option]) -> list[Option]:
    """What would have to come off for this to go on."""
    if option.slot != Slot.ACCESSORY:
        return [each for each in worn if _overlap(option.slot, each.slot)]
    accessories = [each for each in worn if each.slot == Slot.ACCESSORY]
    if alike := [each for each in accessories if _are_alike(option.piece, each.piece)]:
        return alike
    counted = [each for each in accessories if not each.piece.always_worn]
    return counted if len(counted) >= MOST_ACCESSORIES and not option.piece.always_worn else []


def _overlap(first: Slot, second: Slot) -> bool:
    both = {first, second}
    return first == second or (Slot.ONE_PIECE in both and bool(both & {Slot.UPPER, Slot.LOWER}))


def _are_alike(first: Piece, second: Piece) -> bool:
    return first.kind.name == second.kind.name or bool(first.traits & second.traits & ONE_AT_A_TIME)
