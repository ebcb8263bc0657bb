"""How well pieces suit the situation and each other."""

from styling.engine.day import Band, Day
from styling.engine.packs import occasion as pack
from styling.engine.pieces import FORMALITY_RANKS, LAYER_SLOTS, MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.engine.rules.history import RECENT_DAYS
from styling.engine.verdict import (
    AVOIDED,
    FOR_THE_CODE,
    FORBIDDEN_BY_CODE,
    LAST_RESORT,
    MARGIN,
    MISFIT,
    NEVER,
    OUT_OF_RANGE,
    Verdict,
)
from wardrobe.vocabulary.terms import Formality, Occasion, Slot, Style

BUSINESS_RANK = FORMALITY_RANKS[Formality.BUSINESS]
SMART_RANK = FORMALITY_RANKS[Formality.SMART_CASUAL]
# More than the margin, so that freshness cannot undo it.
PREFERRED = MARGIN + 2

# By steps from the day's formality. Too relaxed costs more than too dressed up.
_FORMALITY_POINTS = {-4: -50, -3: -40, -2: -24, -1: -7, 0: 0, 1: -3, 2: MISFIT, 3: -34, 4: -46}
_GAP_POINTS = (0, 0, -10, -24, -36)
_SUITED_STYLES = {
    Occasion.WORK: {Style.CLASSIC, Style.MINIMAL},
    Occasion.CASUAL: {Style.RELAXED, Style.STREET, Style.BOHEMIAN},
    Occasion.DINNER: {Style.ELEGANT, Style.ROMANTIC, Style.CLASSIC},
    Occasion.GYM: {Style.SPORTY},
    Occasion.FORMAL: {Style.ELEGANT, Style.CLASSIC},
}
_SPORTS_KIT_DISLIKES = {Style.CLASSIC, Style.ELEGANT, Style.ROMANTIC}
_ANY_FORMALITY = frozenset({"coat", "for_cold", "for_sun", "swim"})


def bar_refused(piece: Piece, day: Day) -> Verdict | None:
    if piece.id in day.code.refused_ids or day.code.refused.fits(piece.traits):
        return Verdict(pack.WISHES, 0, "wish.refused")
    return None


def doubt_out_of_place(piece: Piece, day: Day) -> Verdict | None:
    """Specialist kit away from its purpose, and what the situation never takes."""
    if day.code.kit.fits(piece.traits):
        message = "out.worn_out" if "worn_out" in piece.traits else "out.kit"
        return Verdict(pack.SITUATIONS, FORBIDDEN_BY_CODE, message, day.wording)
    if day.code.never.fits(piece.traits):
        return Verdict(pack.SITUATIONS, FORBIDDEN_BY_CODE, "out.out_of_place", day.wording)
    return None


def bar_out_of_place(piece: Piece, day: Day) -> Verdict | None:
    """It is only a doubt about what the person asked for, always wears, or tagged for the day."""
    if (verdict := doubt_out_of_place(piece, day)) is None:
        return None
    is_theirs = piece.id in day.code.asked_ids or (piece.has_own_tags and day.code.goes_by_tags)
    if is_theirs or (piece.always_worn and "swim" not in piece.traits):
        return None
    # A ski jacket is still a coat to someone who has no other.
    is_shelter = piece.kind.name == "ski jacket" and day.climate.is_frosty
    return None if is_shelter and not day.code.never.fits(piece.traits) else verdict


def bar_at_home(piece: Piece, day: Day) -> Verdict | None:
    if not day.climate.is_home or piece.always_worn or piece.id in day.code.asked_ids:
        return None
    is_for_outside = piece.traits & {"coat", "carried", "for_cold", "for_sun", "for_rain", "belt"}
    return Verdict(pack.SITUATIONS, 0, "out.home") if is_for_outside else None


def bar_half_a_set(piece: Piece, day: Day) -> Verdict | None:
    if "inseparable" in piece.traits and piece.id in day.mates and not day.find_partner(piece):
        return Verdict(pack.PINS, 0, "out.half")
    return None


def doubt_avoided(piece: Piece, day: Day) -> Verdict | None:
    if day.code.disliked.fits(piece.traits):
        return Verdict(pack.WISHES, AVOIDED, "wish.disliked")
    if day.code.avoids.fits(piece.traits):
        return Verdict(pack.SITUATIONS, AVOIDED, "out.avoided", day.wording)
    return None


def doubt_formality(piece: Piece, day: Day) -> Verdict | None:
    """On a plain day a piece's tags say whether it belongs. Otherwise its formality does."""
    if (rank := piece.rank) is None or piece.has_own_tags or piece.always_worn:
        return None
    code = day.code
    if (code.goes_by_tags and day.occasion in piece.tags) or piece.traits & _ANY_FORMALITY:
        return None
    if code.allows.fits(piece.traits):
        return None
    if rank < code.least:
        return Verdict(pack.FORMALITY, OUT_OF_RANGE, "out.too_relaxed", day.wording)
    if rank > code.most:
        return Verdict(pack.FORMALITY, OUT_OF_RANGE, "out.too_dressy", day.wording)
    return None


def score_formality(piece: Piece, slot: Slot, day: Day) -> Verdict:
    if (rank := piece.rank) is None:
        return Verdict(pack.FORMALITY, 0, "occasion.versatile", day.wording)
    steps = rank - day.rank
    # Tailoring is what a formal occasion asks of separates.
    if steps == -1 and rank == BUSINESS_RANK and slot != Slot.ONE_PIECE:
        return Verdict(pack.FORMALITY, -2, "occasion.smart_enough", day.wording)
    if steps == -2 and rank == SMART_RANK and {"one_piece", "occasion_wear"} <= piece.traits:
        return Verdict(pack.FORMALITY, -7, "occasion.relaxed_side", day.wording)
    points = _FORMALITY_POINTS[steps]
    if steps == 0:
        message = f"occasion.{day.occasion.value}"
    elif steps == 1:
        message = "occasion.easy" if day.rank == 0 else "occasion.smart_side"
    elif steps == -1:
        message = "occasion.relaxed_side"
    else:
        message = "out.too_dressy" if steps > 0 else "out.too_relaxed"
    # A coat comes off at the door, so its warmth matters more.
    return Verdict(
        pack.FORMALITY, points // 2 if slot == Slot.COAT else points, message, day.wording
    )


def score_preferred(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Being the right sort is no reason to add a sweater."""
    points = 2 if slot == Slot.MID_LAYER and "beachwear" not in piece.traits else PREFERRED
    if day.code.liked.fits(piece.traits):
        return Verdict(pack.WISHES, points, "wish.liked")
    if day.code.prefers.fits(piece.traits):
        return Verdict(pack.SITUATIONS, points, "occasion.preferred", day.wording)
    return None


def score_style(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if "inseparable" in piece.traits and slot == Slot.LOWER and day.rank < BUSINESS_RANK:
        return Verdict(pack.PINS, LAST_RESORT, "occasion.whole_suit", day.wording)
    is_for_mourning = (
        piece.kind.name == "tie" and "black" in piece.traits and not day.code.is_sombre
    )
    if is_for_mourning or (piece.traits & {"slogan", "loud"} and slot in MAIN_SLOTS):
        return Verdict(pack.FORMALITY, -4)
    if slot == Slot.LOWER and piece.style == Style.SPORTY and day.rank > 0:
        return Verdict(pack.FORMALITY, -4)
    return Verdict(pack.FORMALITY, 1) if piece.style in _SUITED_STYLES[day.occasion] else None


def score_dress_first(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Among the dresses that suit the day, so a grand one gains nothing by being grand."""
    is_smart_dinner = day.occasion == Occasion.DINNER and day.rank >= SMART_RANK
    if slot != Slot.ONE_PIECE or not (is_smart_dinner or day.occasion == Occasion.FORMAL):
        return None
    if day.count_days_unworn(piece) < RECENT_DAYS:
        return None
    return Verdict(pack.DRESS_FIRST, PREFERRED // 2, "occasion.dress_first", day.wording)


def score_same_place(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """Only the person's own outfit can come to this, and it is kept as it is."""
    is_second_top = other == Slot.MID_LAYER and Slot.MID_LAYER not in second.slots
    is_taken = slot == other or (slot == Slot.LOWER and other == Slot.ONE_PIECE)
    if is_taken or (is_second_top and slot in TORSO_SLOTS):
        return Verdict(pack.REQUIRED, MISFIT, "pair.same_place")
    return None


def score_formality_gap(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    rank, other_rank = first.rank, second.rank
    if rank is None or other_rank is None or not (points := _GAP_POINTS[abs(rank - other_rank)]):
        return None
    is_carried = Slot.COAT in (slot, other) or other == Slot.ACCESSORY
    return Verdict(pack.FORMALITY, points // 4 if is_carried else points, "pair.far_apart")


def score_mismatch(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """Pairs that are close in formality and still look odd."""
    if second.kind.name in ("dress shoes", "loafers") and "grand" in first.traits:
        return Verdict(pack.FORMALITY, -6, "pair.lace_ups")
    if other == Slot.SHOES and "pale" in first.traits and "black" in second.traits:
        return Verdict(pack.FORMALITY, -3)
    if slot == Slot.LOWER:
        lower, partner = first, second
    elif other == Slot.LOWER:
        lower, partner = second, first
    else:
        return None
    if not lower.traits & {"leisure", "athletic"}:
        return None
    if lower.style == Style.SPORTY and partner.style in _SPORTS_KIT_DISLIKES:
        is_soft_or_coat = partner.kind.slot in (Slot.COAT, Slot.MID_LAYER)
        return Verdict(pack.FORMALITY, -6 if is_soft_or_coat else MISFIT, "pair.sporty")
    if "bare" in lower.traits and partner.traits & {"heavy", "polished"} and day.rank > 0:
        return Verdict(pack.FORMALITY, MISFIT, "pair.odd_weight")
    return None


def score_under_suit(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """The jacket comes later, so the trousers answer for it when the top is chosen."""
    if slot != Slot.UPPER or other != Slot.LOWER or "suit" not in second.traits:
        return None
    if first.traits & {"casual", "thick", "traditional", "polo"}:
        return Verdict(pack.FORMALITY, MISFIT, "pair.under_suit")
    return None


def score_set(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    if first.id not in day.mates and second.id not in day.mates and other != Slot.JACKET:
        return None
    if day.are_mates(first, second):
        if other not in LAYER_SLOTS or slot not in MAIN_SLOTS:
            return Verdict(pack.PINS, 6, "pair.set")
        is_whole = "inseparable" in first.traits or (
            other == Slot.JACKET and (day.code.wants_suit or _is_held_set(first, day))
        )
        return Verdict(pack.PINS, FOR_THE_CODE if is_whole else 2, "pair.set")
    if slot == Slot.ACCESSORY and any(
        "two_piece" in e.traits and e.id in day.mates for e in (first, second)
    ):
        is_swimwear = all(e.traits & {"swim_top", "swim_bottom"} for e in (first, second))
        return Verdict(pack.PINS, NEVER, "pair.split") if is_swimwear else None
    if other == Slot.JACKET and slot in (Slot.LOWER, Slot.ONE_PIECE):
        return _score_other_jacket(first, second, day)
    for piece, taken in ((first, other), (second, slot)):
        if (partner := day.find_partner(piece)) and partner.kind.slot == taken != Slot.ACCESSORY:
            return Verdict(pack.PINS, 2 * MISFIT, "pair.split")
    return None


def _is_held_set(piece: Piece, day: Day) -> bool:
    """One that was linked by hand is whole when it is pinned, and always unless it is a suit."""
    return piece.id in day.request.pinned_ids or "suit" not in piece.traits


def _score_other_jacket(lower: Piece, jacket: Piece, day: Day) -> Verdict | None:
    if lower.traits & {"with_jacket", "inseparable"} and (
        "with_jacket" in lower.traits or lower.id in day.mates
    ):
        return Verdict(pack.PINS, NEVER, "pair.split")
    if "suit" in lower.traits and "suit" in jacket.traits:
        return Verdict(pack.PINS, NEVER, "pair.two_suits")
    if jacket.id not in day.mates:
        return None
    if (
        jacket.traits & {"inseparable", "linked"}
        or day.code.wants_suit
        or day.rank >= BUSINESS_RANK
    ):
        return Verdict(pack.PINS, NEVER, "pair.split")
    return Verdict(pack.PINS, LAST_RESORT, "pair.orphan")


def score_whole_suit(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Trousers whose jacket is away are no suit."""
    is_half = slot == Slot.LOWER and "suit" in piece.traits and "with_jacket" not in piece.traits
    if is_half and day.code.wants_suit and not day.find_partner(piece):
        return Verdict(pack.PINS, OUT_OF_RANGE)
    if "with_jacket" in piece.traits and (day.rank < BUSINESS_RANK or day.climate.band == Band.HOT):
        return Verdict(pack.PINS, LAST_RESORT, "occasion.whole_suit", day.wording)
    return None
