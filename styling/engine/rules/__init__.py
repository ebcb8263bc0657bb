"""The rules as small functions, in three shapes. To add one, list it here.

A filter keeps one piece out, a piece rule gives points to one piece in a slot, and a pair rule
gives points to two. Each returns a verdict, or None when it has nothing to say.

`styling.device` evaluates these same functions into tables, by calling them with stand-ins. Compare
values with `==` and `in`, never with `is`, unless it is to None.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

from styling.engine.day import Day
from styling.engine.pieces import Piece
from styling.engine.rules import color, filtering, fit, history, layers, occasion, weather
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Occasion, Slot

Filter = Callable[[Piece, Day], Verdict | None]
PieceRule = Callable[[Piece, Slot, Day], Verdict | None]
PairRule = Callable[[Piece, Slot, Piece, Slot, Day], Verdict | None]
_Rule = TypeVar("_Rule", PieceRule, PairRule)

FILTERS: tuple[Filter, ...] = (
    filtering.bar_private,
    filtering.bar_rejected,
    filtering.bar_unready,
    filtering.bar_untagged,
    occasion.bar_out_of_place,
    weather.bar_bare_in_the_cold,
    fit.bar_short_hem,
    fit.bar_stiff_collar,
)
# These give way when a needed slot would stay empty.
SEASON_FILTERS: tuple[Filter, ...] = (filtering.bar_out_of_season, weather.bar_bare_when_cool)

DAY_RULES: tuple[PieceRule, ...] = (
    occasion.score_formality,
    occasion.score_style,
    occasion.score_custom,
    weather.score_warmth,
    weather.score_legs,
    weather.score_rain,
    weather.score_snow,
    layers.score_outer_layer,
    layers.score_accessory,
    fit.score_coverage,
    filtering.score_complaints,
)
# Their sum is bounded, so that the day always matters more.
PERSONAL_RULES: tuple[PieceRule, ...] = (
    color.score_palette,
    fit.score_comfort,
    fit.score_preferred_fit,
    fit.score_goals,
    fit.score_cut,
    history.score_piece,
)
# A pair arrives in the order of `Slot`: the upper before the lower, clothes before accessories.
PAIR_RULES: tuple[PairRule, ...] = (
    occasion.score_formality_gap,
    occasion.score_mismatch,
    occasion.score_link,
    layers.score_layer_over,
    layers.score_layer_stack,
    layers.score_companion,
    color.score_hues,
    color.score_patterns,
    history.score_pairing,
)


def find_objection(piece: Piece, day: Day, filters: tuple[Filter, ...] = FILTERS) -> Verdict | None:
    for bar in filters:
        if verdict := bar(piece, day):
            return verdict
    return None


# A large closet asks thousands of questions, so a rule is not asked where it has nothing to say.
_ONLY_FOR: Mapping[object, Collection[Slot]] = {
    weather.score_warmth: set(Slot) - {Slot.ACCESSORY},
    weather.score_legs: {Slot.LOWER, Slot.ONE_PIECE},
    weather.score_snow: {Slot.SHOES},
    layers.score_outer_layer: {Slot.JACKET, Slot.COAT},
    layers.score_accessory: {Slot.ACCESSORY},
    # For a pair rule, the slot of the second piece.
    occasion.score_mismatch: set(Slot) - {Slot.ACCESSORY},
    layers.score_layer_over: {Slot.MID_LAYER, Slot.JACKET},
    layers.score_layer_stack: {Slot.JACKET, Slot.COAT},
    layers.score_companion: {Slot.ACCESSORY},
}


class Rulebook:
    """The piece and pair rules that bear on one day, by slot."""

    def __init__(self, day: Day) -> None:
        self._day = day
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
        self._for_day = sort_by_slot(DAY_RULES, idle=idle)
        self._personal = sort_by_slot(PERSONAL_RULES, idle=idle)
        self._for_pairs = sort_by_slot(PAIR_RULES, idle=idle)

    def judge_piece(self, piece: Piece, slot: Slot) -> list[Verdict]:
        day = self._day
        verdicts = [said for rule in self._for_day[slot] if (said := rule(piece, slot, day))]
        personal = [said for rule in self._personal[slot] if (said := rule(piece, slot, day))]
        return verdicts + filtering.bound_personal_points(personal) if personal else verdicts

    def judge_pair(self, first: Piece, slot: Slot, second: Piece, other: Slot) -> list[Verdict]:
        day, rules = self._day, self._for_pairs[other]
        return [said for rule in rules if (said := rule(first, slot, second, other, day))]


def sort_by_slot(
    rules: Sequence[_Rule], *, idle: Collection[object] = ()
) -> dict[Slot, list[_Rule]]:
    active = [rule for rule in rules if rule not in idle]
    return {
        slot: [rule for rule in active if slot in _ONLY_FOR.get(rule, (slot,))] for slot in Slot
    }
