"""Reads the tabs of a workbook and, from an XLSX, the pictures, links and currencies in them."""

import io
import json
import posixpath
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring, iterparse
from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import MEGABYTE, FileError
from transfer.reading.sheets.grid import Grid, Row, clean_cells, collect_rows, refuse_row_count
from transfer.reading.zips import Zip
from wardrobe.vision.pictures.decoding import MAX_BYTES

# The part by which a ZIP is known to be an XLSX, an XLSB or an ODS.
_WORKBOOK = "xl/workbook.xml"
WORKBOOK_PARTS = frozenset({_WORKBOOK, "xl/workbook.bin", "content.xml"})
OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"

_SECONDS = 60
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# In a number format, [$€-407] names a currency and [$-409] only a language.
_CURRENCY_IN_FORMAT = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥₹])")
_LINK_IN_FORMULA = re.compile(r'(?:HYPERLINK|IMAGE)\(\s*"(http[^"]+)"', re.IGNORECASE)
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")


@dataclass
class _Extras:
    """What calamine does not tell of a row. Currencies and links are by column."""

    picture: Callable[[], bytes] | None = None
    currencies: dict[int, str] = field(default_factory=dict)
    links: dict[int, str] = field(default_factory=dict)


def read_workbook(file: IO[bytes], *, package: Zip | None = None) -> list[Grid]:
    """An XLS is no ZIP, and so has no `package`."""
    members = package.members if package else {}
    parts = (each for path, each in members.items() if not re.search("media/|^Pictures/", path))
    if (sum(part.file_size for part in parts) or file.seek(0, 2)) > entries.MAX_DOCUMENT_BYTES:
        problem = _("This workbook is too large: without its pictures, the limit is %d MB.")
        raise FileError(problem % (entries.MAX_DOCUMENT_BYTES // MEGABYTE))
    tabs = _read_cells(file)
    try:
        extras = dict(_find_extras(package)) if package and _WORKBOOK in members else {}
    except (LookupError, ParseError, ValueError) as error:
        raise _refuse_damage() from error
    grids = []
    for title, is_hidden, filled in tabs:
        cells, more = dict(filled), extras.get(title, {})
        rows = (
            _write_row(number, dict(cells.get(number, ())), more.get(number, _Extras()))
            for number in sorted({*cells, *more})
        )
        grids.append(Grid(collect_rows(rows), title, is_hidden=is_hidden, is_bare=not extras))
    return grids


def _read_cells(file: IO[bytes]) -> Any:
    program = [sys.executable, "-P", str(Path(__file__).with_name("cells.py"))]
    program += [str(2 * entries.MAX_ROWS), str(entries.MAX_DOCUMENT_BYTES)]
    too_large = FileError(
        _("This workbook is too large to open. Delete any cells far from its table, or use CSV.")
    )
    file.seek(0)
    try:
        run = subprocess.run(
            program, input=file.read(), capture_output=True, timeout=_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise too_large from error
    if not run.returncode:
        return json.loads(run.stdout)
    if b"too many rows" in run.stderr:
        raise refuse_row_count()
    raise too_large if re.search(rb"(?i)memory|cell limit", run.stderr) else _refuse_damage()


def _refuse_damage() -> FileError:
    return FileError(
        _("This workbook is damaged or has a password. Save it as CSV, or again without one.")
    )


def _write_row(number: int, values: Mapping[int, str | float], extras: _Extras) -> Row:
    """Numbers become text that can be read in one way only."""
    cells = [""] * (max(values, default=-1) + 1)
    for index, value in values.items():
        if isinstance(value, str):
            cells[index] = value
        else:
            digits = f"{value:.2f}".rstrip("0").removesuffix(".")
            cells[index] = f"{digits} {extras.currencies.get(index, '')}"
    return Row(number, clean_cells(cells), picture=extras.picture, links=extras.links)


def _find_extras(package: Zip) -> Iterator[tuple[str, Mapping[int, _Extras]]]:
    """By tab and row."""
    parts = _read_links(package, _WORKBOOK)
    currencies, placed = _list_currencies(package), _list_placed_pictures(package)
    for tab in _parse(package, _WORKBOOK).iterfind(".//{*}sheet"):
        part = parts.get(tab.get(f"{_RELATION}id", ""), "")
        links, pictures = _read_links(package, part), []
        rows: dict[int, _Extras] = defaultdict(_Extras)
        for row, column, cell in _list_cells(package, part):
            if sign := currencies.get(cell.get("s", "0")):
                rows[row].currencies[column] = sign
            if formula := _LINK_IN_FORMULA.search(cell.findtext("{*}f", "")):
                rows[row].links[column] = formula[1]
            if link := links.get(cell.get(f"{_RELATION}id", "")):
                rows[row].links[column] = link
            if path := placed.get(cell.get("vm", "")):
                pictures.append((row, path))
        for drawing in links.values():
            if "/drawings/" in drawing and drawing.endswith(".xml"):
                pictures += _list_anchors(package, drawing=drawing)
        for row, path in reversed(pictures):
            rows[row].picture = partial(package.read, path, max_bytes=MAX_BYTES)
        yield tab.get("name", ""), rows


def _list_cells(package: Zip, part: str) -> Iterator[tuple[int, int, Element]]:
    """Each cell and each hyperlink, with its row's number and its column's index."""
    content = package.read(part, max_bytes=entries.MAX_DOCUMENT_BYTES)
    for _event, element in iterparse(io.BytesIO(content)):
        if element.tag.endswith(("}c", "}hyperlink")):
            if address := _ADDRESS.match(element.get("r") or element.get("ref", "")):
                places = enumerate(reversed(address[1]))
                column = sum((ord(letter) - ord("@")) * 26**place for place, letter in places)
                yield int(address[2]), column - 1, element
        elif element.tag.endswith("}row"):
            element.clear()


def _list_currencies(package: Zip) -> dict[str, str]:
    """The sign that each style shows, by the style's number."""
    styles = _parse(package, "xl/styles.xml")
    formats = {
        each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")
    }
    return {
        str(number): sign[1] or sign[2]
        for number, style in enumerate(styles.iterfind("{*}cellXfs/*"))
        if (sign := _CURRENCY_IN_FORMAT.search(formats.get(style.get("numFmtId"), "")))
    }


def _list_placed_pictures(package: Zip) -> dict[str, str]:
    """Excel's "Place in cell": a cell's `vm` leads through four lists to a picture's path."""
    metadata, relations = _parse(package, "xl/metadata.xml"), "xl/richData/richValueRel.xml"
    values = _parse(package, "xl/richData/rdrichvalue.xml")
    structures = _parse(package, "xl/richData/rdrichvaluestructure.xml")
    media, related = _read_links(package, relations), _parse(package, relations)
    blocks, paths = metadata.findall(".//{*}rvb"), {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/*/*") if blocks else ()):
        value = _follow(values, _follow(blocks, record.get("v")).get("i"))
        for key, part in zip(_follow(structures, value.get("s")), value, strict=False):
            if key.get("n") == "_rvRel:LocalImageIdentifier":
                paths[str(number + 1)] = media[_follow(related, part.text).attrib[f"{_RELATION}id"]]
    return paths


def _follow(elements: Element | Sequence[Element], index: str | None) -> Element:
    return elements[int(index or 0)]


def _list_anchors(package: Zip, *, drawing: str) -> Iterator[tuple[int, str]]:
    media = _read_links(package, drawing)
    for anchor in _parse(package, drawing):
        top, blip = anchor.findtext("{*}from/{*}row"), anchor.find(".//{*}blip")
        if top and blip is not None and (path := media.get(blip.get(f"{_RELATION}embed", ""))):
            # A picture that pokes into the rows above and below belongs to the middle one.
            spills = int(anchor.findtext("{*}to/{*}row") or top) - int(top) == 2
            yield int(top) + (2 if spills else 1), path


def _read_links(package: Zip, part: str) -> dict[str, str]:
    """Web addresses, and the paths of other parts."""
    folder, name = posixpath.split(part)
    links = {}
    for link in _parse(package, f"{folder}/_rels/{name}.rels"):
        target = link.get("Target", "")
        if link.get("TargetMode") != "External":
            target = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        links[link.get("Id", "")] = target
    return links


def _parse(package: Zip, part: str) -> Element:
    """A part that is absent has nothing in it."""
    if part not in package.members:
        return Element("absent")
    root: Element = fromstring(package.read(part, max_bytes=entries.MAX_DOCUMENT_BYTES))
    return root
