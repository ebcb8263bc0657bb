"""Tells from its content what a file is, and hands it to the right reader."""

import io
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO, Any

from django.utils.translation import gettext as _

from accounts.models import Closet
from transfer import limits
from transfer.archive.reading import find_manifest, read_archive
from transfer.entries import Reading, Route
from transfer.limits import MEGABYTE, FileError
from transfer.models import Format
from transfer.reading.pictures import Album, describe_photo
from transfer.reading.prototype import read_prototype
from transfer.reading.sheets.delimited import read_delimited
from transfer.reading.sheets.grid import Grid, refuse_row_count
from transfer.reading.sheets.sheet import read_sheet
from transfer.reading.sheets.workbook import WORKBOOK, read_workbook
from transfer.reading.text import decode_text, parse_json
from transfer.reading.zips import Zip, is_zip
from wardrobe.vision.pictures import MAX_BYTES
from wardrobe.vision.pictures.formats import detect_format

_SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OTHER_SPREADSHEETS = {"content.xml", "Index/Document.iwa", "xl/workbook.bin"}
_JSON_START = re.compile(r'\s*(\{|\[\s*[\[{"\]])')
_SIGNATURE_BYTES = 256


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
    if is_zip(file):
        package = Zip(file, is_unlimited=is_unlimited)
        if manifest := find_manifest(package):
            return read_archive(package, manifest=manifest)
        if WORKBOOK in package.members:
            return read_sheet(read_workbook(file, package=package), closet=closet, options=options)
        return _read_bundle(package, closet=closet, options=options)
    file.seek(0)
    data = file.read(MAX_BYTES + 1)
    if detect_format(data[:_SIGNATURE_BYTES]):
        photo = describe_photo(lambda: data, name=name, crc=zlib.crc32(data), size=len(data))
        return Reading(format=Format.PHOTOS, entries=[photo])
    text = _decode(data)
    if _JSON_START.match(text) or name.lower().endswith(".json"):
        entries = read_prototype(parse_json(text, name=name), closet=closet)
        return Reading(format=Format.PROTOTYPE, entries=entries)
    return read_sheet([read_delimited(text)], closet=closet, options=options)


def _read_bundle(package: Zip, *, closet: Closet, options: Mapping[str, Any]) -> Reading:
    """A ZIP of photos, which may have a sheet beside them, or of the prototype's files."""
    if not _OTHER_SPREADSHEETS.isdisjoint(package.members):
        raise _refuse_spreadsheet()
    paths = sorted(package.members)
    sheet = next((path for path in paths if path.lower().endswith(_SHEET_SUFFIXES)), None)
    if paths and all(path.lower().endswith(".json") for path in paths):
        return _read_documents(package, closet=closet)
    album = Album(package, paths=[path for path in paths if path != sheet])
    if sheet is None:
        if not paths:
            raise FileError(_("This ZIP is empty."))
        return Reading(format=Format.PHOTOS, entries=album.list_unclaimed())
    grids = _open_sheet(package.read(sheet, max_bytes=limits.MAX_DOCUMENT_BYTES))
    reading = read_sheet(grids, closet=closet, options=options, album=album)
    return replace(reading, entries=[*reading.entries, *album.list_unclaimed()])


def _read_documents(package: Zip, *, closet: Closet) -> Reading:
    entries = []
    for path in sorted(package.members):
        text = _decode(package.read(path, max_bytes=limits.MAX_SHEET_BYTES))
        entries += read_prototype(parse_json(text, name=PurePosixPath(path).name), closet=closet)
        if len(entries) > 2 * limits.MAX_ROWS:
            raise refuse_row_count()
    # A history needs its wardrobe first, whatever the files are called.
    entries.sort(key=lambda entry: list(Route).index(entry.route))
    return Reading(format=Format.PROTOTYPE, entries=entries)


def _open_sheet(data: bytes) -> list[Grid]:
    file = io.BytesIO(data)
    if is_zip(file):
        return read_workbook(file, package=Zip(file))
    return [read_delimited(_decode(data))]


def _decode(data: bytes) -> str:
    if data.startswith((_OLD_EXCEL, b"%PDF", b"<")):
        raise _refuse_spreadsheet()
    if len(data) > limits.MAX_SHEET_BYTES:
        problem = _("This file is too large: the limit for CSV and JSON is %d MB.")
        raise FileError(problem % (limits.MAX_SHEET_BYTES // MEGABYTE))
    return decode_text(data)


def _refuse_spreadsheet() -> FileError:
    return FileError(
        _("Wearly cannot read this kind of document. Save it as CSV, or as XLSX with no password.")
    )
