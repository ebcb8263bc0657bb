"""How well one piece suits the temperature and the rain."""

from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Band, Day
from styling.engine.packs import weather as pack
from styling.engine.pieces import Piece
from styling.engine.verdict import LAST_RESORT, MISFIT, Verdict
from wardrobe.vocabulary.terms import MAX_WARMTH, BasicColor, Hem, Occasion, Season, Slot

# The least and most warmth that suit each band, from freezing to hot.
_IDEAL_WARMTH = {
    Slot.UPPER: ((3, 5), (2, 4), (2, 3), (1, 2), (0, 2), (0, 1)),
    Slot.LOWER: ((2, 5), (2, 5), (1, 4), (1, 3), (0, 2), (0, 1)),
    Slot.ONE_PIECE: ((2, 5), (2, 5), (1, 3), (1, 2), (0, 2), (0, 1)),
    Slot.SHOES: ((3, 5), (2, 4), (1, 3), (1, 2), (0, 2), (0, 2)),
    Slot.COAT: ((5, 5), (4, 5), (3, 4), (1, 3), (0, 2), (0, 1)),
}
_AT_THE_GYM = {Slot.UPPER: (0, 1), Slot.SHOES: (0, 2)}
# By steps of warmth outside the ideal.
_WARMTH_POINTS = (0, -3, MISFIT, -34, -46, -56)
_COAT_POINTS = (0, -11, -28, -44, -56, -66)
# A light top or dress loses more, since it earns points for the layer that goes over it.
_SUMMER_CLOTH_POINTS = {Slot.UPPER: 2 * MISFIT, Slot.LOWER: LAST_RESORT, Slot.ONE_PIECE: 2 * MISFIT}
_STEPS_TO_A_MISFIT = 2
_HEAVY = 3
_SWEATER_IN_LATE_SPRING = (_HEAVY, Band.WARM, Season.SPRING)
_SHORT_HEMS = (Hem.MINI, Hem.ABOVE_KNEE)
_SHORT_HEM_POINTS = {Band.FREEZING: 2 * MISFIT, Band.COLD: MISFIT, Band.COOL: -6}


def bar_bare_in_the_cold(piece: Piece, day: Day) -> Verdict | None:
    return _bar_bare(piece, day) if day.climate.band <= Band.COLD or day.climate.is_snowy else None


def bar_bare_when_cool(piece: Piece, day: Day) -> Verdict | None:
    return _bar_bare(piece, day) if day.climate.band == Band.COOL else None


def _bar_bare(piece: Piece, day: Day) -> Verdict | None:
    if "bare" in piece.traits and day.occasion != Occasion.GYM:
        return Verdict(pack.WARMTH, 0, "too bare for a {feel} day", day.wording)
    return None


def find_ideal_warmth(slot: Slot, day: Day) -> tuple[int, int] | None:
    if day.occasion == Occasion.GYM and slot in _AT_THE_GYM:
        return _AT_THE_GYM[slot]
    if (ideals := _IDEAL_WARMTH.get(slot)) is None:
        return None
    least, most = ideals[day.climate.band]
    if slot == Slot.COAT:
        # Warm enough for the coldest hour, and no warmer than the rest of the day can bear.
        least = ideals[day.climate.low_band][0]
    return least, max(least, most)


def score_warmth(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if (ideal := find_ideal_warmth(slot, day)) is None:
        return None
    costs = _COAT_POINTS if slot == Slot.COAT else _WARMTH_POINTS
    band, season, warmth = day.climate.band, day.climate.season, piece.warmth
    if warmth < ideal[0]:
        points = costs[ideal[0] - warmth]
        if band <= Band.COLD and "summer_cloth" in piece.traits:
            points = min(points, _SUMMER_CLOTH_POINTS.get(slot, 0))
        return Verdict(pack.WARMTH, points, "light for a {feel} day", day.wording)
    if warmth > ideal[1]:
        # A layer can make up for a light piece, but nothing cools a heavy one.
        steps = warmth - ideal[1] + (band >= Band.WARM and warmth >= _HEAVY)
        # A parka is for real cold, so a light coat beats it on a merely cool day.
        if warmth == MAX_WARMTH and day.climate.low_f >= LIGHT_OUTERWEAR_FROM_F:
            steps = max(steps, _STEPS_TO_A_MISFIT)
        is_bearable = slot != Slot.COAT and (warmth, band, season) == _SWEATER_IN_LATE_SPRING
        points = max(costs[steps], LAST_RESORT) if is_bearable else costs[steps]
        return Verdict(pack.WARMTH, points, "on the warm side for today")
    if band <= Band.COLD and warmth >= _HEAVY:
        return Verdict(pack.WARMTH, 1, "warm enough for a {feel} day", day.wording)
    if band == Band.HOT and warmth <= 1:
        return Verdict(pack.WARMTH, 1, "light enough for the heat")
    return None


def score_legs(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Large enough that rotation brings neither a mini skirt to snow nor jeans to a heatwave."""
    if slot not in (Slot.LOWER, Slot.ONE_PIECE):
        return None
    if piece.hem in _SHORT_HEMS and day.occasion != Occasion.GYM:
        if points := _SHORT_HEM_POINTS.get(day.climate.band):
            return Verdict(pack.WARMTH, points, "short for a {feel} day", day.wording)
        return None
    is_off_duty = day.occasion in (Occasion.CASUAL, Occasion.GYM)
    if is_off_duty and day.climate.is_sweltering and piece.hem == Hem.FULL and piece.warmth > 1:
        return Verdict(pack.WARMTH, MISFIT, "a lot of cloth for this heat")
    return None


def score_rain(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    climate = day.climate
    if not climate.is_wet:
        if "for_rain" in piece.traits and not climate.is_snowy:
            return Verdict(pack.RAIN, -12, "made for wetter days")
        return Verdict(pack.RAIN, -4) if piece.kind.name == "raincoat" else None
    if slot == Slot.ACCESSORY and "for_rain" in piece.traits:
        return Verdict(pack.RAIN, 24, "keeps the rain off")
    if "suede" in piece.traits:
        return Verdict(pack.RAIN, MISFIT, "suede marks in the wet")
    if slot == Slot.SHOES and "bare" in piece.traits:
        return Verdict(pack.RAIN, MISFIT, "open to the rain")
    if slot == Slot.LOWER and piece.color and piece.color.basic == BasicColor.WHITE:
        return Verdict(pack.RAIN, -8, "white shows every splash")
    if not piece.waterproof or slot not in (Slot.COAT, Slot.SHOES) or not climate.wants_raincoat:
        return None
    # A raincoat wins the day unless it is cold, when a dry coat matters less than a warm one.
    is_raincoat = slot == Slot.COAT and piece.warmth <= _HEAVY
    points = 30 if is_raincoat and climate.low_band > Band.COLD else 6 if climate.is_snowy else 12
    return Verdict(pack.RAIN, points, "waterproof, for the wet weather")


def score_snow(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    is_underfoot = day.climate.is_snowy and slot == Slot.SHOES and day.occasion != Occasion.GYM
    if is_underfoot and piece.warmth >= _HEAVY:
        return Verdict(pack.WARMTH, 12, "made for snow underfoot")
    return None
