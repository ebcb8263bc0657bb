"""Describes the piece that would close a gap."""

from styling.engine.climate import Band
from styling.engine.day import Day
from styling.engine.language import join_words
from styling.engine.packs import shopping as pack
from styling.engine.request import Wish
from styling.engine.result import Gap, Purchase
from styling.engine.verdict import Quoted, Verdict
from wardrobe.vocabulary.terms import Occasion, Slot
from wardrobe.vocabulary.words import fold

GAPS_BY_SLOT = {
    Slot.UPPER: Gap.TOP,
    Slot.LOWER: Gap.BOTTOM,
    Slot.SHOES: Gap.SHOES,
    Slot.JACKET: Gap.OUTERWEAR,
    Slot.COAT: Gap.OUTERWEAR,
}
MOST_STORES = 2
_PIECES = {
    Occasion.WORK: ("A smart shirt", "Smart trousers", "Smart loafers", "A smart trench coat"),
    Occasion.CASUAL: ("A casual top", "Casual trousers", "Casual trainers", "A casual jacket"),
    Occasion.DINNER: ("A smart shirt", "Smart trousers", "Smart shoes", "A smart light coat"),
    Occasion.GYM: (
        *("An athletic top", "Athletic joggers", "Athletic trainers"),
        "An athletic windbreaker",
    ),
    Occasion.FORMAL: ("A formal shirt", "Formal trousers", "Formal shoes", "A formal light coat"),
}
_COLUMNS = {Slot.UPPER: 0, Slot.LOWER: 1, Slot.SHOES: 2, Slot.COAT: 3}


def describe_purchase(slot: Slot, day: Day) -> Verdict:
    stores = join_words(day.request.favorite_stores[:MOST_STORES], last="or")
    return word_purchase(slot, day, color=_choose_color(slot, day), stores=stores)


def specify_purchase(slot: Slot, day: Day) -> Purchase | None:
    """None if staff have taken its kind out of the vocabulary."""
    vocabulary = day.request.vocabulary
    if (kind := vocabulary.spot_kind(_name_piece(slot, day))) is None:
        return None
    color = vocabulary.infer_color(_choose_color(slot, day))
    return Purchase(kind=kind, color=color, gap=GAPS_BY_SLOT[slot])


def word_purchase(slot: Slot, day: Day, *, color: str, stores: str) -> Verdict:
    message = "{piece} in {color} would close this gap"
    return Verdict(
        pack.SUITED if slot == Slot.COAT else pack.SUGGESTING,
        0,
        f"{message}. You might look at {{stores}}" if stores else message,
        {
            "piece": _name_piece(slot, day),
            "color": color or "a colour that you like",
            "stores": Quoted(stores),
        },
    )


def find_wish(slot: Slot, day: Day) -> Wish | None:
    gap, vocabulary = GAPS_BY_SLOT[slot], day.request.vocabulary
    for wish in day.request.wishlist:
        occasions = set(wish.tags) & set(Occasion)
        if occasions and day.occasion not in occasions:
            continue
        kind = vocabulary.find_kind(wish.category) or vocabulary.spot_kind(wish.name)
        if kind and not kind.is_daywear:
            continue
        if slot in (Slot.JACKET, Slot.COAT) and kind:
            closes = kind.slot == slot
        else:
            closes = fold(wish.category) == gap or (kind is not None and kind.slot == slot)
        if closes or fold(wish.linked_gap) == gap:
            return wish
    return None


def _name_piece(slot: Slot, day: Day) -> str:
    if slot == Slot.JACKET:
        return "A formal tailored jacket"
    if slot == Slot.COAT and day.occasion != Occasion.GYM and day.climate.low_band <= Band.COLD:
        return "A casual parka" if day.occasion == Occasion.CASUAL else "A smart wool coat"
    if slot == Slot.COAT and day.occasion != Occasion.GYM and day.climate.is_wet:
        return "A casual raincoat" if day.occasion == Occasion.CASUAL else "A smart raincoat"
    is_wintry = day.climate.band <= Band.COLD or day.climate.is_snowy
    if slot == Slot.SHOES and is_wintry and day.occasion not in (Occasion.GYM, Occasion.FORMAL):
        return "Warm casual boots" if day.occasion == Occasion.CASUAL else "Warm smart boots"
    return _PIECES[day.occasion][_COLUMNS[slot]]


def _choose_color(slot: Slot, day: Day) -> str:
    """A top can carry the palette's best colour. Anything else goes further in a neutral."""
    palette, vocabulary = day.coloring.palette, day.request.vocabulary
    names = (*palette.best, *palette.good)
    if slot == Slot.UPPER and day.occasion == Occasion.FORMAL:
        names = tuple(sorted(names, key=lambda name: "white" not in name.split()))
    neutrals = [name for name in names if (color := vocabulary.find_color(name)) and color.neutral]
    return next(iter(names if slot == Slot.UPPER else neutrals or names), "")
