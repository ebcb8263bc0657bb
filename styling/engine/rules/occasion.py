"""How well pieces suit the occasion and each other."""

from styling.engine.day import Day
from styling.engine.packs import color
from styling.engine.packs import occasion as pack
from styling.engine.pieces import FORMALITY_RANKS, MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.engine.rules.color import is_bold, is_dark
from styling.engine.verdict import LAST_RESORT, MISFIT, NEVER, Verdict
from wardrobe.vocabulary.terms import BasicColor, Formality, Neckline, Occasion, Sleeve, Slot, Style

BUSINESS_RANK = FORMALITY_RANKS[Formality.BUSINESS]
_SMART_RANK = FORMALITY_RANKS[Formality.SMART_CASUAL]

# By steps from the occasion's formality. Too relaxed costs more than too dressed up.
_FORMALITY_POINTS = {-4: -50, -3: -40, -2: -24, -1: -7, 0: 0, 1: -3, 2: MISFIT, 3: -34, 4: -46}
_NEAR_MESSAGES = {-1: "on the relaxed side for {occasion}", 1: "on the smart side for {occasion}"}
_MATCH_MESSAGES = {
    Occasion.WORK: "as polished as your working day asks",
    Occasion.CASUAL: "easy-going, like the day",
    Occasion.DINNER: "dressed up just enough for dinner",
    Occasion.GYM: "made for moving",
    Occasion.FORMAL: "as formal as the occasion",
}
_GAP_POINTS = (0, 0, -10, -24, -36)
_SUITED_STYLES = {
    Occasion.WORK: {Style.CLASSIC, Style.MINIMAL},
    Occasion.CASUAL: {Style.RELAXED, Style.STREET, Style.BOHEMIAN},
    Occasion.DINNER: {Style.ELEGANT, Style.ROMANTIC, Style.CLASSIC},
    Occasion.GYM: {Style.SPORTY},
    Occasion.FORMAL: {Style.ELEGANT, Style.CLASSIC},
}
_NEVER_BELONG = {
    Occasion.WORK: ("sports bra", "gym shorts"),
    Occasion.CASUAL: ("sports bra",),
    Occasion.DINNER: ("sports bra", "gym shorts", "joggers"),
    Occasion.GYM: (
        *("jeans", "chinos", "dress trousers", "blouse", "dress shirt", "evening dress"),
        *("heels", "dress shoes", "loafers", "flats", "boots", "sandals"),
        *("blazer", "suit jacket", "wool coat", "trench coat", "tie"),
    ),
    Occasion.FORMAL: (
        *("t-shirt", "hoodie", "sweatshirt", "jeans", "shorts", "joggers", "leggings"),
        *("trainers", "denim jacket", "gilet", "windbreaker", "cap", "backpack"),
        *("running shoes", "rain boots", "gym shorts", "gym leggings", "sports top", "sports bra"),
    ),
}
_MOURNING = frozenset({"funeral", "memorial", "wake", "cremation", "burial"})
_SPORTS_KIT_DISLIKES = {Style.CLASSIC, Style.ELEGANT, Style.ROMANTIC}


def bar_out_of_place(piece: Piece, day: Day) -> Verdict | None:
    """A tag that the person gave overrules this."""
    if piece.has_own_tags:
        return None
    if "bed_or_beach" in piece.traits:
        return Verdict(pack.FORMALITY, 0, "for home or the beach, unless you tag it otherwise")
    is_rugged = "rugged" in piece.traits and piece.formality == Formality.SMART_CASUAL
    is_too_rugged = is_rugged and day.occasion == Occasion.FORMAL
    if piece.kind.name in _NEVER_BELONG[day.occasion] or is_too_rugged:
        return Verdict(pack.FORMALITY, 0, "out of place for {occasion}", day.wording)
    if "gown" in piece.traits and day.rank < BUSINESS_RANK:
        return Verdict(pack.FORMALITY, 0, "grander than {occasion} calls for", day.wording)
    return None


def score_formality(piece: Piece, slot: Slot, day: Day) -> Verdict:
    if (rank := piece.rank) is None:
        return Verdict(pack.FORMALITY, 0, "at home anywhere, {occasion} included", day.wording)
    steps = rank - day.rank
    # Tailoring is what a formal occasion asks of separates.
    if steps == -1 and rank == BUSINESS_RANK and slot != Slot.ONE_PIECE:
        return Verdict(pack.FORMALITY, -2, "smart enough for {occasion}", day.wording)
    points = _FORMALITY_POINTS[steps]
    # At a ceremony, rotation is no reason to dress down.
    if steps == -1 and day.occasion == Occasion.FORMAL:
        points = LAST_RESORT
    if steps == 0:
        message = _MATCH_MESSAGES[day.occasion]
    elif steps > 0:
        message = _NEAR_MESSAGES.get(steps, "dressier than {occasion} needs")
    else:
        message = _NEAR_MESSAGES.get(steps, "more relaxed than {occasion} asks")
    if steps == 1 and day.rank == 0:
        message = "easy to move in"
    # A coat comes off at the door, so its warmth matters more.
    return Verdict(
        pack.FORMALITY, points // 2 if slot == Slot.COAT else points, message, day.wording
    )


def score_style(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    # Only its owner's tag lets such a piece get this far, and anything that belongs beats it.
    if piece.kind.name in _NEVER_BELONG[day.occasion]:
        return Verdict(pack.FORMALITY, MISFIT, "an unusual choice for {occasion}", day.wording)
    if day.purpose.reading.comfort and "soft" in piece.traits:
        return Verdict(pack.READING, 5, "comfortable for a day like this")
    if piece.kind.name == "sports bra":
        return Verdict(pack.FORMALITY, -12, "usually worn under a top")
    if slot == Slot.LOWER and piece.style == Style.SPORTY and day.occasion != Occasion.GYM:
        if day.occasion == Occasion.CASUAL and day.rank >= _SMART_RANK:
            return Verdict(pack.FORMALITY, MISFIT, "too sporty for a smart day off")
        return Verdict(pack.FORMALITY, -2)
    return Verdict(pack.FORMALITY, 1) if piece.style in _SUITED_STYLES[day.occasion] else None


def score_custom(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """Dark colours at a funeral, and no white dress at someone's wedding."""
    if day.occasion != Occasion.FORMAL or piece.color is None or "metal" in piece.traits:
        return None
    is_white = piece.color.basic == BasicColor.WHITE
    if "wedding" in day.phrase_words and is_white and slot == Slot.ONE_PIECE:
        return Verdict(pack.FORMALITY, 2 * MISFIT, "white is usually left to the couple")
    if day.phrase_words.isdisjoint(_MOURNING):
        return None
    if piece.kind.name == "evening dress":
        return Verdict(pack.FORMALITY, MISFIT, "more festive than is the custom")
    is_dark_neutral = is_dark(piece.color) and piece.color.neutral
    if (is_dark_neutral or (is_white and slot == Slot.UPPER)) and not is_bold(piece):
        return Verdict(pack.FORMALITY, 4, "plain and quiet, as is the custom")
    if slot == Slot.COAT:
        return Verdict(pack.FORMALITY, -4, "lighter than is the custom")
    is_muted = piece.color.neutral or is_dark(piece.color)
    return Verdict(
        pack.FORMALITY, MISFIT if is_muted else 2 * MISFIT, "brighter than is the custom"
    )


def score_formality_gap(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    rank, other_rank = first.rank, second.rank
    if rank is None or other_rank is None or not (points := _GAP_POINTS[abs(rank - other_rank)]):
        return None
    is_outdoors_only = Slot.COAT in (slot, other)
    return Verdict(
        pack.FORMALITY, points // 4 if is_outdoors_only else points, "far apart in formality"
    )


def score_mismatch(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """Pairs that are close in formality and still look odd."""
    if (first.kind.name, second.kind.name) == ("evening dress", "dress shoes"):
        return Verdict(pack.FORMALITY, -6, "lace-ups weigh an evening dress down")
    if slot == Slot.LOWER:
        lower, partner, partner_slot = first, second, other
    elif other == Slot.LOWER:
        lower, partner, partner_slot = second, first, slot
    else:
        return None
    if "leisure" not in lower.traits or partner_slot == Slot.ACCESSORY:
        return None
    if lower.style == Style.SPORTY and partner.style in _SPORTS_KIT_DISLIKES:
        is_soft_or_coat = partner.kind.slot in (Slot.COAT, Slot.MID_LAYER)
        return Verdict(pack.FORMALITY, -6 if is_soft_or_coat else MISFIT, "sporty beside smart")
    if "bare" in lower.traits and (partner.warmth >= 3 or "polished" in partner.traits):
        return Verdict(pack.FORMALITY, MISFIT, "an odd match in weight")
    return None


def score_link(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    for piece, neighbour, taken in ((first, second, other), (second, first, slot)):
        if (partner := day.find_partner(piece)) is None:
            continue
        if partner.id == neighbour.id:
            return Verdict(pack.PINS, 6, "linked, so they are worn together")
        wanted = partner.kind.slot
        if wanted == taken or (taken == Slot.ONE_PIECE and wanted in MAIN_SLOTS):
            return Verdict(pack.PINS, 2 * MISFIT, "this splits a linked set")
    return None


def score_companion(
    first: Piece, slot: Slot, second: Piece, other: Slot, day: Day
) -> Verdict | None:
    """A tie needs a shirt, and a belt needs loops and shoes to match."""
    if other != Slot.ACCESSORY:
        return None
    if "needs_collar" in second.traits and slot in TORSO_SLOTS:
        is_shirt = first.neckline == Neckline.COLLAR and first.sleeve != Sleeve.SHORT
        if not is_shirt or slot == Slot.ONE_PIECE:
            return Verdict(pack.ACCESSORIES, NEVER, "there is no shirt collar for it")
    if "needs_loops" in second.traits and slot == Slot.SHOES:
        leathers = {piece.color.basic for piece in (first, second) if piece.color}
        if leathers == {BasicColor.BLACK, BasicColor.BROWN}:
            return Verdict(color.HARMONY, -12, "black and brown leather, which rarely pair")
    if "needs_loops" in second.traits and slot in (Slot.LOWER, Slot.ONE_PIECE):
        if "belt_loops" in first.traits:
            return None
        # A belt over a dress is for those who asked to draw the eye to the waist.
        points = -7 if slot == Slot.ONE_PIECE and day.rank < BUSINESS_RANK else NEVER
        return Verdict(pack.ACCESSORIES, points, "there are no loops for it")
    return None
