"""Adds, edits and removes wishes, and puts what was bought into the closet."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from shopping.links import clean_link
from shopping.models import Wish
from shopping.queries.wishes import find_store_by_link, find_store_by_name
from shopping.services.rows import set_fields
from wardrobe.models import Item
from wardrobe.queries.items import describe_item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.files import receive_loose_picture
from wardrobe.services.items import Changes, add_item, can_be, find_meant_kind, update_item
from wardrobe.services.store import delete_after_commit, read_file
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType

_CARRIED_OVER = ("name", "kind", "color", "brand", "price", "currency", "source_url", "notes")


def add_wish(
    *,
    closet: Closet,
    changes: Mapping[str, Any],
    picture: bytes | None = None,
    uid: uuid.UUID | None = None,
) -> tuple[Wish, bool]:
    """Return the wish, and whether it is new: a retry with the same `uid` adds nothing.

    Only `name` is needed. `category` is an item type, or a kind that then gives the type.
    """
    with _receive_picture(closet=closet, data=picture) as key, closet.lock():
        if existing := find_retried(Wish, closet=closet, uid=uid):
            return existing, False
        wish = Wish(closet=closet, uid=uid or uuid.uuid4(), picture=key)
        _apply(wish, {"name": "", "added_on": None, **changes})
        _guess_from_name(wish, vocabulary=load_vocabulary(closet))
        if not wish.store and (store := find_store_by_link(closet, wish.source_url)):
            wish.store = store.name
        wish.save()
    return wish, True


def update_wish(
    *,
    wish: Wish,
    changes: Mapping[str, Any],
    picture: bytes | None = None,
    drops_picture: bool = False,
) -> Wish:
    """Return the wish as it now stands. Its picture stays unless it is replaced or dropped."""
    with _receive_picture(closet=wish.closet, data=picture) as key, wish.closet.lock():
        wish = Wish.objects.kept().find(wish.closet, wish.uid)
        _apply(wish, changes)
        if key or drops_picture:
            delete_after_commit([wish.picture])
            wish.picture = key
        wish.save()
    return wish


def wish_for_gap(*, closet: Closet, changes: Mapping[str, Any]) -> tuple[Wish, bool]:
    """Put a suggested piece on the wishlist, unless it is there already."""
    with closet.lock():
        known = Wish.objects.of(closet).wanted().filter(name=changes["name"]).first()
        return (known, False) if known else add_wish(closet=closet, changes=changes)


@contextmanager
def _receive_picture(*, closet: Closet, data: bytes | None) -> Iterator[str]:
    """Store a picture outside the lock, and delete it again unless a wish has come to use it."""
    if data is None:
        yield ""
        return
    key = receive_loose_picture(data, closet=closet, name="wish")
    try:
        yield key
    finally:
        if not Wish.objects.of(closet).filter(picture=key).exists():
            delete_after_commit([key])


def _apply(wish: Wish, changes: Mapping[str, Any]) -> None:
    closet, values = wish.closet, dict(changes)
    if "added_on" in values and not values["added_on"]:
        values["added_on"] = closet.profile.today
    if values.keys() & {"category", "kind"}:
        values |= _settle_kind(wish, values, vocabulary=load_vocabulary(closet))
    if values.get("store") and (store := find_store_by_name(closet, values["store"])):
        values["store"] = store.name
    set_fields(wish, values)
    if wish.price is not None and not wish.currency:
        wish.currency = closet.profile.currency


def _settle_kind(
    wish: Wish, changes: Mapping[str, Any], *, vocabulary: Vocabulary
) -> dict[str, str]:
    """Keep category and kind in step. A kind that the vocabulary lacks is kept as written."""
    category = (changes.get("category") or "").lower()
    stated = changes.get("kind", wish.kind) or ""
    if category and category not in tuple(ItemType):
        named = vocabulary.find_kind(category) or vocabulary.spot_kind(category)
        if named is None:
            problem = _("Use a kind of garment, or one of: %s.") % ", ".join(ItemType)
            raise ValidationError({"category": problem})
        category, stated = named.type, changes.get("kind") or named.name
    type = ItemType(category) if category else None
    kind = find_meant_kind(stated, type=type, vocabulary=vocabulary)
    if kind is None:
        return {"category": category if "category" in changes else wish.category, "kind": stated}
    if not type or can_be(kind, type=type):
        return {"category": str(category or kind.type), "kind": kind.name}
    if changes.get("kind"):
        problem = _("The kind “%(kind)s” belongs to the category %(own)s.")
        raise ValidationError({"kind": problem % {"kind": kind.name, "own": kind.type}})
    return {"category": category, "kind": ""}


def _guess_from_name(wish: Wish, *, vocabulary: Vocabulary) -> None:
    kind = None if wish.kind else vocabulary.spot_kind(wish.name)
    if kind and (not wish.category or can_be(kind, type=ItemType(wish.category))):
        wish.kind, wish.category = kind.name, wish.category or kind.type.value
    if not wish.color and (color := vocabulary.infer_color(wish.name)):
        wish.color = color.name


def buy_wish(*, wish: Wish, changes: Changes | None = None) -> Item:
    """Return the item that it became. `changes` are an item's, such as the price really paid.

    Buying twice adds one item, and so does buying again after an undo.
    """
    closet, picture = wish.closet, None
    if wish.picture and not wish.item_id:
        with suppress(FileNotFoundError):
            picture = read_file(wish.picture)
    with closet.lock():
        wish = Wish.objects.kept().find(closet, wish.uid)
        if wish.item and wish.bought_on:
            return wish.item
        item = _obtain_item(wish, picture=picture, changes=_describe(wish) | dict(changes or {}))
        if wish.tags:
            # Added to what its kind is worn for, which they would otherwise replace.
            tags = dict.fromkeys([*describe_item(item).tags, *wish.tags])
            item = update_item(item=item, changes={"tags": list(tags)})
        wish.bought_on = item.purchased_on or closet.profile.today
        wish.save()
    return item


def add_product(
    *,
    closet: Closet,
    fields: Mapping[str, Any],
    picture: bytes | None,
    uid: uuid.UUID | None = None,
) -> Item:
    """`fields` are a wish's; those of no use are left."""
    changes = _choose_item_fields(fields)
    if link := changes.get("source_url"):
        changes["source_url"] = clean_link(link, field="source_url")
    return _add_item(closet=closet, changes=changes, picture=picture, uid=uid)


def undo_purchase(*, wish: Wish) -> Wish:
    """The wish is wanted again, and the item that it added goes to the bin."""
    with wish.closet.lock():
        wish = Wish.objects.kept().find(wish.closet, wish.uid)
        if wish.item and wish.bought_on:
            bin_item(item=wish.item)
        wish.bought_on = None
        wish.save(update_fields=["bought_on"])
    return wish


def _obtain_item(wish: Wish, *, picture: bytes | None, changes: Changes) -> Item:
    if wish.item:
        restore_item(item=wish.item)
        return update_item(item=wish.item, changes=changes)
    wish.item = _add_item(closet=wish.closet, changes=changes, picture=picture)
    return wish.item


def _add_item(
    *, closet: Closet, changes: Changes, picture: bytes | None, uid: uuid.UUID | None = None
) -> Item:
    if picture is not None:
        # A shop shows every copy of a piece by one picture, so that says nothing of what is owned.
        region = (uid or uuid.uuid4()).hex
        return add_item_from_photo(
            closet=closet, data=picture, changes=changes, uid=uid, region=region
        )[0]
    if not (changes.get("type") or changes.get("kind")):
        raise ValidationError({"kind": _("Say what kind of piece this is first.")})
    return add_item(closet=closet, changes=changes, uid=uid)[0]


def _describe(wish: Wish) -> dict[str, Any]:
    return _choose_item_fields(model_to_dict(wish)) | {"purchased_on": wish.closet.profile.today}


def _choose_item_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: fields.get(name) for name in _CARRIED_OVER} | {"type": fields.get("category")}
    return {name: value for name, value in values.items() if value not in (None, "")}
