"""Puts what was bought into the closet: a wish, or a product that never was one."""

import uuid
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.links import check_link, complete_link
from shopping.models import Wish
from wardrobe.models import Item
from wardrobe.queries.items import describe_item
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.items import Changes, add_item, update_item
from wardrobe.services.store import read_file
from wardrobe.services.uploads import add_item_from_photo

_CARRIED_OVER = ("name", "kind", "color", "brand", "price", "currency", "source_url", "notes")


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
        changes["source_url"] = complete_link(link)
        check_link(changes["source_url"], field="source_url")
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
