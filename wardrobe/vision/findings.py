"""What the pipeline reports, as plain values that a web process may import."""

import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from operator import mul
from time import perf_counter
from typing import TypeVar

from PIL import Image

from wardrobe.vision.pictures.renditions import Box, Renditions
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import (
    BasicColor,
    Formality,
    Hem,
    ItemType,
    Neckline,
    Pattern,
    Sleeve,
    Style,
    Term,
)


class ReviewReason(StrEnum):
    """Why automatic mode holds a photo back."""

    NO_MODEL = "no_model"
    UNSURE_TYPE = "unsure_type"
    UNFAMILIAR = "unfamiliar"
    SEVERAL_GARMENTS = "several_garments"
    DOUBTFUL_CUTOUT = "doubtful_cutout"
    WORN = "worn"
    PARTLY_HIDDEN = "partly_hidden"
    NO_GARMENT = "no_garment"


# Raised as a picture is cut. The others are raised as it is recognised.
REASONS_OF_CUTTING = frozenset(
    {
        ReviewReason.DOUBTFUL_CUTOUT,
        ReviewReason.WORN,
        ReviewReason.PARTLY_HIDDEN,
        ReviewReason.NO_GARMENT,
    }
)


class WornAs(Term):
    """Which of a person's garments a picture is cut to."""

    TOP = "top"
    MID_LAYER = "mid_layer"
    OUTERWEAR = "outerwear"
    BOTTOM = "bottom"
    DRESS = "dress"
    SHOES = "shoes"
    BAG = "bag"
    HAT = "hat"
    SCARF = "scarf"
    BELT = "belt"
    LEGWEAR = "legwear"
    UNKNOWN = "unknown"  # there is a person, but the garment was not found


class Cloth(Term):
    """Fabrics that a photo can show. Each is a word from which the stylist reads a trait."""

    DENIM = "denim"
    RIPPED_DENIM = "ripped_denim"
    LEATHER = "leather"
    KNIT = "knit"
    LACE = "lace"
    VELVET = "velvet"
    CORDUROY = "corduroy"
    SEQUINS = "sequins"


class ShoeTrait(Term):
    HEELED = "heeled"
    OPEN_TOE = "open_toe"


class Field(StrEnum):
    """The fields of an item that a photo fills in, by their names on the item."""

    TYPE = "type"
    KIND = "kind"
    COLOR = "color"
    PATTERN = "pattern"
    SLEEVE = "sleeve"
    NECKLINE = "neckline"
    HEM = "hem"
    STYLE = "style"
    FORMALITY = "formality"
    FABRIC = "fabric"
    TRAITS = "traits"


# The fields that are guessed beside the kind, and the words for each.
ATTRIBUTES: Mapping[Field, type[Term]] = {
    Field.PATTERN: Pattern,
    Field.SLEEVE: Sleeve,
    Field.NECKLINE: Neckline,
    Field.HEM: Hem,
    Field.STYLE: Style,
    Field.FORMALITY: Formality,
    Field.FABRIC: Cloth,
    Field.TRAITS: ShoeTrait,
}


@dataclass(frozen=True, kw_only=True)
class FoundColor:
    name: str
    basic: BasicColor
    hex: str  # as seen on the garment, after allowing for the light
    weight: float


@dataclass(frozen=True, kw_only=True)
class Guess:
    kind: str
    type: ItemType
    probability: float


@dataclass(frozen=True, kw_only=True)
class Attribute:
    value: Term
    probability: float


@dataclass(frozen=True, kw_only=True)
class Example:
    """A photo whose kind this person chose or confirmed."""

    embedding: bytes = field(repr=False)
    kind: str


@dataclass(frozen=True, kw_only=True)
class Aim:
    """What is known of the picture's subject. With a kind, there is only that one."""

    kind: Kind | None = None
    is_one_piece: bool = False
    offers_others: bool = False  # even with a kind


ANY = Aim()


@dataclass(frozen=True, kw_only=True, eq=False)
class Piece:
    """One garment of those in a picture, as a first glance names it."""

    mask: Image.Image = field(repr=False)  # in the shape of the whole picture
    guess: Guess | None
    colors: tuple[FoundColor, ...]
    embedding: bytes = field(repr=False)
    meaning: bytes = field(default=b"", repr=False)
    worn_as: WornAs | None = None
    is_partly_hidden: bool = False
    hem: Attribute | None = None  # where it ends on its wearer


@dataclass(frozen=True, kw_only=True)
class Cutout:
    """Everything that follows from a mask, and so changes when the mask does."""

    renditions: Renditions
    colors: tuple[FoundColor, ...]  # strongest first
    review_reasons: tuple[ReviewReason, ...]
    timings: Mapping[str, float]  # milliseconds by stage
    color_confidence: float = 0.0  # that the first colour's basic colour is right
    doubtful_fields: tuple[Field, ...] = ()  # worth a glance, but no reason for review
    can_be_refined: bool = False  # the mask is a quick one, which rembg would improve
    keeps_colors: bool = False  # the mask barely changed, so the earlier colours stand

    @property
    def needs_review(self) -> bool:
        return bool(self.review_reasons)


@dataclass(frozen=True, kw_only=True)
class Reading(Cutout):
    """The quick pass. Its first guess is the likeliest kind of the likeliest type."""

    guesses: tuple[Guess, ...] = ()
    type_confidence: float = 0.0
    # Without those that do not apply, as sleeves to shoes, and empty for an unfamiliar thing.
    attributes: Mapping[Field, Attribute] = field(default_factory=dict)
    proposed_boxes: tuple[Box, ...] = ()  # two or more in reading order, or none
    embedding: bytes = field(default=b"", repr=False)  # for `likeness` and for an `Example`
    meaning: bytes = field(default=b"", repr=False)  # for searching; empty without SigLIP
    # In a picture of a person, which of the pieces all of the above describes.
    worn_as: WornAs | None = None
    pieces: tuple[Piece, ...] = ()  # largest first


_Key = TypeVar("_Key")

# Lower finds more second photos, and takes more pairs of like jeans for one.
# docs/internals/figures.md has both rates.
SAME_GARMENT = 0.82


def measure_likeness(first: bytes, second: bytes) -> float:
    """1 for the same photo, less for others, and 0 if either has no comparable embedding."""
    if len(first) != len(second):
        return 0.0
    return float(sum(map(mul, _unpack(first), _unpack(second))))


def find_same_garment(embedding: bytes, others: Mapping[_Key, bytes]) -> _Key | None:
    """The key of the photo that most likely shows the same garment, if any is alike enough."""
    likenesses = {key: measure_likeness(embedding, other) for key, other in others.items()}
    alike = [key for key, likeness in likenesses.items() if likeness >= SAME_GARMENT]
    return max(alike, key=likenesses.__getitem__, default=None)


def _unpack(embedding: bytes) -> tuple[float, ...]:
    """An embedding is a unit vector of little-endian half-precision numbers."""
    return struct.unpack_from(f"<{len(embedding) // 2}e", embedding)


class Stopwatch:
    def __init__(self) -> None:
        self.timings: dict[str, float] = {}

    @contextmanager
    def measure(self, stage: str) -> Iterator[None]:
        start = perf_counter()
        yield
        self.timings[stage] = round((perf_counter() - start) * 1000, 1)
