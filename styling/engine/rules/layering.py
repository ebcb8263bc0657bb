"""When a layer earns its place. An optional layer is worn only if its points are above zero."""

from styling.engine.climate import Band
from styling.engine.day import Day
from styling.engine.packs import occasion, weather
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import BUSINESS_RANK
from styling.engine.rules.scale import MISFIT, NEVER
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Occasion, Slot

# Points for a mid layer in each band, over a top of warmth 0, 1, 2, and 3 or more.
_MID_LAYER_POINTS = {
    Band.FREEZING: (30, 30, 30, 6),
    Band.COLD: (30, 30, 18, -10),
    Band.COOL: (18, 14, -4, -30),
    Band.MILD: (8, -4, -16, -30),
}
_UNWANTED = -30
_COLD_INDOORS_POINTS = 16
_SMART_OCCASIONS = (Occasion.WORK, Occasion.DINNER)


def score_outer_layer(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    climate = day.climate
    if slot == Slot.COAT:
        if climate.needs_outerwear:
            return Verdict(weather.OUTERWEAR, 2, "for outdoors, as it is cool enough to need it")
        return Verdict(weather.OUTERWEAR, -10, "more than today needs")
    if slot != Slot.JACKET or day.occasion == Occasion.FORMAL:
        return None
    if climate.band == Band.HOT:
        return Verdict(weather.WARMTH, MISFIT, "one layer too many in this heat")
    if day.occasion in _SMART_OCCASIONS and day.rank >= BUSINESS_RANK:
        return Verdict(occasion.FORMALITY, 14, "tailoring that sharpens the outfit")
    is_the_only_layer = climate.low_band == Band.MILD and not climate.needs_outerwear
    if day.occasion in _SMART_OCCASIONS and is_the_only_layer:
        return Verdict(weather.LAYER_ADVICE, 2, "a light layer that looks the part")
    return Verdict(occasion.FORMALITY, -8, "more than today needs")


def can_go_over(*, layer: Piece, piece: Piece) -> bool:
    """Only what opens at the front goes over a dress, and nothing knitted over a sweater."""
    if layer.kind.slot != Slot.MID_LAYER:
        return True
    if piece.kind.slot == Slot.ONE_PIECE:
        return "worn_alone" not in layer.traits
    return piece.kind.slot != Slot.MID_LAYER


def score_layer_over(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if slot not in TORSO_SLOTS:
        return None
    if other == Slot.JACKET:
        return _score_jacket_over(first, slot, day)
    if other != Slot.MID_LAYER:
        return None
    if not can_go_over(layer=second, piece=first):
        return Verdict(weather.WARMTH, NEVER, "one does not sit well over the other")
    by_warmth = _MID_LAYER_POINTS.get(day.climate.low_band)
    points = by_warmth[min(first.warmth, len(by_warmth) - 1)] if by_warmth else _UNWANTED
    is_chilly_inside = day.request.profile.cold_indoors and day.occasion != Occasion.GYM
    if is_chilly_inside and first.warmth <= 2 and points < _COLD_INDOORS_POINTS:
        return Verdict(weather.WARMTH, _COLD_INDOORS_POINTS, "layered, because it is cold indoors")
    message = "layered for warmth" if points > 0 else "more layers than today needs"
    return Verdict(weather.WARMTH, points, message)


def _score_jacket_over(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.kind.slot == Slot.MID_LAYER and piece.rank is not None and piece.rank < 2:
        return Verdict(occasion.FORMALITY, MISFIT, "too bulky together")
    if slot == Slot.ONE_PIECE and day.occasion == Occasion.FORMAL:
        return Verdict(occasion.REQUIRED, -12, "the dress is complete without it")
    if piece.warmth > 2 and day.climate.low_band >= Band.COOL:
        return Verdict(weather.WARMTH, -6, "more layers than today needs")
    if piece.warmth <= 1 and day.climate.low_band <= Band.COLD and day.occasion != Occasion.FORMAL:
        return Verdict(weather.WARMTH, 14, "layered for warmth")
    return None


def score_layer_stack(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if slot == Slot.MID_LAYER and other == Slot.JACKET:
        is_fine_knit = "worn_alone" in first.traits and first.rank != 1
        points = -10 if is_fine_knit and day.climate.low_band == Band.FREEZING else -34
        return Verdict(weather.WARMTH, points, "a lot to wear at once")
    if slot == Slot.JACKET and other == Slot.COAT and "cropped" in second.traits:
        return Verdict(occasion.FORMALITY, MISFIT, "one jacket over another")
    return None
