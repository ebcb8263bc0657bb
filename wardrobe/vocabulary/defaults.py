"""The occasion tags that an item has until its owner chooses others."""

from collections.abc import Mapping
from functools import cache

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
# A kind's extra tags stop here: a shirt that its owner calls casual is not for a gala.
_OUT_OF_REACH: Mapping[Formality, frozenset[Occasion]] = {
    Formality.ATHLETIC: frozenset({Occasion.FORMAL, Occasion.DINNER}),
    Formality.CASUAL: frozenset({Occasion.FORMAL}),
    Formality.BUSINESS: frozenset({Occasion.GYM}),
    Formality.FORMAL: frozenset({Occasion.GYM}),
}


def derive_tags(
    *, kind: Kind, formality: Formality, dress_code: Formality | None = None
) -> tuple[Occasion, ...]:
    """Tags from the formality, widened by the kind and by a relaxed dress code."""
    if not kind.is_daywear:
        return ()
    suits_the_office = dress_code == Formality.CASUAL and "leisure" not in kind.traits
    return _widen(formality, kind.extra_tags, kind.slot, suits_the_office)


@cache
def _widen(
    formality: Formality, extra_tags: tuple[Occasion, ...], slot: Slot, suits_the_office: bool
) -> tuple[Occasion, ...]:
    tags = set(extra_tags).difference(_OUT_OF_REACH.get(formality, ()))
    tags |= _TAGS_BY_FORMALITY[formality]
    if slot == Slot.COAT and formality != Formality.ATHLETIC:
        tags |= _TAGS_BY_FORMALITY[Formality.VERSATILE]
    if suits_the_office and Occasion.CASUAL in tags:
        tags.add(Occasion.WORK)
    return tuple(occasion for occasion in Occasion if occasion in tags)
