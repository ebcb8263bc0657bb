"""An item as the engine sees it: its fields, its kind's defaults, and what its own words say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from wardrobe.vocabulary.lookup import Color, Kind, Vocabulary, derive_tags
from wardrobe.vocabulary.terms import (
    MAX_WARMTH,
    Availability,
    BasicColor,
    Fit,
    Formality,
    Hem,
    ItemType,
    Neckline,
    Pattern,
    Season,
    Sleeve,
    Slot,
    split_words,
)

_Value = TypeVar("_Value")

SLEEVES = {
    Sleeve.SLEEVELESS: {
        "sleeveless",
        "strapless",
        "strappy",
        "halter",
        "slip dress",
        "tank",
        "cami",
        "camisole",
        "spaghetti strap",
        "tube top",
    },
    Sleeve.SHORT: {"short sleeve", "short sleeved"},
    Sleeve.LONG: {"long sleeve", "long sleeved"},
}
NECKLINES = {
    Neckline.LOW: {
        "strapless",
        "plunge",
        "plunging",
        "low cut",
        "deep v",
        "low neck",
        "off shoulder",
    },
    Neckline.HIGH: {"high neck", "turtleneck"},
    Neckline.V_NECK: {"v neck"},
}
HEMS = {
    Hem.MINI: {"mini", "miniskirt", "minidress", "short shorts"},
    Hem.KNEE: {"knee length"},
    Hem.MIDI: {"midi"},
    Hem.FULL: {"maxi", "floor length", "abaya"},
}
PATTERNS = {
    Pattern.STRIPED: {"striped", "stripe", "breton"},
    Pattern.CHECKED: {"checked", "check", "plaid", "tartan", "gingham"},
    Pattern.DOTTED: {"polka", "dotted", "spotted"},
    Pattern.FLORAL: {"floral"},
    Pattern.GRAPHIC: {"graphic"},
    Pattern.PATTERNED: {"print", "printed", "leopard", "paisley"},
}
FITS = {
    Fit.TAILORED: {"tailored"},
    Fit.STRUCTURED: {"structured"},
    Fit.FITTED: {"fitted", "skinny", "bodycon", "pencil"},
    Fit.RELAXED: {"relaxed"},
    Fit.FLUID: {"fluid", "flowy", "draped"},
    Fit.LOOSE: {"loose", "oversized", "baggy", "wide leg"},
}
WARMTH = {
    -1: {"linen", "lightweight", "seersucker", "light jacket", "light coat", "light cardigan"},
    1: {"thermal", "chunky", "flannel", "sweater dress", "heavy", "insulated", "shearling"},
}
TRAITS = {
    "a_line": {"a line", "pleated", "wide leg"},
    "bare": {"sandals", "open toe", "peep toe"},
    "bed_or_beach": {
        *("pyjama", "pyjamas", "pajama", "pajamas", "nightgown", "nightdress", "nightshirt"),
        *("dressing gown", "bathrobe", "slippers", "swimsuit", "swim", "bikini", "trunks"),
        *("boxer shorts", "boxers", "briefs", "knickers", "underpants", "underwear", "pjs"),
    },
    "breathable": {"breathable", "linen", "cotton", "merino", "mesh"},
    "denim": {"denim", "jeans", "jean", "chambray"},
    "for_rain": {"umbrella"},
    "gown": {"gown", "ballgown"},
    "needs_collar": {"cufflinks", "pocket square", "tie clip"},
    "rugged": {"flannel", "hawaiian", "hiking", "cargo", "ripped", "distressed", "denim"},
    "soft": {"soft", "stretch", "stretchy", "jersey", "cashmere", "knit", "elastic"},
    "suede": {"suede", "nubuck"},
    "summer_cloth": {"linen", "seersucker"},
    "synthetic": {"polyester", "nylon", "acrylic", "pvc"},
    "waisted": {"wrap", "belted", "high waisted", "high waist", "peplum"},
    "waterproof": {"waterproof", "gore tex", "water resistant", "rainproof"},
    "winter_cloth": {"wool", "woollen", "woolen", "cashmere", "tweed", "corduroy", "velvet"},
}


@dataclass(frozen=True, kw_only=True)
class Clues:
    sleeve: Sleeve | None
    neckline: Neckline | None
    hem: Hem | None
    pattern: Pattern | None
    fit: Fit | None
    warmth: int
    traits: frozenset[str]


_EVERY_CLUE = frozenset(
    phrase
    for table in (SLEEVES, NECKLINES, HEMS, PATTERNS, FITS, WARMTH, TRAITS)
    for phrases in table.values()
    for phrase in phrases
)


@lru_cache(maxsize=16384)
def read_clues(text: str) -> Clues:
    words = split_words(text)
    return _interpret(_EVERY_CLUE.intersection((*words, *map(" ".join, pairwise(words)))))


@lru_cache(maxsize=1024)
def _interpret(said: frozenset[str]) -> Clues:
    def find(table: Mapping[_Value, set[str]]) -> _Value | None:
        return next((value for value, phrases in table.items() if phrases & said), None)

    return Clues(
        sleeve=find(SLEEVES),
        neckline=find(NECKLINES),
        hem=find(HEMS),
        pattern=find(PATTERNS),
        fit=find(FITS),
        warmth=find(WARMTH) or 0,
        traits=frozenset(trait for trait, phrases in TRAITS.items() if phrases & said),
    )


MAIN_SLOTS = frozenset({Slot.UPPER, Slot.LOWER, Slot.ONE_PIECE})
TORSO_SLOTS = frozenset({Slot.UPPER, Slot.ONE_PIECE})
INDOOR_LAYER_SLOTS = (Slot.MID_LAYER, Slot.JACKET)
LAYER_SLOTS = (*INDOOR_LAYER_SLOTS, Slot.COAT)

# `versatile` has no rank, because it is at home anywhere.
FORMALITY_RANKS = {
    Formality.ATHLETIC: 0,
    Formality.CASUAL: 1,
    Formality.SMART_CASUAL: 2,
    Formality.BUSINESS: 3,
    Formality.FORMAL: 4,
}
_SHOWING: Mapping[str | None, int] = {
    Sleeve.SLEEVELESS: 3,
    Sleeve.SHORT: 2,
    Neckline.LOW: 3,
    Neckline.SCOOP: 2,
    Neckline.V_NECK: 2,
    Hem.MINI: 4,
    Hem.ABOVE_KNEE: 3,
    Hem.KNEE: 2,
    None: 1,
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Piece:
    """Make one with `build_piece`. Style, fit and the like hold the values of their terms."""

    id: str
    name: str
    type: ItemType
    kind: Kind
    color: Color | None
    color_name: str
    formality: Formality
    seasons: tuple[str, ...]
    tags: tuple[str, ...]
    has_own_seasons: bool
    has_own_tags: bool
    availability: Availability
    awaits_review: bool
    style: str | None
    pattern: str | None
    fit: str | None
    sleeve: str | None
    neckline: str | None
    hem: str | None
    warmth: int
    waterproof: bool
    traits: frozenset[str]
    always_worn: bool
    linked_id: str | None

    @property
    def rank(self) -> int | None:
        return FORMALITY_RANKS.get(self.formality)

    @property
    def slots(self) -> tuple[Slot, ...]:
        """Where it can be worn: a sweater goes over a top or instead of one."""
        if "worn_alone" in self.traits and self.kind.slot == Slot.MID_LAYER:
            return (Slot.UPPER, Slot.MID_LAYER)
        return (self.kind.slot,)

    @property
    def is_calm(self) -> bool:
        """A neutral goes with everything, and so does blue denim."""
        if self.color is None or self.color.neutral:
            return True
        is_denim = "denim" in self.traits or self.kind.name == "jeans"
        return is_denim and self.color.basic == BasicColor.BLUE

    @property
    def showing(self) -> int:
        """How much its cut leaves bare. Only the order of these numbers means anything."""
        return sum(_SHOWING.get(cut, 0) for cut in (self.sleeve, self.neckline, self.hem))


def build_piece(
    *,
    vocabulary: Vocabulary,
    id: str,
    name: str,
    type: ItemType,
    kind: Kind | str | None = None,
    color: str | None = None,
    formality: Formality | str | None = None,
    seasons: Sequence[Season | str] | None = None,
    tags: Sequence[str] | None = None,
    dress_code: Formality | None = None,
    availability: Availability = Availability.AVAILABLE,
    awaits_review: bool = False,
    style: str | None = None,
    pattern: Pattern | str | None = None,
    fabric: str | None = None,
    fit: Fit | str | None = None,
    sleeve: Sleeve | str | None = None,
    neckline: Neckline | str | None = None,
    hem: Hem | str | None = None,
    comfort: Sequence[str] = (),
    warmth: int | None = None,
    waterproof: bool | None = None,
    always_worn: bool | None = None,
    linked_id: str | None = None,
) -> Piece:
    """Pass only what the person stated. The rest comes from the name, then from the kind.

    `tags=None` derives the tags, while an empty list means that the person removed them all.
    """
    if not isinstance(kind, Kind):
        kind = vocabulary.resolve_kind(kind=kind, name=name, type=type)
    clues = read_clues(" ".join((name, fabric or "", *comfort)))
    shade = vocabulary.find_color(color) if color else vocabulary.infer_color(name)
    usual_formality = Formality.ATHLETIC if type == ItemType.ACTIVEWEAR else kind.formality
    formality = Formality(formality) if formality else usual_formality
    if warmth is None:
        warmth = estimate_warmth(kind=kind, clues=clues)
    return Piece(
        id=id,
        name=name,
        type=type,
        kind=kind,
        color=shade,
        color_name=color or (shade.name if shade else ""),
        formality=formality,
        seasons=tuple(seasons) if seasons else kind.seasons,
        tags=derive_tags(kind=kind, formality=formality, dress_code=dress_code)
        if tags is None
        else tuple(tags),
        has_own_seasons=bool(seasons),
        has_own_tags=tags is not None,
        availability=availability,
        awaits_review=awaits_review,
        style=style or kind.style,
        pattern=pattern or clues.pattern,
        fit=fit or clues.fit,
        sleeve=sleeve or clues.sleeve or kind.sleeve,
        neckline=neckline or clues.neckline or kind.neckline,
        hem=hem or clues.hem or kind.hem,
        warmth=warmth,
        waterproof=(kind.waterproof or "waterproof" in clues.traits)
        if waterproof is None
        else waterproof,
        traits=clues.traits.union(kind.traits),
        always_worn="always_worn" in kind.traits if always_worn is None else always_worn,
        linked_id=linked_id,
    )


def assign_slots(outfit: Sequence[Piece]) -> list[tuple[Piece, Slot]]:
    """A sweater is the upper unless something else is."""
    has_upper = any(piece.kind.slot in TORSO_SLOTS for piece in outfit)
    return [(piece, piece.slots[-1 if has_upper else 0]) for piece in outfit]


def estimate_warmth(*, kind: Kind, clues: Clues) -> int:
    """A sweater's or a coat's warmth already allows for wool; a skirt's does not."""
    is_wintry = "winter_cloth" in clues.traits and kind.slot in (Slot.LOWER, Slot.ONE_PIECE)
    return min(MAX_WARMTH, max(min(kind.warmth, 1), kind.warmth + (clues.warmth or is_wintry)))
