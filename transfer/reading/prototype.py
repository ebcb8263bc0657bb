"""Reads JSON: the files of the earlier, single-user Wearly, and other apps' lists of records."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Closet, OwnedRow, Profile
from shopping.links import complete_link, fold_name
from shopping.models import Store, Wish
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import read_fit_profile
from styling.engine.request import FitProfile
from transfer.archive.format import read_values
from transfer.archive.tables import BY_MODEL
from transfer.entries import (
    INVALID,
    MAX_ROWS,
    MAX_SHEET_BYTES,
    MAX_WEARS,
    Entry,
    FileError,
    Identities,
    derive_uid,
    explain,
    make_storable,
)
from transfer.reading.garments import GarmentReader, split_list
from transfer.reading.sheets import dates, grid
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.words import find_meaning
from transfer.reading.text import as_object, as_text
from wardrobe.models import Item, Wear
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.terms import ItemType, Season, fold

_BACKUP_FORMAT = "wearly-backup-v1"
_SECTIONS = {"clothing": "", "shoes": ItemType.SHOES, "accessories": ItemType.ACCESSORY}
# The parts of a backup, and the name under which each stands in a file of its own.
_PARTS = {"wear_history": "history", "favorite_stores": "stores", "wishlist": "items"}
_KNOWN = {"owner", *_SECTIONS, *_PARTS.values()}
_RENAMED = {
    "style_preferences": "style_goals",
    "preferred_store": "store",
    "added_date": "added_on",
}
_FIT_FIELDS = set(asdict(FitProfile()))
_PROFILE_FIELDS = {"name", "skin_tone", *_FIT_FIELDS}
_SHOPPING_FIELDS: dict[type[OwnedRow], tuple[str, ...]] = {
    Store: ("name", "url", "notes"),
    Wish: (
        *("name", "category", "store", "tags", "priority"),
        *("notes", "source_url", "linked_gap", "added_on"),
    ),
}
# What each is counted as, in the order in which they are imported.
SUBJECTS: dict[type[OwnedRow], str] = {
    Profile: "",
    Item: "items",
    Wear: "wear_counts",
    Store: "stores",
    Wish: "wishes",
}
# The prototype's wishlist is a list called "items", as other apps' wardrobes are.
_ONLY_WISHED = {"priority", "preferred_store", "linked_gap", "added_date"}
_WISHED = {"id", *_SHOPPING_FIELDS[Wish]}


def read_records(document: Any) -> list[grid.Grid]:
    """Another app's list of garments as a sheet, with keys for headings. Otherwise nothing."""
    lists = {"": document} if isinstance(document, list) else as_object(document)
    if "_format" in lists or lists.keys() & _KNOWN - {"items"}:
        return []
    grids = []
    for title, records in lists.items():
        records = list(map(as_object, records)) if isinstance(records, list) else []
        keys = list(dict.fromkeys(key for record in records for key in record))
        if not keys or (title == "items" and (_ONLY_WISHED & {*keys} or {*keys} <= _WISHED)):
            continue
        if len(keys) * len(records) > MAX_SHEET_BYTES:
            raise grid.refuse_row_count()
        rows = (
            grid.Row(number, grid.clean_cells([as_text(record.get(key)) for key in keys]))
            for number, record in enumerate(records, start=1)
        )
        title = make_storable(title, length=100)
        grids.append(
            grid.Grid(grid.collect_rows(rows), title, header=grid.Row(0, grid.clean_cells(keys)))
        )
    return grids


def read_prototype(document: Any, *, closet: Closet) -> list[Entry]:
    if isinstance(document, dict) and "_format" in document:
        document = _unpack_backup(document)
    if not isinstance(document, dict) or _KNOWN.isdisjoint(document):
        raise FileError(
            _("This JSON file is not a wardrobe, history, wishlist, list of stores or backup.")
        )
    reader, identities = GarmentReader(vocabulary=load_vocabulary(closet)), Identities()
    entries = [_read_owner(document["owner"])] if isinstance(document.get("owner"), dict) else []
    for section, type in _SECTIONS.items():
        for entry, record in _list_records(document, section, Item):
            _read_item(entry, record, type=type, reader=reader, identities=identities)
            entries.append(entry)
    for entry, record in _list_records(document, "history", Wear):
        entries.append(_read_history(entry, record))
    for section, model in (("stores", Store), ("items", Wish)):
        for entry, record in _list_records(document, section, model):
            entries.append(_read_shopping(entry, record, identities=identities))
    return entries


def _unpack_backup(backup: dict[str, Any]) -> dict[str, Any]:
    if backup["_format"] != _BACKUP_FORMAT:
        problem = _("This backup is in the format “%s”, which this Wearly does not know.")
        raise FileError(problem % str(backup["_format"])[:40])
    document = as_object(backup.get("user_wardrobe"))
    profile = as_object(backup.get("user_profile"))
    profile |= as_object(profile.get("fit_profile"))
    stated = {name: value for name, value in profile.items() if value}
    document["owner"] = as_object(document.get("owner")) | stated
    for part, name in _PARTS.items():
        document[name] = as_object(backup.get(part)).get(name, backup.get(part))
    return document


def _list_records(
    document: Mapping[str, Any], section: str, model: type[OwnedRow]
) -> Iterator[tuple[Entry, dict[str, Any]]]:
    records = document.get(section) or []
    if model is Wear and isinstance(records, dict):
        records = [as_object(record) | {"id": id} for id, record in records.items()]
    if not isinstance(records, list):
        raise FileError(_("“%s” in this file should be a list.") % section)
    if len(records) > MAX_ROWS:
        raise grid.refuse_row_count()
    for number, record in enumerate(records, start=1):
        fields = {_RENAMED.get(name, name): value for name, value in as_object(record).items()}
        where = _("Entry %(number)d of “%(list)s”") % {"number": number, "list": section}
        yield Entry(model=model, subject=SUBJECTS[model], row=number, where=where), fields


def _read_owner(owner: dict[str, Any]) -> Entry:
    entry = Entry(model=Profile, where=_("Profile"))
    renamed = {_RENAMED.get(name, name): value for name, value in owner.items() if value}
    stated = {name: value for name, value in renamed.items() if name in _PROFILE_FIELDS}
    for name in stated.keys() & _FIT_FIELDS:
        # The engine knows the prototype's spellings. What it refuses is reported just below.
        with suppress(InvalidRequestError):
            stated[name] = getattr(read_fit_profile({name: stated[name]}), name)
    read_values(entry, stated, fields=BY_MODEL[Profile].fields)
    return entry


def _read_item(
    entry: Entry,
    record: dict[str, Any],
    *,
    type: str,
    reader: GarmentReader,
    identities: Identities,
) -> None:
    cells = {name: as_text(record.get(name)) for name in FIELDS}
    if type:
        if not find_meaning(cells["type"], group="type"):
            cells["kind"] = cells["kind"] or cells["type"]
        cells |= {"type": type, "season": cells["season"] or Season.ALL}
    reader.fill(entry, cells)
    # A history file knows an item by this id alone.
    entry.uid = identities.take("prototype", cells["id"] or fold(cells["name"]))


def _read_history(entry: Entry, record: dict[str, Any]) -> Entry:
    id, last = as_text(record.get("id")), as_text(record.get("last_worn_date"))
    counter = serializers.IntegerField(min_value=0, max_value=MAX_WEARS)
    entry.where = _("The history of %s") % id[:40]
    try:
        if dates.is_ambiguous(last):
            raise ValidationError(_("The date “%s” is ambiguous. Write it as 2024-03-25.") % last)
        entry.values = {
            "item": derive_uid("prototype", id),
            "count": counter.run_validation(record.get("worn_count") or 0),
            "date": dates.read_date(last) if last else None,
            "event": make_storable(as_text(record.get("last_event")), length=200),
        }
    except INVALID as error:
        entry.problem = explain(error)
    return entry


def _read_shopping(entry: Entry, record: dict[str, Any], *, identities: Identities) -> Entry:
    wanted = _SHOPPING_FIELDS[entry.model]
    stated: dict[str, Any] = {name: as_text(record[name]) for name in wanted if record.get(name)}
    if "tags" in stated:
        stated["tags"] = split_list(stated["tags"])
    for name in stated.keys() & {"url", "source_url"}:
        stated[name] = complete_link(stated[name])
    if "added_on" in stated:
        with suppress(ValidationError):
            text = stated["added_on"]
            stated["added_on"] = text if dates.is_ambiguous(text) else dates.read_date(text)
    # The wishlist itself knows which words are categories.
    fields = {**BY_MODEL[entry.model].fields, "category": serializers.CharField(max_length=60)}
    read_values(entry, stated, fields=fields)
    if "name" not in entry.values:
        entry.problem = _("It has no name.")
    name = fold_name(entry.values.get("name", ""))
    sort = "store" if entry.model is Store else "wish"
    entry.uid = identities.take("prototype", sort, as_text(record.get("id")), name)
    return entry
