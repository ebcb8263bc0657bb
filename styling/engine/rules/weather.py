"""How well a piece suits the temperature and the rain, and which layers the day calls for."""

from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Band, Day
from styling.engine.packs import occasion
from styling.engine.packs import weather as pack
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.occasion import BUSINESS_RANK, SMART_RANK
from styling.engine.verdict import AVOIDED, LAST_RESORT, MISFIT, NEVER, OUT_OF_SEASON, Verdict
from wardrobe.vocabulary.terms import MAX_WARMTH, Hem, Occasion, Season, Setting, Slot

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
_STEPS_TO_A_MISFIT = 2
_HEAVY = 3
_SWEATER_IN_LATE_SPRING = (_HEAVY, Band.WARM, Season.SPRING)
_SHORT_HEMS = (Hem.MINI, Hem.ABOVE_KNEE)
_SHORT_HEM_POINTS = {Band.FREEZING: 2 * MISFIT, Band.COLD: MISFIT, Band.COOL: -6}


def bar_bare_in_the_cold(piece: Piece, day: Day) -> Verdict | None:
    is_cold = day.climate.band <= Band.COLD or day.climate.is_snowy
    is_excused = day.occasion == Occasion.GYM or piece.id in day.code.asked_ids
    if is_cold and "bare" in piece.traits and not is_excused:
        return Verdict(pack.WARMTH, 0, "out.bare", day.wording)
    return None


def bar_umbrella_in_a_gale(piece: Piece, day: Day) -> Verdict | None:
    if piece.kind.name == "umbrella" and day.climate.is_blowing:
        return Verdict(pack.WIND, 0, "out.gale")
    return None


def doubt_cloth(piece: Piece, day: Day) -> Verdict | None:
    """Linen is for heat, and velvet, tweed and corduroy are not."""
    climate = day.climate
    if climate.season == Season.SUMMER and "heavy" in piece.traits:
        return Verdict(pack.WARMTH, AVOIDED, "out.heavy")
    if climate.band > Band.COOL or (day.setting == Setting.WATER and "swim" in piece.traits):
        return None
    if "summery" in piece.traits:
        return Verdict(pack.WARMTH, AVOIDED, "out.summery")
    if "bare" in piece.traits and day.occasion != Occasion.GYM:
        return Verdict(pack.WARMTH, OUT_OF_SEASON, "out.bare", day.wording)
    return None


def find_ideal_warmth(slot: Slot, day: Day) -> tuple[int, int] | None:
    if day.occasion == Occasion.GYM and day.setting == Setting.INDOORS and slot in _AT_THE_GYM:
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
    if slot == Slot.COAT and warmth == MAX_WARMTH - 1 < ideal[0] and day.rank >= SMART_RANK:
        # Over tailoring, a wool coat is worth being a little less warm.
        return Verdict(pack.WARMTH, -2)
    if warmth < ideal[0]:
        return Verdict(pack.WARMTH, costs[ideal[0] - warmth], "warmth.light", day.wording)
    if warmth > ideal[1]:
        # A layer can make up for a light piece, but nothing cools a heavy one.
        steps = warmth - ideal[1] + (band >= Band.WARM and warmth >= _HEAVY)
        # A parka is for real cold, so a light coat beats it on a merely cool day.
        if warmth == MAX_WARMTH and day.climate.low_f >= LIGHT_OUTERWEAR_FROM_F:
            steps = max(steps, _STEPS_TO_A_MISFIT)
        is_bearable = slot != Slot.COAT and (warmth, band, season) == _SWEATER_IN_LATE_SPRING
        points = max(costs[steps], LAST_RESORT) if is_bearable else costs[steps]
        return Verdict(pack.WARMTH, points, "warmth.warm")
    if band == Band.MILD and "summery" in piece.traits:
        return Verdict(pack.WARMTH, -4, "warmth.light", day.wording)
    if band <= Band.COLD and warmth >= _HEAVY:
        return Verdict(pack.WARMTH, 1, "warmth.enough", day.wording)
    if band == Band.HOT and warmth <= 1:
        return Verdict(pack.WARMTH, 1, "warmth.airy")
    return None


def score_legs(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Large enough that rotation brings neither a mini skirt to snow nor jeans to a heatwave."""
    if slot not in (Slot.LOWER, Slot.ONE_PIECE):
        return None
    if piece.hem in _SHORT_HEMS and (
        day.occasion != Occasion.GYM or day.setting != Setting.INDOORS
    ):
        if points := _SHORT_HEM_POINTS.get(day.climate.band):
            return Verdict(pack.WARMTH, points, "warmth.short", day.wording)
        return None
    is_off_duty = day.occasion in (Occasion.CASUAL, Occasion.GYM)
    if is_off_duty and day.climate.is_sweltering and piece.hem == Hem.FULL and piece.warmth > 1:
        return Verdict(pack.WARMTH, MISFIT, "warmth.cloth")
    return None


def score_rain(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    climate = day.climate
    if not climate.is_wet:
        if "for_rain" in piece.traits and not (climate.is_snowy and slot == Slot.SHOES):
            return Verdict(pack.RAIN, -12, "rain.dry_day")
        return Verdict(pack.RAIN, -4) if piece.kind.name == "raincoat" else None
    if slot == Slot.ACCESSORY and "for_rain" in piece.traits:
        return Verdict(pack.RAIN, -12 if climate.is_snowy else 12, "rain.umbrella")
    if "suede" in piece.traits:
        return Verdict(pack.RAIN, AVOIDED, "rain.suede")
    if slot == Slot.SHOES and "bare" in piece.traits:
        return Verdict(pack.RAIN, 2 * MISFIT, "rain.open")
    if "trailing" in piece.traits and "grand" not in piece.traits:
        return Verdict(pack.RAIN, -12, "rain.trailing")
    if slot == Slot.LOWER and "white" in piece.traits:
        return Verdict(pack.RAIN, -8, "rain.white")
    if not piece.waterproof or slot not in (Slot.COAT, Slot.SHOES) or not climate.wants_raincoat:
        return None
    # A raincoat wins the day unless it is cold, when a dry coat matters less than a warm one.
    is_raincoat = slot == Slot.COAT and piece.warmth <= _HEAVY
    points = 30 if is_raincoat and climate.low_band > Band.COLD else 6 if climate.is_snowy else 12
    return Verdict(pack.RAIN, points, "rain.waterproof")


def score_snow(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    is_underfoot = day.climate.is_snowy and slot == Slot.SHOES and day.occasion != Occasion.GYM
    if is_underfoot and piece.warmth >= _HEAVY:
        return Verdict(pack.WARMTH, 12, "warmth.snow")
    return None


# When a layer earns its place. One is worn only if its points are above zero.

# Points for a mid layer in each band, over a top of warmth 0, 1, 2, and 3 or more.
_MID_LAYER_POINTS = {
    Band.FREEZING: (30, 30, 30, 6),
    Band.COLD: (30, 30, 18, -10),
    Band.COOL: (18, 14, -4, -30),
    Band.MILD: (8, -4, -16, -30),
}
_UNWANTED = -30
_COLD_INDOORS_POINTS = 16
_OPEN_SHIRT_POINTS = 14
_OVER_A_DRESS_COST = 8
_SMART_OCCASIONS = (Occasion.WORK, Occasion.DINNER, Occasion.FORMAL)


def score_indoor_shoes(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """At home, shoes are worn only if something calls for them."""
    if not day.climate.is_home:
        return None
    if piece.kind.name == "slippers" and day.climate.feel <= Band.MILD:
        return Verdict(pack.WARMTH, 24, "accessory.slippers")
    return Verdict(occasion.SITUATIONS, 2 * MISFIT, "out.home")


def score_outer_layer(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    climate = day.climate
    if slot == Slot.COAT:
        if climate.needs_outerwear:
            return Verdict(pack.OUTERWEAR, 2, "layer.coat")
        return Verdict(pack.OUTERWEAR, -10, "layer.unneeded")
    if slot != Slot.JACKET:
        return None
    if climate.band == Band.HOT:
        return Verdict(pack.WARMTH, MISFIT, "layer.heat")
    if day.occasion in _SMART_OCCASIONS and day.rank >= BUSINESS_RANK:
        return Verdict(occasion.FORMALITY, 14, "occasion.tailoring")
    is_the_only_layer = climate.low_band == Band.MILD and not climate.needs_outerwear
    is_the_only_layer = is_the_only_layer and "heavy" not in piece.traits
    if day.occasion in _SMART_OCCASIONS and is_the_only_layer:
        return Verdict(pack.LAYER_ADVICE, 2, "layer.light")
    return Verdict(occasion.FORMALITY, -8, "layer.unneeded")


def can_go_over(*, layer: Piece, piece: Piece) -> bool:
    """Whether a mid layer sits well over a top or a dress."""
    if layer.kind.name == "waistcoat":
        return "shirt" in piece.traits
    if "worn_open" in layer.traits:
        return piece.kind.name in ("t-shirt", "tank top", "long-sleeve top", "thermal top")
    if piece.kind.slot == Slot.ONE_PIECE and "worn_alone" in layer.traits:
        return not piece.traits & {"grand", "business", "heavy", "traditional", "sweater_knit"}
    return piece.kind.slot != Slot.MID_LAYER


def score_layer_over(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if slot not in TORSO_SLOTS:
        return None
    if other == Slot.JACKET:
        return _score_jacket_over(first, slot, day)
    if not can_go_over(layer=second, piece=first):
        return Verdict(pack.WARMTH, NEVER, "pair.ill_sitting")
    if second.kind.name in ("waistcoat", "cover-up"):
        return Verdict(pack.WARMTH, -4)
    by_warmth = _MID_LAYER_POINTS.get(day.climate.low_band)
    points = by_warmth[min(first.warmth, len(by_warmth) - 1)] if by_warmth else _UNWANTED
    if first.traits & {"grand", "party"}:
        return Verdict(occasion.REQUIRED, -12, "pair.dress_alone")
    is_chilly_inside = day.request.profile.cold_indoors and day.occasion != Occasion.GYM
    if is_chilly_inside and first.warmth <= 2 and points < _COLD_INDOORS_POINTS:
        return Verdict(pack.WARMTH, _COLD_INDOORS_POINTS, "layer.indoors")
    if "worn_open" in second.traits and points > 0:
        # It is the lesser layer, so a sweater comes first in real cold.
        return Verdict(pack.WARMTH, min(points, _OPEN_SHIRT_POINTS), "layer.open")
    if slot == Slot.ONE_PIECE and "worn_alone" in second.traits:
        points -= _OVER_A_DRESS_COST
    return Verdict(pack.WARMTH, points, "layer.warmth" if points > 0 else "layer.surplus")


def _score_jacket_over(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.kind.slot == Slot.MID_LAYER and piece.rank is not None and piece.rank < 2:
        return Verdict(occasion.FORMALITY, MISFIT, "pair.bulky")
    if slot == Slot.ONE_PIECE and (day.occasion != Occasion.WORK or "traditional" in piece.traits):
        return Verdict(occasion.REQUIRED, LAST_RESORT - 4, "pair.dress_alone")
    if piece.warmth > 2 and day.climate.low_band >= Band.COOL:
        return Verdict(pack.WARMTH, -6, "layer.surplus")
    if piece.warmth <= 1 and day.climate.low_band <= Band.COLD:
        return Verdict(pack.WARMTH, 14, "layer.warmth")
    return None


def score_layer_stack(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    if slot == Slot.MID_LAYER and other == Slot.JACKET:
        if first.kind.name == "waistcoat":
            return None
        is_fine_knit = "worn_alone" in first.traits and first.rank != 1
        points = -10 if is_fine_knit and day.climate.low_band == Band.FREEZING else -34
        return Verdict(pack.WARMTH, points, "pair.too_much")
    is_tailored = slot == Slot.JACKET or "with_jacket" in first.traits
    if is_tailored and other == Slot.COAT and "cropped" in second.traits:
        return Verdict(occasion.FORMALITY, MISFIT, "pair.two_jackets")
    return None
