"""The rules as small functions, in three shapes. To add one, list it here.

A filter keeps one piece out, a piece rule gives points to one piece in a slot, and a pair rule
gives points to two. Each returns a verdict, or None when it has nothing to say.

`offline.tracing` evaluates these same functions into tables, by calling them with stand-ins.
Compare values with `==` and `in`, never with `is`, unless it is to None.
"""

from collections.abc import Callable

from styling.engine.day import Day
from styling.engine.pieces import Piece
from styling.engine.rules import color, filtering, fit, history, occasion, weather
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Slot

Filter = Callable[[Piece, Day], Verdict | None]
PieceRule = Callable[[Piece, Slot, Day], Verdict | None]
PairRule = Callable[[Piece, Slot, Piece, Slot, Day], Verdict | None]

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
    weather.score_outer_layer,
    weather.score_accessory,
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
    weather.score_layer_over,
    weather.score_layer_stack,
    occasion.score_companion,
    color.score_hues,
    color.score_patterns,
    history.score_pairing,
)
