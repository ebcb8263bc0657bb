"""The four sorts of entry that staff can curate: kinds, colours, palettes and keywords."""

from dataclasses import dataclass

from wardrobe.vocabulary.terms import (
    BasicColor,
    ColorFamily,
    Formality,
    Hem,
    ItemType,
    Neckline,
    Occasion,
    Season,
    Sleeve,
    Slot,
    Style,
)


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A sort of garment, and what to assume of an item until its owner says otherwise."""

    name: str
    label: str
    type: ItemType
    slot: Slot
    formality: Formality = Formality.CASUAL
    warmth: int = 2
    seasons: tuple[Season, ...] = (Season.ALL,)
    wears_between_washes: int | None = None
    extra_tags: tuple[Occasion, ...] = ()
    synonyms: tuple[str, ...] = ()
    style: Style | None = None
    sleeve: Sleeve | None = None
    neckline: Neckline | None = None
    hem: Hem | None = None
    waterproof: bool = False
    traits: tuple[str, ...] = ()

    @property
    def is_private(self) -> bool:
        return "private" in self.traits

    @property
    def is_daywear(self) -> bool:
        return not self.is_private and "bed_or_beach" not in self.traits


def add_place(name: str, slot: Slot) -> str:
    """Such as "shirt (as jacket)": the name of a kind whose own word is worn somewhere else."""
    return f"{drop_place(name)[:45]} (as {slot.label.lower()})"


def drop_place(name: str) -> str:
    return name.partition(" (as ")[0]


@dataclass(frozen=True, kw_only=True)
class Color:
    name: str
    hex: str
    basic: BasicColor
    family: ColorFamily
    neutral: bool = False
    synonyms: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Palette:
    """The colours that tend to suit one skin tone."""

    name: str
    best: tuple[str, ...] = ()
    good: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Keyword:
    """A phrase that names an occasion. Among matches, the higher priority wins a tie."""

    phrase: str
    occasion: Occasion
    formality: Formality
    priority: int = 0
    comfort: bool = False
