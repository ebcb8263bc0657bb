"""Colours against the palette and against each other."""

from styling.engine.day import Day
from styling.engine.packs import color as pack
from styling.engine.pieces import Piece
from styling.engine.request import Standing
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.lookup import measure_shade
from wardrobe.vocabulary.terms import Pattern, Slot

NEAR_HUES_WITHIN = 40
OPPOSITE_HUES_FROM = 150
VIVID_FROM_CHROMA = 0.45
_BESIDE_A_TOP = (Slot.LOWER, Slot.MID_LAYER, Slot.JACKET)

_PALETTE_VERDICTS = {
    Standing.BEST: Verdict(pack.PALETTE, 2, "color.best"),
    Standing.GOOD: Verdict(pack.PALETTE, 1),
    Standing.AVOID: Verdict(pack.PALETTE, -4, "color.outside"),
}
_ALL_DARK = Verdict(pack.HARMONY, -4, "color.all_dark")
_LIFTED = Verdict(pack.HARMONY, 3, "color.grounded")
_NEUTRALS = Verdict(pack.HARMONY, 0, "color.neutrals")
_GROUNDED = Verdict(pack.HARMONY, 0, "color.grounded")
_MATCHING = Verdict(pack.HARMONY, -3, "color.matching")
_NEAR = Verdict(pack.HARMONY, -1, "color.near")
_OPPOSITE = Verdict(pack.HARMONY, -2, "color.opposite")
_LOUD = Verdict(pack.HARMONY, -12, "color.loud")
_CLASHING = Verdict(pack.HARMONY, -14, "color.clashing")


def is_bold(piece: Piece) -> bool:
    return piece.pattern is not None and piece.pattern != Pattern.SOLID


def score_palette(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """With no palette, no colour has a head start, or black and navy would always win."""
    if not day.coloring.is_personal or (standing := day.coloring.find_standing(piece)) is None:
        return None
    return _PALETTE_VERDICTS[standing]


def score_hues(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    one, two = first.color, second.color
    if one is None or two is None or "metal" in second.traits:
        return None
    is_same = one.name == two.name
    is_the_base = slot == Slot.UPPER and other == Slot.LOWER and not day.code.is_sombre
    if is_the_base and "dark" in first.traits and "dark" in second.traits:
        return _ALL_DARK
    if is_the_base and first.is_calm != second.is_calm:
        return _LIFTED
    if is_same and slot == Slot.UPPER and other in _BESIDE_A_TOP:
        return _MATCHING
    if calm := first.is_calm + second.is_calm:
        return _GROUNDED if calm == 1 else _NEUTRALS
    shade = measure_shade(one.hex)
    other_shade = shade if is_same else measure_shade(two.hex)
    apart = 180 - abs(abs(shade.hue - other_shade.hue) - 180)
    if NEAR_HUES_WITHIN < apart < OPPOSITE_HUES_FROM:
        return _CLASHING
    if min(shade.chroma, other_shade.chroma) >= VIVID_FROM_CHROMA:
        return _LOUD
    return _NEAR if apart <= NEAR_HUES_WITHIN else _OPPOSITE


def score_patterns(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if is_bold(first) and is_bold(second) and not day.are_mates(first, second):
        return Verdict(pack.HARMONY, -20, "color.patterns")
    return None
