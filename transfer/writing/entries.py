"""Adds what a sheet, photos, another app or the prototype bring, through the usual services."""

from collections import defaultdict
from contextlib import ExitStack
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import Profile
from shopping.models import Store, Wish
from shopping.services.stores import add_store
from shopping.services.wishes import add_wish, update_wish
from styling.today.queries.saved import find_saved_with
from styling.today.services.profile import update_style_profile
from styling.today.services.saved import save_outfit
from transfer.archive.tables import BY_MODEL, MAX_STORES, check_wear
from transfer.entries import Entry, FileError, explain, write_problem
from transfer.models import Format
from transfer.reading.pictures import PHOTO
from transfer.writing.batch import Batch
from wardrobe.models import CustomKind, Item, Photo, Wash, Wear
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
            batch.updated.add(entry)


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
            batch.added.add(entry)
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


_COORDINATES = {"latitude", "longitude"}


def fill_profile(batch: Batch) -> None:
    """An export replaces the profile of an empty closet. Otherwise only blanks are filled in."""
    closet, blank = batch.closet, Profile()
    with batch.write() as entries:
        profile = closet.profile
        profile.refresh_from_db()
        is_whole = batch.job.format == Format.ARCHIVE and not Item.objects.of(closet).exists()
        for entry in entries:
            values = entry.values
            if not values.keys() >= _COORDINATES:
                values = {name: values[name] for name in values.keys() - _COORDINATES}
            if not is_whole and profile.latitude is not None:
                # A height or a name belongs to its own coordinates.
                values = {n: values[n] for n in values.keys() - {"elevation", "place_name"}}
            before = {}
            for name in BY_MODEL[Profile].fields:
                own, default = getattr(profile, name), getattr(blank, name)
                value = values.get(name, default)
                if value == own or not (is_whole or own == default):
                    continue
                try:
                    update_style_profile(closet=closet, changes={name: value})
                    before[name] = own
                except ValidationError as error:
                    cause = {"name": name, "cause": explain(error)}
                    entry.notes.append(_("Its “%(name)s” was left out. %(cause)s") % cause)
            if before:
                batch.trace(profile, before=before)


def add_stores(batch: Batch) -> None:
    with batch.write() as entries:
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                if Store.objects.of(batch.closet).count() >= MAX_STORES:
                    raise ValidationError(_("A closet can have %d of these at most.") % MAX_STORES)
                store, is_new = add_store(closet=batch.closet, changes=entry.values, uid=entry.uid)
                if is_new:
                    batch.trace(store)
                    batch.added.add(entry)


def add_wishes(batch: Batch) -> None:
    with batch.write() as entries:
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                batch.trace(_add_wish(entry, batch=batch))
                batch.added.add(entry)
    # Outside the lock, since a bucket can be slow.
    for entry in (each for each in entries if each.files and not each.problem):
        try:
            for wish in Wish.objects.of(batch.closet).kept().filter(uid=entry.uid):
                update_wish(wish=wish, changes={}, picture=entry.files[PHOTO]())
        except (FileError, ValidationError) as error:
            note = _("Its picture was left out. %s") % explain(error)
            batch.job.problems.append(write_problem(note, row=entry.row, where=entry.where))


def _add_wish(entry: Entry, *, batch: Batch) -> Wish:
    """The prototype took any word for a category."""
    try:
        return add_wish(closet=batch.closet, changes=entry.values, uid=entry.uid)[0]
    except ValidationError as error:
        if "category" not in error.update_error_dict({}):
            raise
    word = entry.values.pop("category")
    entry.notes.append(_("Wearly does not know the category “%s”, and left it out.") % word)
    return add_wish(closet=batch.closet, changes=entry.values, uid=entry.uid)[0]


def add_outfits(batch: Batch) -> None:
    """Pieces that are a saved outfit already keep the name that they have."""
    closet = batch.closet
    with batch.write() as entries:
        owned = set(Item.objects.of(closet).values_list("uid", flat=True))
        for entry in entries:
            ids = [str(uid) for uid in entry.values["item_ids"] if uid in owned]
            if not ids:
                entry.problem = _("None of its pieces could be added.")
            elif not find_saved_with(closet, ids):
                if len(ids) < len(entry.values["item_ids"]):
                    entry.notes.append(_("Some of its pieces could not be added."))
                with batch.refuse_if_invalid(entry):
                    values: dict[str, Any] = entry.values | {"item_ids": ids}
                    outfit, _is_new = save_outfit(
                        closet=closet, uid=entry.uid, even_in_bin=True, **values
                    )
                    batch.trace(outfit)
                    batch.added.add(entry)


def add_history(batch: Batch) -> None:
    """Pieces last worn on one day to one event become one outfit. Laundry is left alone."""
    with batch.write() as entries:
        uids = [entry.values["item"] for entry in entries]
        items = {item.uid: item for item in Item.objects.of(batch.closet).filter(uid__in=uids)}
        outfits: dict[tuple[date, str], list[Item]] = defaultdict(list)
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                item = items.get(entry.values["item"])
                if item is None:
                    raise ValidationError(_("No item has this id. Import the wardrobe file first."))
                if _count(entry, item=item, batch=batch):
                    outfits[entry.values["date"], entry.values["event"]].append(item)
        for (day, event), worn in outfits.items():
            wear = Wear(closet=batch.closet, date=day, event=event)
            wear.save()
            wear.items.set(worn)
            batch.trace(wear)


def _count(entry: Entry, *, item: Item, batch: Batch) -> bool:
    """Raise the item's undated count. Return whether its last wear is new to the journal."""
    last, dated = entry.values["date"], set(item.wears.values_list("date", flat=True))
    is_new = last is not None and last not in dated
    if last:
        check_wear(Wear(closet=batch.closet, date=last))
    accounted_for = {day for day in {*dated, last} if day <= last} if last else ()
    undated = entry.values["count"] - len(accounted_for)
    if is_new or undated > item.earlier_wears:
        batch.added.add(entry)
    if undated > item.earlier_wears:
        batch.trace(item, before={"earlier_wears": item.earlier_wears})
        item.earlier_wears = undated
        item.save(update_fields=["earlier_wears"])
    return is_new
