"""Adds, edits and removes favourite stores."""

import uuid
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from shopping.links import fold_name
from shopping.models import Store, Wish
from shopping.queries.wishes import find_store_by_name
from shopping.services.rows import set_fields, set_removed


def add_store(
    *, closet: Closet, changes: Mapping[str, Any], uid: uuid.UUID | None = None
) -> tuple[Store, bool]:
    """Return the store, and whether it is new: the same `uid` or name again adds nothing."""
    with closet.lock():
        known = find_retried(Store, closet=closet, uid=uid)
        if known := known or find_store_by_name(closet, changes.get("name") or ""):
            return known, False
        store = Store(closet=closet, uid=uid or uuid.uuid4())
        set_fields(store, {"name": "", **changes})
        store.save()
    return store, True


def update_store(*, store: Store, changes: Mapping[str, Any]) -> Store:
    """A new name carries over to the wishes that had the old one."""
    with store.closet.lock():
        store = Store.objects.kept().find(store.closet, store.uid)
        former = store.name
        set_fields(store, changes)
        _check_name_is_free(store)
        store.save()
        if store.name != former:
            for wish in Wish.objects.of(store.closet).exclude(store=""):
                if fold_name(wish.store) == fold_name(former):
                    wish.store = store.name
                    wish.save(update_fields=["store"])
    return store


def restore_store(*, store: Store) -> None:
    with store.closet.lock():
        _check_name_is_free(store)
        set_removed(store, is_removed=False)


def _check_name_is_free(store: Store) -> None:
    if find_store_by_name(store.closet, store.name) not in (None, store):
        raise ValidationError({"name": _("“%s” is already one of your stores.") % store.name})
