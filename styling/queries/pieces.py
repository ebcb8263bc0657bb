"""A closet as the engine sees it."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from django.db import transaction

from accounts.models import Closet
from styling.engine import Piece, build_piece
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import (
    Availability,
    ClassificationStatus,
    Fit,
    Formality,
    ItemType,
    Pattern,
)

_CLOSETS_KEPT = 64
_PASSED_AS_STORED = (
    *("name", "kind", "formality", "tags", "style", "fabric", "sleeve"),
    *("neckline", "hem", "warmth", "waterproof"),
)
_CONVERTED = (
    *("pk", "uid", "type", "colors", "season", "availability", "classification_status"),
    *("pattern", "fit", "comfort", "always_worn", "linked_id", "binned_at", "change"),
)


@dataclass(frozen=True, kw_only=True)
class Stock:
    """`keys` holds every row that was read, binned ones too, and `last_change` the newest."""

    vocabulary: Vocabulary
    dress_code: Formality | None
    by_key: Mapping[int, Piece] = field(default_factory=dict)  # by the item's primary key
    binned: Mapping[int, Piece] = field(default_factory=dict)  # likewise
    keys: frozenset[int] = frozenset()
    last_change: int = -1

    @cached_property
    def by_id(self) -> Mapping[str, Piece]:
        return {piece.id: piece for piece in self.by_key.values()}


def load_stock(closet: Closet) -> Stock:
    """A process keeps the stock of recent closets, and reads only the rows that changed since."""
    code = closet.profile.dress_code
    empty = Stock(vocabulary=load_vocabulary(closet), dress_code=Formality(code) if code else None)
    shelf = _find_shelf(closet.pk, closet.profile.uid)
    kept = shelf.get("stock", empty)
    is_usable = kept.vocabulary is empty.vocabulary and kept.dress_code == empty.dress_code
    stock = _catch_up(kept if is_usable else empty, closet=closet)
    if len(stock.keys) != Item.objects.of(closet).count():
        stock = _catch_up(empty, closet=closet)
    # A transaction that rolls back gives its change numbers to later writes.
    transaction.on_commit(lambda: shelf.update(stock=stock))
    return stock


@lru_cache(maxsize=_CLOSETS_KEPT)
def _find_shelf(closet_id: int, profile_uid: uuid.UUID) -> dict[str, Stock]:
    return {}


def _catch_up(stock: Stock, *, closet: Closet) -> Stock:
    changed = Item.objects.of(closet).filter(change__gt=stock.last_change)
    rows = {row["pk"]: row for row in changed.values(*_PASSED_AS_STORED, *_CONVERTED)}
    if not rows:
        return stock
    by_key = {key: piece for key, piece in stock.by_key.items() if key not in rows}
    binned = {key: piece for key, piece in stock.binned.items() if key not in rows}
    for key, row in rows.items():
        if row["type"]:
            pieces = binned if row["binned_at"] else by_key
            pieces[key] = _build(row, vocabulary=stock.vocabulary, dress_code=stock.dress_code)
    newest = max(row["change"] for row in rows.values())
    return replace(
        stock, by_key=by_key, binned=binned, keys=stock.keys.union(rows), last_change=newest
    )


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
        pattern=Pattern.recognize(row["pattern"]) or row["pattern"],
        fit=Fit.recognize(row["fit"]),
        comfort=(row["comfort"],),
        always_worn=row["always_worn"] or None,
        linked_id=row["linked_id"] and str(row["linked_id"]),
        **{name: row[name] for name in _PASSED_AS_STORED},
    )
