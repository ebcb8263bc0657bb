"""Colours against the palette and against each other."""

from colorsys import rgb_to_hsv
from functools import lru_cache
from typing import NamedTuple

from styling.engine.day import Day
from styling.engine.packs import color as pack
from styling.engine.pieces import Piece
from styling.engine.request import Standing
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.lookup import Color
from wardrobe.vocabulary.terms import Pattern, Slot

NEAR_HUES_WITHIN = 40
OPPOSITE_HUES_FROM = 150
VIVID_FROM_CHROMA = 0.45
DARK_BELOW_VALUE = 0.45
_BESIDE_A_TOP = (Slot.LOWER, Slot.MID_LAYER, Slot.JACKET)

_PALETTE_VERDICTS = {
    Standing.BEST: Verdict(pack.PALETTE, 2, "one of the best colours in your palette"),
    Standing.GOOD: Verdict(pack.PALETTE, 1),
    Standing.AVOID: Verdict(pack.PALETTE, -4, "outside your usual palette"),
}
_EASY_NEUTRAL = Verdict(pack.NO_TONE, 1)
_NEUTRALS = Verdict(pack.HARMONY, 0, "neutrals, which go with anything")
_GROUNDED = Verdict(pack.HARMONY, 0, "a neutral lets the colour stand out")
_MATCHING = Verdict(pack.HARMONY, -3, "one colour, for a single long line")
_NEAR = Verdict(pack.HARMONY, -1, "near hues, which tend to work well together")
_OPPOSITE = Verdict(pack.HARMONY, -2, "opposite hues, which tend to set each other off")
_LOUD = Verdict(pack.HARMONY, -12, "two vivid colours at once")
_CLASHING = Verdict(pack.HARMONY, -14, "hues that tend to pull apart")


class _Shade(NamedTuple):
    hue: float
    chroma: float
    value: float


@lru_cache(maxsize=1024)
def _measure(hex_code: str) -> _Shade:
    hue, saturation, value = rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(hex_code[1:7])))
    return _Shade(hue=hue * 360, chroma=saturation * value, value=value)


def is_dark(color: Color) -> bool:
    return _measure(color.hex).value < DARK_BELOW_VALUE


def is_bold(piece: Piece) -> bool:
    return piece.pattern is not None and piece.pattern != Pattern.SOLID


def score_palette(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if (standing := day.coloring.find_standing(piece)) is None:
        return None
    return _PALETTE_VERDICTS[standing] if day.coloring.is_personal else _EASY_NEUTRAL


def score_hues(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    one, two = first.color, second.color
    if one is None or two is None or "metal" in second.traits:
        return None
    is_same = one.name == two.name
    if is_same and slot == Slot.UPPER and other in _BESIDE_A_TOP:
        return _MATCHING
    if calm := first.is_calm + second.is_calm:
        return _GROUNDED if calm == 1 else _NEUTRALS
    shade = _measure(one.hex)
    other_shade = shade if is_same else _measure(two.hex)
    apart = 180 - abs(abs(shade.hue - other_shade.hue) - 180)
    if NEAR_HUES_WITHIN < apart < OPPOSITE_HUES_FROM:
        return _CLASHING
    if min(shade.chroma, other_shade.chroma) >= VIVID_FROM_CHROMA:
        return _LOUD
    return _NEAR if apart <= NEAR_HUES_WITHIN else _OPPOSITE


def score_patterns(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if is_bold(first) and is_bold(second):
        return Verdict(pack.HARMONY, -20, "two bold patterns compete")
    return None
