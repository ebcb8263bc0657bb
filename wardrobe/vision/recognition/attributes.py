"""Guesses a garment's pattern, sleeves, style and formality."""

from pathlib import Path
from typing import TypeVar

from wardrobe.vision.arrays import Floats
from wardrobe.vision.findings import Attribute, Attributes, Field
from wardrobe.vision.heads import load_head
from wardrobe.vocabulary.terms import Formality, ItemType, Pattern, Sleeve, Style, Term

_Term = TypeVar("_Term", bound=Term)

SLEEVED_TYPES = frozenset({ItemType.TOP, ItemType.DRESS, ItemType.OUTERWEAR})


def guess_attributes(nearness: Floats, *, item_type: ItemType, heads: Path) -> Attributes:
    def guess(field: Field, term: type[_Term]) -> Attribute[_Term]:
        chances = load_head(field, heads).predict(nearness)
        best = max(chances, key=chances.__getitem__)
        return Attribute(value=term(best), probability=chances[best])

    return Attributes(
        pattern=guess(Field.PATTERN, Pattern),
        sleeve=guess(Field.SLEEVE, Sleeve) if item_type in SLEEVED_TYPES else None,
        style=guess(Field.STYLE, Style),
        formality=guess(Field.FORMALITY, Formality),
    )
