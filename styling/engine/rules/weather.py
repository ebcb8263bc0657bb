"""How well a piece suits the temperature and the rain, and which layers the day calls for."""

from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Band, Day
from styling.engine.packs import occasion
from styling.engine.packs import weather as pack
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import BUSINESS_RANK
from styling.engine.verdict import LAST_RESORT, MISFIT, NEVER, Verdict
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


# When a layer or an accessory earns its place. One is worn only if its points are above zero.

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
            return Verdict(pack.OUTERWEAR, 2, "for outdoors, as it is cool enough to need it")
        return Verdict(pack.OUTERWEAR, -10, "more than today needs")
    if slot != Slot.JACKET or day.occasion == Occasion.FORMAL:
        return None
    if climate.band == Band.HOT:
        return Verdict(pack.WARMTH, MISFIT, "one layer too many in this heat")
    if day.occasion in _SMART_OCCASIONS and day.rank >= BUSINESS_RANK:
        return Verdict(occasion.FORMALITY, 14, "tailoring that sharpens the outfit")
    is_the_only_layer = climate.low_band == Band.MILD and not climate.needs_outerwear
    if day.occasion in _SMART_OCCASIONS and is_the_only_layer:
        return Verdict(pack.LAYER_ADVICE, 2, "a light layer that looks the part")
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
        return Verdict(pack.WARMTH, NEVER, "one does not sit well over the other")
    by_warmth = _MID_LAYER_POINTS.get(day.climate.low_band)
    points = by_warmth[min(first.warmth, len(by_warmth) - 1)] if by_warmth else _UNWANTED
    is_chilly_inside = day.request.profile.cold_indoors and day.occasion != Occasion.GYM
    if is_chilly_inside and first.warmth <= 2 and points < _COLD_INDOORS_POINTS:
        return Verdict(pack.WARMTH, _COLD_INDOORS_POINTS, "layered, because it is cold indoors")
    message = "layered for warmth" if points > 0 else "more layers than today needs"
    return Verdict(pack.WARMTH, points, message)


def _score_jacket_over(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.kind.slot == Slot.MID_LAYER and piece.rank is not None and piece.rank < 2:
        return Verdict(occasion.FORMALITY, MISFIT, "too bulky together")
    if slot == Slot.ONE_PIECE and day.occasion == Occasion.FORMAL:
        return Verdict(occasion.REQUIRED, -12, "the dress is complete without it")
    if piece.warmth > 2 and day.climate.low_band >= Band.COOL:
        return Verdict(pack.WARMTH, -6, "more layers than today needs")
    if piece.warmth <= 1 and day.climate.low_band <= Band.COLD and day.occasion != Occasion.FORMAL:
        return Verdict(pack.WARMTH, 14, "layered for warmth")
    return None


def score_layer_stack(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if slot == Slot.MID_LAYER and other == Slot.JACKET:
        is_fine_knit = "worn_alone" in first.traits and first.rank != 1
        points = -10 if is_fine_knit and day.climate.low_band == Band.FREEZING else -34
        return Verdict(pack.WARMTH, points, "a lot to wear at once")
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
            return Verdict(pack.LAYER_ADVICE, points, "against the cold")
        return Verdict(pack.WARMTH, NEVER, "for colder days")
    if "for_sun" in piece.traits:
        if day.climate.is_sunny and day.occasion in (Occasion.CASUAL, Occasion.WORK):
            return Verdict(pack.WARMTH, 12 if day.climate.band >= Band.MILD else -6, "for the sun")
        return Verdict(pack.WARMTH, NEVER, "for sunny days outdoors")
    if "needs_collar" in piece.traits:
        if day.rank >= BUSINESS_RANK:
            return Verdict(
                occasion.ACCESSORIES,
                60 if day.occasion == Occasion.FORMAL else 20,
                "finishes the shirt",
            )
        return Verdict(occasion.FORMALITY, NEVER, "dressier than {occasion} needs", day.wording)
    return Verdict(occasion.ACCESSORIES, 6, "a finishing touch")
