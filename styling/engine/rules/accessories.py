"""When an accessory has a job to do. One is worn only if its points are above zero."""

from styling.engine.day import Band, Day
from styling.engine.packs import color, weather
from styling.engine.packs import occasion as pack
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import SMART_RANK
from styling.engine.verdict import NEVER, Verdict
from wardrobe.vocabulary.terms import Occasion, Setting, Slot

_FOR_COLD_POINTS = {Band.FREEZING: 40, Band.COLD: 24}
_IDLE = -30
_IN_THE_OPEN = (Setting.OUTDOORS, Setting.WATER)


def score_for_weather(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    climate = day.climate
    if "for_cold" in piece.traits:
        if points := _FOR_COLD_POINTS.get(climate.low_band):
            # A hat waits for a frost, or for a day in the open.
            is_spare = climate.low_band == Band.COLD and day.setting not in _IN_THE_OPEN
            if not (is_spare and "on_head" in piece.traits):
                return Verdict(weather.LAYER_ADVICE, points, "accessory.cold")
        return Verdict(weather.WARMTH, _IDLE, "accessory.colder_days")
    if "for_sun" in piece.traits:
        is_out = day.setting in _IN_THE_OPEN and climate.feel >= Band.WARM and not climate.is_wet
        is_glare = climate.is_sunny and day.occasion == Occasion.CASUAL
        if is_out or (is_glare and "on_head" not in piece.traits):
            return Verdict(weather.WARMTH, 12, "accessory.sun")
        return Verdict(weather.WARMTH, _IDLE, "accessory.sunny_days")
    if piece.kind.name == "tights":
        if climate.band > Band.COOL:
            return Verdict(weather.WARMTH, _IDLE, "accessory.colder_days")
        is_right_weight = ("heavy" in piece.traits) == (climate.band <= Band.COLD)
        return Verdict(weather.WARMTH, 24 if is_right_weight else 12, "accessory.legs")
    if piece.kind.name == "long johns":
        is_bitter = climate.band == Band.FREEZING and day.setting == Setting.OUTDOORS
        return Verdict(weather.WARMTH, 12 if is_bitter else _IDLE, "accessory.legs" * is_bitter)
    return None


def score_role(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.always_worn:
        return Verdict(pack.ACCESSORIES, 6, "accessory.always")
    if "small_bag" in piece.traits or ("carried" in piece.traits and day.occasion == Occasion.WORK):
        return Verdict(pack.ACCESSORIES, 10, "accessory.bag")
    # With no job of its own, it must be given one by the situation or by another piece.
    return Verdict(pack.ACCESSORIES, -4)


def score_companion(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """A tie needs a shirt, a belt needs loops, and tights need a skirt."""
    if "needs_collar" in second.traits:
        is_wrong = slot in TORSO_SLOTS and "takes_tie" not in first.traits
        return Verdict(pack.ACCESSORIES, NEVER, "pair.no_collar") if is_wrong else None
    if "needs_loops" in second.traits:
        return _score_belt(first, slot, second, day)
    if "on_legs" in second.traits:
        return _score_legwear(first, slot, second)
    if second.kind.name == "shawl" and slot == Slot.ONE_PIECE and "grand" in first.traits:
        is_chilly = day.climate.low_band == Band.MILD and "long_sleeves" not in first.traits
        return Verdict(weather.WARMTH, 24, "accessory.wrap") if is_chilly else None
    return None


def _score_belt(first: Piece, slot: Slot, belt: Piece, day: Day) -> Verdict | None:
    if slot == Slot.SHOES:
        is_mixed = any(
            "black" in one.traits and "brown" in two.traits
            for one, two in ((first, belt), (belt, first))
        )
        return Verdict(color.HARMONY, -12, "pair.leathers") if is_mixed else None
    if slot == Slot.UPPER and "takes_tie" in first.traits and day.rank >= SMART_RANK:
        return Verdict(pack.ACCESSORIES, 6, "accessory.belt")
    if slot == Slot.LOWER and (
        "belt_loops" not in first.traits or first.traits & {"tuxedo", "wide"}
    ):
        return Verdict(pack.ACCESSORIES, NEVER, "pair.no_loops")
    # Over a dress, it is for those who asked to draw the eye to the waist.
    return Verdict(pack.ACCESSORIES, 1) if slot == Slot.ONE_PIECE else None


def _score_legwear(first: Piece, slot: Slot, legwear: Piece) -> Verdict | None:
    is_on_the_legs = slot in (Slot.LOWER, Slot.ONE_PIECE)
    if legwear.kind.name != "tights":
        is_wrong = is_on_the_legs and not first.traits & {"trousers", "ski"}
        return Verdict(pack.ACCESSORIES, NEVER, "pair.no_long_johns") if is_wrong else None
    if (is_on_the_legs and "bare_legs" not in first.traits) or "open_toe" in first.traits:
        return Verdict(pack.ACCESSORIES, NEVER, "pair.no_tights")
    return None
