"""A closet as the engine sees it."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.db.models import Count, Max

from accounts.models import Closet
from styling.engine import Piece, build_piece
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Availability, ClassificationStatus, Formality, ItemType

_PASSED_AS_STORED = (
    *("name", "kind", "formality", "tags", "style", "pattern", "fabric", "fit", "sleeve"),
    *("neckline", "hem", "warmth", "waterproof"),
)
_CONVERTED = (
    *("pk", "uid", "type", "colors", "season", "availability", "classification_status"),
    *("comfort", "always_worn", "suit"),
)


@dataclass(frozen=True, kw_only=True)
class Stock:
    vocabulary: Vocabulary
    by_key: Mapping[int, Piece]  # by the item's primary key
    by_id: Mapping[str, Piece]


@dataclass(frozen=True)
class _Edition:
    """Everything that the pieces depend on, so that a process can keep them until it changes."""

    closet_id: int
    profile_uid: uuid.UUID
    last_change: int | None
    count: int
    dress_code: str
    vocabulary_id: int


def load_stock(closet: Closet) -> Stock:
    vocabulary = load_vocabulary(closet)
    state = Item.objects.of(closet).aggregate(last_change=Max("change"), count=Count("change"))
    profile = closet.profile
    shelf = _find_shelf(
        _Edition(
            closet.pk,
            profile.uid,
            state["last_change"],
            state["count"],
            profile.dress_code,
            id(vocabulary),
        )
    )
    if not shelf:
        shelf.append(_read_stock(closet, vocabulary=vocabulary))
    return shelf[0]


@lru_cache(maxsize=64)
def _find_shelf(edition: _Edition) -> list[Stock]:
    """A stock holds on to its vocabulary, so that id cannot pass to another while it is here."""
    return []


def _read_stock(closet: Closet, *, vocabulary: Vocabulary) -> Stock:
    dress_code = Formality(closet.profile.dress_code) if closet.profile.dress_code else None
    rows = Item.objects.of(closet).kept().exclude(type="").values(*_PASSED_AS_STORED, *_CONVERTED)
    by_key = {row["pk"]: _build(row, vocabulary=vocabulary, dress_code=dress_code) for row in rows}
    by_id = {piece.id: piece for piece in by_key.values()}
    return Stock(vocabulary=vocabulary, by_key=by_key, by_id=by_id)


def _build(
    row: Mapping[str, Any], *, vocabulary: Vocabulary, dress_code: Formality | None
) -> Piece:
    return build_piece(
        vocabulary=vocabulary,
        dress_code=dress_code,
        id=str(row["uid"]),
        type=ItemType(row["type"]),
        color=row["colors"][0]["name"] if row["colors"] else None,
        seasons=row["season"],
        availability=Availability(row["availability"]),
        awaits_review=row["classification_status"] != ClassificationStatus.DONE,
        comfort=(row["comfort"],),
        always_worn=row["always_worn"] or None,
        linked_id=row["suit"] and str(row["suit"]),
        **{name: row[name] for name in _PASSED_AS_STORED},
    )
