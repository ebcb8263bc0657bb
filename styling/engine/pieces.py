"""An item as the engine sees it: its fields, its kind's defaults, and what its own words say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from wardrobe.vocabulary.lookup import Color, Kind, Vocabulary, derive_tags
from wardrobe.vocabulary.terms import (
    Availability,
    Fit,
    Formality,
    Hem,
    ItemType,
    Neckline,
    Pattern,
    Season,
    Sleeve,
    Slot,
)
from wardrobe.vocabulary.traits import read_piece

MAIN_SLOTS = frozenset({Slot.UPPER, Slot.LOWER, Slot.ONE_PIECE})
TORSO_SLOTS = frozenset({Slot.UPPER, Slot.ONE_PIECE})
INDOOR_LAYER_SLOTS = (Slot.MID_LAYER, Slot.JACKET)
LAYER_SLOTS = (*INDOOR_LAYER_SLOTS, Slot.COAT)

# The trait of whatever is not on the list, on a day of a trip.
LEFT_AT_HOME = "left_at_home"
# The trait of whatever is not in the capsule that a day is dressed from.
OUTSIDE_CAPSULE = "outside_capsule"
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
        is_a_top = self.kind.slot in (Slot.UPPER, Slot.MID_LAYER)
        if is_a_top and self.traits & {"worn_alone", "worn_open"}:
            return (Slot.UPPER, Slot.MID_LAYER)
        return (self.kind.slot,)

    @property
    def depth(self) -> int:
        """Of several tops, the one with the least goes next to the skin."""
        if self.kind.slot == Slot.ONE_PIECE:
            return 0
        return 3 if self.kind.slot == Slot.MID_LAYER else 2 if "shirt" in self.traits else 1

    @property
    def is_calm(self) -> bool:
        """A neutral goes with everything, and so does blue denim."""
        if self.color is None or self.color.neutral:
            return True
        return "denim" in self.traits and "blue" in self.traits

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
    traits: str = "",
) -> Piece:
    """Pass only what the person stated. The rest comes from the name, then from the kind.

    `tags=None` derives the tags, while an empty list means that the person removed them all.
    `traits` overrules what is read, as in "sparkly, not delicate".
    """
    if not isinstance(kind, Kind):
        kind = vocabulary.resolve_kind(kind=kind, name=name, type=type)
    shade = vocabulary.find_color(color) if color else vocabulary.infer_color(name)
    read = read_piece(
        kind=kind,
        type=type,
        text=" ".join((name, fabric or "", *comfort)),
        color=shade or vocabulary.infer_color(color or ""),
        formality=formality,
        seasons=seasons or (),
        warmth=warmth,
        waterproof=waterproof,
        is_linked=bool(linked_id),
        overrules=traits,
        sleeve=sleeve,
        neckline=neckline,
        hem=hem,
        pattern=pattern,
        fit=fit,
    )
    return Piece(
        id=id,
        name=name,
        type=type,
        kind=kind,
        color=shade,
        color_name=color or (shade.name if shade else ""),
        formality=read.formality,
        seasons=tuple(seasons) if seasons else kind.seasons,
        tags=derive_tags(kind=kind, formality=read.formality, dress_code=dress_code)
        if tags is None
        else tuple(tags),
        has_own_seasons=bool(seasons),
        has_own_tags=tags is not None,
        availability=availability,
        awaits_review=awaits_review,
        style=style or kind.style,
        warmth=read.warmth,
        waterproof="waterproof" in read.traits,
        traits=read.traits,
        always_worn="always_worn" in kind.traits if always_worn is None else always_worn,
        linked_id=linked_id,
        **read.cuts,
    )


def assign_slots(outfit: Sequence[Piece]) -> list[tuple[Piece, Slot]]:
    """The innermost top is the upper, and any other goes over it."""
    torsos = (piece for piece in outfit if piece.slots[0] in TORSO_SLOTS)
    base = min(torsos, key=lambda piece: piece.depth, default=None)
    return [
        (piece, Slot.MID_LAYER if piece.slots[0] == Slot.UPPER and piece is not base else slot)
        for piece in outfit
        for slot in piece.slots[:1]
    ]
