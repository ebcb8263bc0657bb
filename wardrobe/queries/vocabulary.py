"""Reads the vocabulary tables into one plain value, which a process keeps until they change."""

import uuid
from dataclasses import fields, replace
from functools import lru_cache
from typing import TypeVar

from accounts.models import Closet
from wardrobe.models import (
    ColorRow,
    CustomKind,
    KeywordRow,
    KindRow,
    PaletteRow,
    SituationRow,
    VocabularyRevision,
    VocabularyRow,
)
from wardrobe.vocabulary import lookup
from wardrobe.vocabulary.situations import Keyword, Situation
from wardrobe.vocabulary.terms import Formality, ItemType, Slot

_Entry = TypeVar("_Entry", lookup.Kind, lookup.Color, lookup.Palette, Situation, Keyword)


def load_vocabulary(closet: Closet | None = None) -> lookup.Vocabulary:
    """The shared vocabulary, with this closet's own kinds added."""
    token = VocabularyRevision.objects.values_list("token", flat=True).first()
    own = CustomKind.objects.of(closet).order_by("pk") if closet else CustomKind.objects.none()
    return _extend(token, tuple(own.values_list("name", "type", "slot")))


def read_entry(row: VocabularyRow, entry: type[_Entry]) -> _Entry:
    """What a row would be in the vocabulary, whether or not it has been saved."""
    return entry(
        **lookup.read_fields({field.name: getattr(row, field.name) for field in fields(entry)})
    )


@lru_cache(maxsize=256)
def _extend(token: uuid.UUID | None, own: tuple[tuple[str, str, str], ...]) -> lookup.Vocabulary:
    shared = _read_tables(token)
    if not own:
        return shared
    added = {
        name: _derive_kind(shared, name=name, type=ItemType(type), slot=Slot(slot))
        for name, type, slot in own
    }
    kept = (kind for kind in shared.kinds if kind.name not in added)
    return replace(shared, kinds=(*kept, *added.values()))


def _derive_kind(
    shared: lookup.Vocabulary, *, name: str, type: ItemType, slot: Slot
) -> lookup.Kind:
    """ "Cargo shorts" take after shorts. A kind like no other starts with plain defaults."""
    like = shared.infer_kind(name=lookup.drop_place(name), type=type)
    if like.slot != slot and not like.is_private:
        like = lookup.Kind(
            name=name, label=name, type=type, slot=slot, formality=Formality.SMART_CASUAL
        )
    synonyms = like.synonyms if like.name == name else ()
    return replace(like, name=name, label=name.capitalize(), type=type, synonyms=synonyms)


@lru_cache(maxsize=2)
def _read_tables(token: uuid.UUID | None) -> lookup.Vocabulary:
    return lookup.Vocabulary(
        kinds=_read_rows(KindRow, lookup.Kind),
        colors=_read_rows(ColorRow, lookup.Color),
        palettes=_read_rows(PaletteRow, lookup.Palette),
        situations=_read_rows(SituationRow, Situation),
        keywords=_read_rows(KeywordRow, Keyword),
    )


def _read_rows(table: type[VocabularyRow], entry: type[_Entry]) -> tuple[_Entry, ...]:
    rows = table._default_manager.filter(enabled=True).order_by("curated", "pk")
    return tuple(read_entry(row, entry) for row in rows)
