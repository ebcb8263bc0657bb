"""Reads an archive's records as entries."""

import posixpath
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Profile
from transfer.archive.format import FORMAT, MANIFEST, MISSING, VERSION, Table, read_values
from transfer.archive.tables import TABLES
from transfer.entries import MAX_DOCUMENT_BYTES, Entry, FileError, Reading
from transfer.models import Format
from transfer.reading.text import parse_json
from transfer.reading.zips import Zip
from wardrobe.vision.pictures.decoding import MAX_BYTES

_IDENTITY = {"id": serializers.UUIDField()}
_MAX_RECORDS = 500_000


def find_manifest(package: Zip) -> str | None:
    """Safari unpacks a download, and zipping that again puts everything in a folder."""
    found = (path for path in package.members if posixpath.basename(path) == MANIFEST)
    return min(found, key=len, default=None)


def read_archive(package: Zip, *, manifest: str) -> Reading:
    root = posixpath.dirname(manifest)
    described = _read_document(package, manifest)
    names = _read_manifest(described)
    unknown = names - {table.name for table in TABLES}
    entries: list[Entry] = []
    most = _MAX_RECORDS * package.allowances
    for table in (table for table in TABLES if table.name in names):
        records = _read_document(package, posixpath.join(root, table.path))
        if not isinstance(records, list) or not all(isinstance(each, dict) for each in records):
            raise FileError(_("“%s” should be a list of records.") % table.path)
        if len(entries) + len(records) > most and not package.is_unlimited:
            raise FileError(_("This export has too many records: the limit is %d.") % most)
        known = {*table.dated_fields, "id", "files"}
        unknown |= {f"{table.name}.{name}" for each in records for name in each.keys() - known}
        entries += _read_records(records, table=table, package=package, root=root)
    note = _("This Wearly does not know %s, and left it out. A newer one may.")
    notes = [note % ", ".join(sorted(unknown))] if unknown else []
    if isinstance(missing := described.get(MISSING), list):
        note = _("A picture of “%s” was lost or damaged before this export was made.")
        notes += [note % str(name) for name in missing]
    return Reading(format=Format.ARCHIVE, entries=entries, notes=notes)


def _read_manifest(manifest: Any) -> set[str]:
    """Return the names of its tables."""
    match manifest:
        case {"format": format, "version": int(version)} if format == FORMAT and version > VERSION:
            problem = _(
                "This export is from a newer Wearly: its format is version %(theirs)d, and this "
                "site reads up to version %(ours)d. Upgrade the site, then import it again."
            )
            raise FileError(problem % {"theirs": version, "ours": VERSION})
        case {"format": format, "version": int(), "tables": list(names)} if format == FORMAT:
            return set(map(str, names))
    raise FileError(_("“%s” does not describe a Wearly export.") % MANIFEST)


def _read_document(package: Zip, path: str) -> Any:
    most = MAX_DOCUMENT_BYTES * package.allowances
    limit = package.unpacked_size if package.is_unlimited else most
    return parse_json(package.read(path, max_bytes=limit), name=path)


def _read_records(
    records: list[dict[str, Any]], *, table: Table, package: Zip, root: str
) -> Iterator[Entry]:
    is_profile = table.model is Profile
    fields = table.fields if is_profile else {**_IDENTITY, **table.dated_fields}
    for number, record in enumerate(records[:1] if is_profile else records, start=1):
        entry = Entry(
            model=table.model,
            subject="" if table.is_part else table.name,
            row=number,
            where=_("Record %(number)d of %(file)s") % {"number": number, "file": table.path},
        )
        read_values(entry, record, fields=fields, required=("id", *table.required))
        entry.uid = entry.values.pop("id", entry.uid)
        if table.file_fields and isinstance(files := record.get("files"), dict):
            entry.files = {
                label: partial(package.read, posixpath.join(root, str(path)), max_bytes=MAX_BYTES)
                for label, path in files.items()
            }
        yield entry
