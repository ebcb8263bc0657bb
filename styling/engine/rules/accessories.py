"""When an accessory adds something. One is worn only if its points are above zero."""

from styling.engine.climate import Band
from styling.engine.day import Day
from styling.engine.packs import color, occasion, weather
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import BUSINESS_RANK
from styling.engine.rules.scale import NEVER
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import BasicColor, Neckline, Occasion, Sleeve, Slot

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
