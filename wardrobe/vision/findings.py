"""What the pipeline reports, as plain values that a web process may import."""

import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from operator import mul
from time import perf_counter
from typing import TypeVar

from wardrobe.vision.pictures.renditions import Box, Renditions
from wardrobe.vocabulary.terms import BasicColor, Formality, ItemType, Pattern, Sleeve, Style, Term


class ReviewReason(StrEnum):
    """Why automatic mode holds a photo back."""

    NO_MODEL = "no_model"
    UNSURE_TYPE = "unsure_type"
    UNFAMILIAR = "unfamiliar"
    SEVERAL_GARMENTS = "several_garments"
    DOUBTFUL_CUTOUT = "doubtful_cutout"


class Field(StrEnum):
    """The fields of an item that a photo fills in, by their names on the item."""

    TYPE = "type"
    KIND = "kind"
    COLOR = "color"
    PATTERN = "pattern"
    SLEEVE = "sleeve"
    STYLE = "style"
    FORMALITY = "formality"


# The fields that are guessed beside the kind, and the words for each.
ATTRIBUTES: Mapping[Field, type[Term]] = {
    Field.PATTERN: Pattern,
    Field.SLEEVE: Sleeve,
    Field.STYLE: Style,
    Field.FORMALITY: Formality,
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
