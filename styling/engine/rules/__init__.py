"""The rules as small functions, in three shapes. To add one, list it here.

A filter keeps one piece out, a piece rule gives points to one piece in a slot, and a pair rule
gives points to two. Each returns a verdict, or None when it has nothing to say.

`offline.tracing` evaluates these same functions into tables, by calling them with stand-ins.
Compare values with `==` and `in`, never with `is`, unless it is to None.
"""

from collections.abc import Callable

from styling.engine.day import Day
from styling.engine.pieces import Piece
from styling.engine.rules import accessories, color, filtering, fit, history, occasion, weather
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Slot

Filter = Callable[[Piece, Day], Verdict | None]
PieceRule = Callable[[Piece, Slot, Day], Verdict | None]
PairRule = Callable[[Piece, Slot, Piece, Slot, Day], Verdict | None]

FILTERS: tuple[Filter, ...] = (
    filtering.bar_private,
    filtering.bar_rejected,
    filtering.bar_unready,
    occasion.bar_refused,
    filtering.bar_untagged,
    fit.bar_immodest,
    occasion.bar_at_home,
    occasion.bar_out_of_place,
    occasion.bar_half_a_set,
    weather.bar_bare_in_the_cold,
    weather.bar_umbrella_in_a_gale,
    fit.bar_stiff_collar,
    filtering.bar_wrong_way,
)
# A piece that one of these objects to is worn only to meet a need, or to fill a place that would
# stay empty. It then loses the points of each objection, so the least wrong one is chosen.
DOUBTS: tuple[Filter, ...] = (
    occasion.doubt_out_of_place,
    occasion.doubt_avoided,
    occasion.doubt_formality,
    filtering.doubt_untagged,
    weather.doubt_cloth,
    filtering.doubt_season,
)

DAY_RULES: tuple[PieceRule, ...] = (
    occasion.score_formality,
    occasion.score_preferred,
    occasion.score_style,
    occasion.score_dress_first,
    occasion.score_whole_suit,
    weather.score_warmth,
    weather.score_legs,
    weather.score_rain,
    weather.score_snow,
    weather.score_indoor_shoes,
    weather.score_outer_layer,
    accessories.score_for_weather,
    accessories.score_role,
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
    occasion.score_same_place,
    occasion.score_formality_gap,
    occasion.score_mismatch,
    occasion.score_under_suit,
    occasion.score_set,
    weather.score_layer_over,
    weather.score_layer_stack,
    accessories.score_companion,
    color.score_hues,
    color.score_patterns,
    history.score_pairing,
)
