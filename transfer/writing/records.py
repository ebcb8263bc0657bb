"""Restores an archive's records, with their pictures under new keys."""

import dataclasses
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet, OwnedRow, SyncedRow
from accounts.services.plans import PlanLimitError
from shopping.models import Wish
from styling.agenda.models import Calendar, CalendarEntry
from styling.notices.models import TopicChoice
from styling.planning.models import MorningEmail, Selfie
from transfer.archive.format import Table
from transfer.archive.tables import BY_MODEL
from transfer.entries import Entry, FileError, explain
from transfer.models import Import
from transfer.writing.batch import Batch
from wardrobe.models import BEING_READ, Item, Job, Photo, Rendition
from wardrobe.services.files import store_rendition, store_upload
from wardrobe.services.queue import schedule
from wardrobe.services.room import ItemRoom, admit_picture
from wardrobe.services.store import UPLOAD, delete_after_commit
from wardrobe.vision.pictures.decoding import (
    MAX_SIDE,
    PictureError,
    check_picture,
    decode_picture,
    open_picture,
)
from wardrobe.vision.pictures.renditions import encode_picture, has_shape
from wardrobe.vocabulary.terms import ClassificationStatus
from wearly_lib.jobs import JobStatus

_MASKS = (Rendition.MASK, Rendition.AUTOMATIC_MASK)


@dataclass
class Stored:
    """Storage keys by label, and the size of the uncut picture."""

    keys: dict[str, str] = dataclasses.field(default_factory=dict)
    size: tuple[int, int] = (0, 0)
    is_used: bool = False


@contextmanager
def store_files(entries: Iterable[Entry], *, closet: Closet) -> Iterator[Mapping[Entry, Stored]]:
    """On leaving, the files that no row has come to use are deleted again."""
    stored = {entry: Stored() for entry in entries if entry.files or entry.model is Photo}
    has_committed = False
    try:
        for entry, files in stored.items():
            try:
                _store(entry, files, closet=closet)
            except (FileError, PictureError, PlanLimitError) as error:
                if entry.model is Photo:
                    entry.problem = explain(error)
                else:
                    entry.notes.append(_("Its picture was left out. %s") % explain(error))
        yield stored
        has_committed = True
    finally:
        unused = (files for files in stored.values() if not (has_committed and files.is_used))
        delete_after_commit(key for files in unused for key in files.keys.values())


def _store(entry: Entry, stored: Stored, *, closet: Closet) -> None:
    labels = [*Rendition, UPLOAD] if entry.model is Photo else [Rendition.PICTURE]
    data = {str(label): entry.files[label]() for label in labels if label in entry.files}
    sizes = {}
    for label in data.keys() - {UPLOAD}:
        data[label], sizes[label] = _read_rendition(data[label])
    if UPLOAD in data:
        check_picture(data[UPLOAD])
    elif Rendition.PICTURE not in data:
        raise FileError(_("Its picture is missing from the ZIP."))
    stored.size = sizes.get(Rendition.PICTURE, (0, 0))
    if not all(has_shape(sizes[mask], of=stored.size) for mask in _MASKS if mask in sizes):
        raise FileError(_("Its mask does not match its picture."))
    admit_picture(closet=closet, size=sum(map(len, set(data.values()))))
    # The unsaved photo only names the keys.
    photo = Photo(closet=closet, uid=entry.uid)
    for label, content in data.items():
        if label == UPLOAD:
            stored.keys[label] = store_upload(content, photo=photo)
        elif label == Rendition.AUTOMATIC_MASK and content == data.get(Rendition.MASK):
            stored.keys[label] = stored.keys[Rendition.MASK]
        else:
            stored.keys[label] = store_rendition(content, photo=photo, rendition=label)


def _read_rendition(data: bytes) -> tuple[bytes, tuple[int, int]]:
    """It is served as it stands, so it must be what Wearly itself would have stored."""
    image = open_picture(data)
    if image.format != "WEBP" or max(image.size) > MAX_SIDE:
        raise PictureError(_("This picture is not one that Wearly exported."))
    picture = decode_picture(data)
    has_metadata = image.info.keys() & {"exif", "xmp"}
    return encode_picture(picture) if has_metadata else data, picture.size


def prepare_row(row: OwnedRow, *, entry: Entry, stored: Stored | None) -> None:
    """Before it is inserted."""
    match row:
        case Photo() if stored:
            row.upload = stored.keys.get(UPLOAD, "")
            row.files = {label: key for label, key in stored.keys.items() if label != UPLOAD}
            row.width, row.height = stored.size
            row.mask_is_rough &= Rendition.MASK in row.files
            row.job = None
            row.status = JobStatus.FAILED if entry.values.get("has_failed") else JobStatus.DONE
        case Wish() if stored:
            row.picture = stored.keys.get(Rendition.PICTURE, "")
        case Selfie():
            row.picture = stored.keys.get(Rendition.PICTURE, "") if stored else ""
            row.status = JobStatus.DONE if row.pieces or not row.picture else JobStatus.WAITING
        case Item() if row.is_being_read:
            row.classification_status = ClassificationStatus.PENDING
        case Item() if not (row.type or row.awaits_review):
            row.classification_status = ClassificationStatus.NEEDS_REVIEW
        case MorningEmail() | TopicChoice():
            row.chosen_at = timezone.now()
    if stored:
        stored.is_used = True


def attach_parts(row: OwnedRow, *, entry: Entry) -> None:
    """After it is inserted."""
    match row:
        case Photo():
            if row.owed_job and row.status != JobStatus.FAILED:
                schedule(row)
            if entry.values.get("is_cover"):
                for item in Item.objects.of(row.closet).filter(pk=row.item_id, cover=None):
                    item.cover = row
                    item.save(update_fields=["cover"])
        case Calendar():
            events = entry.values.get("entries", ())
            CalendarEntry.objects.bulk_create(
                (CalendarEntry(calendar=row, **event) for event in events), batch_size=1000
            )


def release_waiting_items(job: Import) -> None:
    """An item whose photo could not be restored would wait for ever to have it read."""
    waiting = job.list_added(Item).filter(classification_status__in=BEING_READ)
    for item in waiting.exclude(cover__job=Job.READ):
        status = ClassificationStatus.DONE if item.type else ClassificationStatus.NEEDS_REVIEW
        item.classification_status = status
        item.save(update_fields=["classification_status"])


_Keys = Mapping[str, Mapping[uuid.UUID, int]]


def restore_records(batch: Batch) -> None:
    closet = batch.closet
    with store_files(batch.list_new(), closet=closet) as stored, batch.write() as entries:
        if not entries:
            return
        table = BY_MODEL[entries[0].model]
        keys = _look_up_references(entries, table=table, closet=closet)
        rows: dict[Entry, OwnedRow] = {}
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                rows[entry] = _build(entry, table=table, closet=closet, keys=keys)
        rows = _drop_twins(rows, table=table, closet=closet)
        _refuse_excess(rows, table=table, batch=batch)
        rows = {entry: row for entry, row in rows.items() if not entry.problem}
        for entry, row in rows.items():
            prepare_row(row, entry=entry, stored=stored.get(entry))
        _insert(rows, table=table, closet=closet)
        _link(rows, table=table, keys=keys)
        for entry, row in rows.items():
            attach_parts(row, entry=entry)
            batch.trace(row)
            batch.added.add(entry)


def _look_up_references(entries: Sequence[Entry], *, table: Table, closet: Closet) -> _Keys:
    """An id is only ever looked up in the closet that is being restored."""
    keys = {}
    for name, column in table.links.items():
        uids = {uid for entry in entries for uid in _list_uids(entry.values.get(name))}
        rows = column.related_model.objects.of(closet).filter(uid__in=uids)
        keys[name] = dict(rows.values_list("uid", "pk"))
    return keys


def _list_uids(value: Any) -> list[uuid.UUID]:
    return value if isinstance(value, list) else [value] if value else []


def _build(entry: Entry, *, table: Table, closet: Closet, keys: _Keys) -> OwnedRow:
    row = table.model(closet=closet, uid=entry.uid)
    for field in table.model._meta.concrete_fields:
        if field.name in entry.values:
            value = entry.values[field.name]
            setattr(row, field.attname, keys[field.name].get(value) if field.is_relation else value)
    for name in keys.keys() & table.required:
        if keys[name].keys().isdisjoint(_list_uids(entry.values[name])):
            raise ValidationError(_("The “%s” that it refers to could not be restored.") % name)
    table.check(row)
    return row


def _drop_twins(
    rows: dict[Entry, OwnedRow], *, table: Table, closet: Closet
) -> dict[Entry, OwnedRow]:
    """Leave out what the closet has under another id, such as a wash of that item on that day."""
    if not table.same_by:
        return rows
    names = [table.model._meta.get_field(name).attname for name in table.same_by]  # type: ignore[union-attr]
    marks = {entry: tuple(getattr(row, name) for name in names) for entry, row in rows.items()}
    near = {f"{names[0]}__in": {mark[0] for mark in marks.values()}}
    taken = set(table.model.objects.of(closet).filter(**near).values_list(*names))
    kept = {}
    for entry, mark in marks.items():
        if mark not in taken:
            taken.add(mark)
            kept[entry] = rows[entry]
        elif entry.files:
            entry.notes.append(_("Its picture already shows another piece, and was left out."))
    return kept


def _refuse_excess(rows: Mapping[Entry, Any], *, table: Table, batch: Batch) -> None:
    if table.max_rows is not None:
        places = max(0, table.max_rows - table.model.objects.of(batch.closet).count())
        for entry in list(rows)[places:]:
            entry.problem = _("A closet can have %d of these at most.") % table.max_rows
    if table.model is Item:
        room = ItemRoom(batch.closet)
        for entry, item in rows.items():
            with batch.refuse_if_invalid(entry):
                room.take(0 if item.binned_at else 1)


def _insert(rows: Mapping[Entry, Any], *, table: Table, closet: Closet) -> None:
    model, new = table.model, list(rows.values())
    if issubclass(model, SyncedRow):
        model.create_all(closet, new)
    else:
        model.objects.bulk_create(new)
    # Inserting has overwritten these, and laundry tells by them whether a wash followed a wear.
    for entry, row in rows.items():
        row.created_at = entry.values.get("created_at", row.created_at)
    model.objects.bulk_update(new, ["created_at"])


def _link(rows: Mapping[Entry, OwnedRow], *, table: Table, keys: _Keys) -> None:
    for name in (name for name, column in table.links.items() if column.many_to_many):
        link = getattr(table.model, name)
        ends = (f"{link.field.m2m_field_name()}_id", f"{link.field.m2m_reverse_field_name()}_id")
        link.through.objects.bulk_create(
            link.through(**dict(zip(ends, (row.pk, keys[name][uid]), strict=True)))
            for entry, row in rows.items()
            for uid in dict.fromkeys(entry.values.get(name, ()))
            if uid in keys[name]
        )
