"""Lets a process keep what it made of recent closets' items, and read only what has changed."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from django.db import transaction

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Formality

_CLOSETS_KEPT = 64


@dataclass(frozen=True, kw_only=True)
class Shelved:
    """`keys` holds every row that was read, binned ones too, and `last_change` the newest."""

    vocabulary: Vocabulary
    dress_code: Formality | None
    keys: frozenset[int] = frozenset()
    last_change: int = -1


_Shelved = TypeVar("_Shelved", bound=Shelved)


def keep_up(
    closet: Closet, sort: type[_Shelved], *, catch_up: Callable[[_Shelved, Closet], _Shelved]
) -> _Shelved:
    """`catch_up` adds the rows that have changed since its `last_change`."""
    code = closet.profile.dress_code
    empty = sort(vocabulary=load_vocabulary(closet), dress_code=Formality(code) if code else None)
    shelf = _find_shelf(closet.pk, closet.profile.uid)
    kept = shelf.get(sort, empty)
    is_usable = kept.vocabulary is empty.vocabulary and kept.dress_code == empty.dress_code
    current = catch_up(kept if is_usable else empty, closet)
    if len(current.keys) != Item.objects.of(closet).count():
        current = catch_up(empty, closet)
    # A transaction that rolls back gives its change numbers to later writes.
    transaction.on_commit(lambda: shelf.update({sort: current}))
    return current


@lru_cache(maxsize=_CLOSETS_KEPT)
def _find_shelf(closet_id: int, profile_uid: uuid.UUID) -> dict[type, Any]:
    return {}
