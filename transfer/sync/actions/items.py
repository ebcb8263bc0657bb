"""Adding, editing and deleting items."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Closet
from transfer.sync.actions.base import (
    Action,
    Ending,
    list_errors,
    look_up_item,
    require_item,
    resolve_ids,
    yield_to_later,
)
from transfer.sync.models import Outcome
from wardrobe.api.item_shape import ItemSerializer
from wardrobe.api.items import check_partner
from wardrobe.models import Item
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.edits import (
    Edit,
    leave_out_fields,
    list_moved_later,
    list_overtaken,
    merge_tags,
)
from wardrobe.services.gallery import restore_from_bin
from wardrobe.services.items import add_item, update_item
from wardrobe.services.uploads import add_item_from_photo, add_photo_to_item
from wearly_lib.api.input import read_changes, read_valid
from wearly_lib.prices import read_price


@extend_schema_field({"type": "object", "description": "As `items/` takes them."})
class _Fields(serializers.DictField):
    """Read apart, so that an error is keyed by the item's own field."""


class _ItemAction(Action):
    item_id = serializers.UUIDField()
    edited_at = serializers.DateTimeField(
        required=False, help_text="From the record, to give back an edit that a restore lost."
    )


class AddItem(_ItemAction):
    def get_fields(self) -> dict[str, Any]:
        # A serializer has a `fields` of its own, so this one cannot be declared.
        return super().get_fields() | {"fields": _Fields()}

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        if not look_up_item(closet, sent["item_id"]):
            changes = read_valid(ItemSerializer, sent["fields"])
            changes.pop("id", None)
            _settle_partner(closet, changes)
            add_item(closet=closet, changes=changes, uid=sent["item_id"])
        return None


class EditItem(AddItem):
    """Each field stands or falls alone."""

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = require_item(closet, sent["item_id"])
        fields, refused = dict(sent["fields"]), dict[str, list[str]]()
        while True:
            try:
                with transaction.atomic():
                    item, errors = _edit(item, fields, edit, is_copy=item.uid != sent["item_id"])
                break
            except (ValidationError, serializers.ValidationError) as error:
                refused |= list_errors(error)
                rest = leave_out_fields(fields, names=refused)
                if not rest or rest == fields:
                    raise ValidationError(refused) from error
                fields = rest
        if errors := errors | refused:
            return Ending(outcome=Outcome.OVERTAKEN, errors=errors)
        return _leave_in_bin(item) if item.binned_at else None


class DeleteItem(_ItemAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = look_up_item(closet, sent["item_id"])
        # Under another id, what was deleted is a second copy of a photo, and not the item.
        if item is None or item.uid != sent["item_id"]:
            return None
        if overtaken := list_overtaken(item, names=["binned_at"], edit=edit):
            return None if item.binned_at else yield_to_later(*overtaken)
        bin_item(item=item, edit=edit)
        return None


class RestoreItem(_ItemAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = require_item(closet, sent["item_id"])
        if overtaken := list_overtaken(item, names=["binned_at"], edit=edit):
            return yield_to_later(*overtaken) if item.binned_at else None
        restore_from_bin(item=item, edit=edit)
        return None


def add_photo(*, closet: Closet, item_id: uuid.UUID, data: bytes, sha256: str) -> Ending:
    """Give the photo to this item, or start the item with it."""
    item = look_up_item(closet, item_id)
    if item is None:
        item, _is_new = add_item_from_photo(closet=closet, data=data, uid=item_id, sha256=sha256)
        return Ending() if item.uid == item_id else Ending(sent_id=item_id, known_id=item.uid)
    if item.photos.filter(sha256=sha256).exists():
        return Ending()
    if not item.binned_at:
        add_photo_to_item(item=item, data=data)
        return Ending()
    with closet.lock():
        restore_item(item=item)
        add_photo_to_item(item=item, data=data)
        return _leave_in_bin(item)


def _settle_partner(closet: Closet, changes: dict[str, Any], *, item: Item | None = None) -> None:
    if changes.get("linked_id"):
        (changes["linked_id"],) = resolve_ids(closet, [changes["linked_id"]])
    check_partner(closet, changes, item=item)


def _edit(
    item: Item, fields: Mapping[str, Any], edit: Edit, *, is_copy: bool
) -> tuple[Item, dict[str, Sequence[str]]]:
    """Return the item, and why each field that yielded did so."""
    changes = read_changes(ItemSerializer, _read_typed_price(item, fields))
    overtaken = set(list_overtaken(item, names=changes, edit=edit))
    if "availability" in changes and list_moved_later(item.closet, [item]):
        overtaken.add("availability")
    tags = changes.get("tags")
    if tags is not None and (merged := merge_tags(item, tags=tags, edit=edit)) is not None:
        changes["tags"] = merged
        overtaken.discard("tags")
    errors = dict(yield_to_later(*sorted(overtaken)).errors)
    if is_copy:
        # It was typed on what looked like a new item, so it may only fill what is blank.
        own = [
            name for name, last in item.last_edits.items() if last["device"] == edit.device != ""
        ]
        taken = leave_out_fields(dict.fromkeys(item.set_by_person), names=own)
        problem = _("This photo was already “%s”, which keeps the details that it had.") % item.name
        blank = leave_out_fields(changes, names=taken)
        errors |= {name: [problem] for name in changes if name not in blank}
    if "price" in errors and "currency" not in fields:
        changes.pop("currency", None)
    if changes := leave_out_fields(changes, names=errors):
        _settle_partner(item.closet, changes, item=item)
        item = update_item(item=item, changes=changes, edit=edit, even_in_bin=True)
    return item, errors


def _read_typed_price(item: Item, fields: Mapping[str, Any]) -> dict[str, Any]:
    """As the item's form reads it: `€60` sets the currency too."""
    if not (isinstance(text := fields.get("price"), str) and text.strip()):
        return dict(fields)
    likely = (str(fields.get("currency") or item.currency), item.closet.profile.currency)
    try:
        price, currency = read_price(" ".join(text.split()), likely=likely)
    except ValidationError as error:
        raise ValidationError({"price": error}) from error
    return {**fields, "price": price} | ({"currency": currency} if currency else {})


def _leave_in_bin(item: Item) -> Ending:
    """Its time there starts again, or it might be gone before the person had heard of this."""
    bin_item(item=item)
    problem = _("This item was deleted somewhere else. It is in the bin, with your change.")
    return Ending(outcome=Outcome.IN_BIN, errors={"item_id": [problem]})
