"""Tells from its content what a file is, and hands it to the right reader."""

import io
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import IO, Any

from django.utils.translation import gettext as _

from accounts.models import Closet
from transfer.archive.reading import find_manifest, read_archive
from transfer.entries import (
    GROWTH_ALLOWANCE,
    MAX_DOCUMENT_BYTES,
    MAX_MEMBERS,
    MAX_ROWS,
    MAX_SHEET_BYTES,
    MEGABYTE,
    FileError,
    Reading,
)
from transfer.models import Format
from transfer.reading.peers import database, libre_closet, wardrowbe
from transfer.reading.peers.belongings import Belongings, read_belongings
from transfer.reading.peers.finding import find_in_documents, find_in_zip
from transfer.reading.pictures import Album, describe_photo
from transfer.reading.prototype import SUBJECTS, read_prototype, read_records
from transfer.reading.sheets.delimited import read_delimited
from transfer.reading.sheets.grid import Grid, refuse_row_count
from transfer.reading.sheets.sheet import read_sheet
from transfer.reading.sheets.workbook import OLD_WORKBOOK, WORKBOOK_PARTS, read_workbook
from transfer.reading.text import Decoded, decode_text, parse_documents, parse_json
from transfer.reading.zips import Zip, is_zip
from wardrobe.vision.pictures.decoding import MAX_BYTES, detect_format

_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_NUMBERS = "Index/Document.iwa"
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[{"\]])')
_SIGNATURE_BYTES = 256
# The ZIPs inside a ZIP are held in memory.
_MAX_INNER_BYTES = 256 * MEGABYTE


def measure_file(file: IO[bytes]) -> int:
    """Its size once unpacked. Raises `FileError` for what can be refused without reading it."""
    size = file.seek(0, os.SEEK_END)
    if not size:
        raise FileError(_("This file is empty."))
    return Zip(file).unpacked_size if is_zip(file) else size


def read_import(
    file: IO[bytes],
    *,
    name: str,
    closet: Closet,
    options: Mapping[str, Any],
    is_unlimited: bool = False,
) -> Reading:
    """The same file and options always give the same entries, so that work can be resumed."""
    package = Zip(file, is_unlimited=is_unlimited) if is_zip(file) else None
    if package and (manifest := find_manifest(package)):
        return read_archive(package, manifest=manifest)
    reader = _Reader(closet, options)
    if package and WORKBOOK_PARTS.isdisjoint(package.members):
        return reader.add_encoding(reader.read_bundle(package))
    return reader.add_encoding(reader.read_file(file, name=name))


@dataclass
class _Reader:
    closet: Closet
    options: Mapping[str, Any]
    _texts: list[Decoded] = field(default_factory=list)

    def read_file(self, file: IO[bytes], *, name: str) -> Reading:
        file.seek(0)
        data = file.read(MAX_BYTES + 1)
        if detect_format(data[:_SIGNATURE_BYTES]):
            photo = describe_photo(lambda: data, name=name, crc=zlib.crc32(data), size=len(data))
            return Reading(format=Format.PHOTOS, entries=[photo])
        if data.startswith(database.SIGNATURE):
            data += file.read(MAX_DOCUMENT_BYTES + 1 - len(data))
            return self._read_peer(libre_closet.read_database(data))
        if not (grids := _open_workbook(file)):
            text = self._decode(data)
            if not (_JSON_START.match(text) or name.lower().endswith(".json")):
                grids = [read_delimited(text)]
                if page := wardrowbe.convert_table(grids[0]):
                    return self._read_peer(wardrowbe.read_pages([page]))
            elif found := find_in_documents({name: parse_documents(text, name=name)}):
                return self._read_peer(found)
            elif not (grids := read_records(document := parse_json(text, name=name))):
                entries = read_prototype(document, closet=self.closet)
                return Reading(format=Format.PROTOTYPE, entries=entries)
        return read_sheet(grids, closet=self.closet, options=self.options)

    def read_bundle(self, package: Zip) -> Reading:
        """A ZIP of photos, perhaps with sheets, or of another app's or the prototype's files."""
        if _NUMBERS in package.members:
            raise _refuse_document()
        packages = {path: each for each in _unwrap(package) for path in each.members}
        paths = sorted(packages)
        if not paths:
            raise FileError(_("This ZIP is empty."))
        if found := find_in_zip(packages, decode=self._decode):
            return self._read_peer(found, packages=packages)
        self._texts.clear()
        if all(path.lower().endswith(".json") for path in paths):
            return self._read_documents(packages)
        sheets = [path for path in paths if path.lower().endswith(_SHEET_SUFFIXES)]
        if not sheets:
            return Reading(format=Format.PHOTOS, entries=Album(packages).list_unclaimed())
        grids: list[Grid] = []
        # Notion writes a table twice, as it is shown and whole, and each row again as a page.
        whole = [path for path in sheets if f"{path[:-4]}_all.csv" not in packages]
        for path in whole:
            data = packages[path].read(path, max_bytes=MAX_DOCUMENT_BYTES)
            own = _open_workbook(io.BytesIO(data)) or [read_delimited(self._decode(data))]
            # A second sheet may well be a copy of the first, so it is read only on request.
            grids += [
                replace(grid, title=f"{path} {grid.title}".strip(), is_hidden=True)
                if grids
                else grid
                for grid in own
            ]
            if sum(len(grid.rows) for grid in grids) > 2 * MAX_ROWS:
                raise refuse_row_count()
        if len(grids) > 1 and not grids[0].title:
            grids[0] = replace(grids[0], title=whole[0])
        album = Album({p: packages[p] for p in paths if p not in sheets and not p.endswith(".md")})
        reading = read_sheet(grids, closet=self.closet, options=self.options, album=album)
        return replace(reading, entries=[*reading.entries, *album.list_unclaimed()])

    def add_encoding(self, reading: Reading) -> Reading:
        """Show how the text was decoded, and ask if that is in doubt."""
        if not self._texts:
            return reading
        shown = max(self._texts, key=lambda each: each.is_doubtful)
        choices = {**reading.choices, "encoding": shown.encoding, "example": shown.example}
        questions = dict(reading.questions)
        if shown.is_doubtful and not self.options.get("encoding"):
            question = _("The file does not say how its text is encoded. Is “%s” spelt right?")
            questions["encoding"] = question % shown.example
        return replace(reading, choices=choices, questions=questions)

    def _read_peer(
        self, found: Belongings, *, packages: Mapping[str, Zip] | None = None
    ) -> Reading:
        return read_belongings(found, closet=self.closet, options=self.options, packages=packages)

    def _read_documents(self, packages: Mapping[str, Zip]) -> Reading:
        entries = []
        for path in sorted(packages):
            text = self._decode(packages[path].read(path, max_bytes=MAX_SHEET_BYTES))
            document = parse_json(text, name=PurePosixPath(path).name)
            if len(packages) == 1 and (grids := read_records(document)):
                return read_sheet(grids, closet=self.closet, options=self.options)
            entries += read_prototype(document, closet=self.closet)
            if len(entries) > 2 * MAX_ROWS:
                raise refuse_row_count()
        # A history needs its wardrobe first, whatever the files are called.
        entries.sort(key=lambda entry: list(SUBJECTS).index(entry.model))
        return Reading(format=Format.PROTOTYPE, entries=entries)

    def _decode(self, data: bytes) -> str:
        if data.startswith((b"%PDF", b"<")):
            raise _refuse_document()
        if len(data) > MAX_SHEET_BYTES:
            problem = _("This file is too large: the limit for CSV and JSON is %d MB.")
            raise FileError(problem % (MAX_SHEET_BYTES // MEGABYTE))
        self._texts.append(decode_text(data, encoding=self.options.get("encoding")))
        return self._texts[-1].text


def _open_workbook(file: IO[bytes]) -> list[Grid]:
    """Nothing, if it is no workbook."""
    if is_zip(file):
        return read_workbook(file, package=Zip(file)) or [Grid([])]
    file.seek(0)
    return read_workbook(file) if file.read(len(OLD_WORKBOOK)) == OLD_WORKBOOK else []


def _unwrap(package: Zip) -> list[Zip]:
    """Notion's export is a ZIP of ZIPs, which are parts of one whole."""
    if not all(path.lower().endswith(".zip") for path in package.members):
        return [package]
    too_large = FileError(_("The ZIPs inside this one are too large. Import them one by one."))
    if package.unpacked_size > _MAX_INNER_BYTES:
        raise too_large
    parts = []
    bytes_left, files_left = GROWTH_ALLOWANCE + _MAX_INNER_BYTES, MAX_MEMBERS
    for path in package.members:
        parts.append(part := Zip(io.BytesIO(package.read(path, max_bytes=_MAX_INNER_BYTES))))
        bytes_left, files_left = bytes_left - part.unpacked_size, files_left - len(part.members)
        if min(bytes_left, files_left) < 0:
            raise too_large
        if find_manifest(part):
            raise FileError(_("“%s” inside this ZIP is a Wearly export. Import it alone.") % path)
    return parts


def _refuse_document() -> FileError:
    return FileError(_("Wearly cannot read this kind of document. Save it as CSV or XLSX."))
