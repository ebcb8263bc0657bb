"""Adds and updates the items of a sheet, a ZIP of photos or a prototype wardrobe."""

from contextlib import ExitStack

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext as _

from transfer.entries import Entry, explain
from transfer.limits import FileError
from transfer.reading.pictures import PHOTO
from transfer.writing.batch import Batch
from wardrobe.models import CustomKind, Item, Photo, Wash
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.items import build_item, update_item
from wardrobe.services.room import ItemRoom
from wardrobe.services.uploads import receive_photo, start_item


def add_items(batch: Batch) -> None:
    with ExitStack() as stored:
        photos = {
            entry: _receive(entry, batch=batch, stored=stored)
            for entry in batch.list_new()
            if entry.files
        }
        with batch.write() as entries:
            # A new kind comes with its item, and a wash with an item that leaves the laundry.
            tables = (CustomKind.objects.of(batch.closet), Wash.objects.of(batch.closet))
            newest = [rows.aggregate(key=Max("pk"))["key"] or 0 for rows in tables]
            _add(entries, photos=photos, batch=batch)
            for entry in batch.list_changed():
                _update(entry, batch=batch)
            for rows, key in zip(tables, newest, strict=True):
                for row in rows.filter(pk__gt=key):
                    batch.trace(row)


def _update(entry: Entry, *, batch: Batch) -> None:
    changes = {name: change.new for name, change in entry.changes.items()}
    if changes.keys() & {"type", "kind"}:
        changes |= {name: entry.values[name] for name in entry.values.keys() & {"type", "kind"}}
    for item in Item.objects.of(batch.closet).kept().filter(uid=entry.uid):
        with batch.refuse_if_invalid(entry):
            after = vars(update_item(item=item, changes=changes))
            names = (field.name for field in Item._meta.concrete_fields if not field.is_relation)
            before = {
                n: vars(item)[n] for n in names if n != "change" and vars(item)[n] != after[n]
            }
            batch.trace(item, before=before)
            batch.count_as_updated(entry)


def _add(entries: list[Entry], *, photos: dict[Entry, Photo | None], batch: Batch) -> None:
    closet, vocabulary = batch.closet, load_vocabulary(batch.closet)
    without_photos, room = [], ItemRoom(closet)
    for entry in entries:
        photo = photos.get(entry)
        if photo and (same := Photo.objects.of(closet).filter(sha256=photo.sha256, region="")):
            if "type" not in entry.values:
                if not same.filter(item__binned_at=None).exists():
                    entry.notes.append(_("Its piece is in the bin. Restore it from there."))
                continue
            entry.notes.append(_("Its picture already shows another piece, and was left out."))
            photo = None
        with batch.refuse_if_invalid(entry):
            item = build_item(
                closet=closet, changes=entry.values, uid=entry.uid, vocabulary=vocabulary
            )
            room.take()
            if photo:
                start_item(item, photo=photo)
                batch.trace(photo)
            else:
                without_photos.append(item)
            batch.trace(item)
            batch.count_as_added(entry)
    Item.create_all(closet, without_photos)


def _receive(entry: Entry, *, batch: Batch, stored: ExitStack) -> Photo | None:
    """A row that says what it is goes in even if its picture cannot."""
    try:
        return stored.enter_context(receive_photo(closet=batch.closet, data=entry.files[PHOTO]()))
    except (FileError, ValidationError) as error:
        cause = explain(error)
    if "type" in entry.values:
        entry.notes.append(_("Its picture was left out. %s") % cause)
    else:
        entry.problem = cause
    return None
