"""Deleting moves an item to the bin, where it can be restored for a while."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.models import Closet
from wardrobe.models import Item, Photo, Wear
from wardrobe.services.edits import Edit, note_edit
from wardrobe.services.room import ItemRoom
from wardrobe.services.store import delete_after_commit

BIN_LIFE = timedelta(days=30)


def bin_item(*, item: Item, edit: Edit | None = None) -> None:
    _set_binned_at(item, timezone.now(), edit=edit)


def restore_item(*, item: Item, edit: Edit | None = None) -> None:
    with item.closet.lock():
        if not Item.objects.kept().filter(pk=item.pk).exists():
            ItemRoom(item.closet).take()
        _set_binned_at(item, None, edit=edit)


def empty_bin(*, closet: Closet, binned_before: datetime | None = None) -> None:
    with closet.lock():
        items = Item.objects.of(closet).filter(binned_at__lte=binned_before or timezone.now())
        destroy_items(closet=closet, items=items)


def empty_old_bins() -> None:
    cutoff = timezone.now() - BIN_LIFE
    overdue = Item.objects.filter(binned_at__lte=cutoff)
    for closet in Closet.objects.filter(pk__in=overdue.values("closet")):
        empty_bin(closet=closet, binned_before=cutoff)


def destroy_items(*, closet: Closet, items: Iterable[Item]) -> None:
    """Delete for good, with the pictures, and with any wear that is left with nothing in it."""
    with closet.lock():
        items = list(items)
        photos = Photo.objects.filter(item__in=items)
        delete_after_commit(key for photo in photos for key in photo.storage_keys)
        Item.delete_all(closet, items)
        Wear.delete_all(closet, Wear.objects.of(closet).filter(items=None))


def _set_binned_at(item: Item, moment: datetime | None, *, edit: Edit | None) -> None:
    with item.closet.lock():
        item.refresh_from_db(fields=["binned_at", "last_edits", "change"])
        if edit or bool(moment) != bool(item.binned_at):
            note_edit(item, names=["binned_at"], edit=edit or Edit())
        item.binned_at = moment
        item.save(update_fields=["binned_at", "last_edits"])
