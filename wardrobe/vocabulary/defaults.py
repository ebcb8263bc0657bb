"""The occasion tags and seasons that an item has until its owner chooses others."""

from collections.abc import Mapping

from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.terms import Formality, Occasion, Slot

_TAGS_BY_FORMALITY: Mapping[Formality, frozenset[Occasion]] = {
    Formality.ATHLETIC: frozenset({Occasion.GYM}),
    Formality.CASUAL: frozenset({Occasion.CASUAL}),
    Formality.SMART_CASUAL: frozenset({Occasion.WORK, Occasion.DINNER, Occasion.CASUAL}),
    Formality.BUSINESS: frozenset({Occasion.WORK, Occasion.DINNER}),
    Formality.FORMAL: frozenset({Occasion.FORMAL, Occasion.DINNER}),
    Formality.VERSATILE: frozenset(Occasion) - {Occasion.GYM},
}


def derive_tags(
    *, kind: Kind, formality: Formality, dress_code: Formality | None = None
) -> tuple[Occasion, ...]:
    """Tags from the formality, widened by the kind and by a relaxed dress code."""
    tags = set(_TAGS_BY_FORMALITY[formality]) | set(kind.extra_tags)
    if kind.slot == Slot.COAT and formality != Formality.ATHLETIC:
        tags |= _TAGS_BY_FORMALITY[Formality.VERSATILE]
    if dress_code == Formality.CASUAL and Occasion.CASUAL in tags and "leisure" not in kind.traits:
        tags.add(Occasion.WORK)
    return tuple(occasion for occasion in Occasion if occasion in tags)
