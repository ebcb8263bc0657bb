"""When a layer or an accessory earns its place. One is worn only if its points are above zero."""

from styling.engine.day import Band, Day
from styling.engine.packs import color, occasion, weather
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import BUSINESS_RANK
from styling.engine.verdict import MISFIT, NEVER, Verdict
from wardrobe.vocabulary.terms import BasicColor, Neckline, Occasion, Sleeve, Slot

# When a layer earns its place. An optional layer is worn only if its points are above zero.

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


_FOR_COLD_POINTS = {Band.FREEZING: 40, Band.COLD: 24}


def score_accessory(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if slot != Slot.ACCESSORY:
        return None
    if piece.always_worn:
        return Verdict(occasion.ACCESSORIES, 6, "always worn, and chosen to match")
    if "for_cold" in piece.traits:
        if points := _FOR_COLD_POINTS.get(day.climate.low_band):
            # The advice names a scarf and gloves, so a hat comes third.
            points -= 6 if "on_head" in piece.traits else 0
            return Verdict(weather.LAYER_ADVICE, points, "against the cold")
        return Verdict(weather.WARMTH, NEVER, "for colder days")
    if "for_sun" in piece.traits:
        if day.climate.is_sunny and day.occasion in (Occasion.CASUAL, Occasion.WORK):
            return Verdict(
                weather.WARMTH, 12 if day.climate.band >= Band.MILD else -6, "for the sun"
            )
        return Verdict(weather.WARMTH, NEVER, "for sunny days outdoors")
    if "needs_collar" in piece.traits:
        if day.rank >= BUSINESS_RANK:
            return Verdict(
                occasion.ACCESSORIES,
                60 if day.occasion == Occasion.FORMAL else 20,
                "finishes the shirt",
            )
        return Verdict(occasion.FORMALITY, NEVER, "dressier than {occasion} needs", day.wording)
    return Verdict(occasion.ACCESSORIES, 6, "a finishing touch")


def score_companion(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """A tie needs a shirt, and a belt needs loops and shoes to match."""
    if other != Slot.ACCESSORY:
        return None
    if "needs_collar" in second.traits and slot in TORSO_SLOTS:
        is_shirt = first.neckline == Neckline.COLLAR and first.sleeve != Sleeve.SHORT
        if not is_shirt or slot == Slot.ONE_PIECE:
            return Verdict(occasion.ACCESSORIES, NEVER, "there is no shirt collar for it")
    if "needs_loops" in second.traits and slot == Slot.SHOES:
        leathers = {piece.color.basic for piece in (first, second) if piece.color}
        if leathers == {BasicColor.BLACK, BasicColor.BROWN}:
            return Verdict(color.HARMONY, -12, "black and brown leather, which rarely pair")
    if "needs_loops" in second.traits and slot in (Slot.LOWER, Slot.ONE_PIECE):
        if "belt_loops" in first.traits:
            return None
        # A belt over a dress is for those who asked to draw the eye to the waist.
        points = -7 if slot == Slot.ONE_PIECE and day.rank < BUSINESS_RANK else NEVER
        return Verdict(occasion.ACCESSORIES, points, "there are no loops for it")
    return None
