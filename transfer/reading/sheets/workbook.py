"""Reads the tabs of an XLSX workbook, with the pictures that lie on their rows."""

import posixpath
import re
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import partial
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile

from defusedxml.ElementTree import fromstring
from django.utils.translation import gettext as _

from transfer import limits
from transfer.limits import MEGABYTE, FileError
from transfer.reading.sheets.grid import Grid, Row, clean_cells, collect_rows, refuse_row_count
from transfer.reading.zips import Zip
from wardrobe.vision.pictures import MAX_BYTES

WORKBOOK = "xl/workbook.xml"

# openpyxl passes on whatever bad XML makes its own code raise.
_DAMAGE = (
    *(ArithmeticError, AttributeError, BadZipFile, EOFError, LookupError, OSError),
    *(ParseError, TypeError, ValueError, zlib.error),
)
_LAST_ROW = 1_048_576
_RELATION = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# In a number format, [$€-407] names a currency and [$-409] only a language.
_CURRENCY_IN_FORMAT = re.compile(r"\[\$([^\]-]+)|(?<!\[)([$€£¥₹])")

# It warns of every feature that it would lose in saving, and nothing is saved here.
warnings.filterwarnings("ignore", module="openpyxl")


def read_workbook(file: IO[bytes], *, package: Zip) -> list[Grid]:
    # Imported here because it loads numpy, which a web process has no other use for.
    import openpyxl

    _check_size(package)
    try:
        pictures = _find_pictures(package)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        grids: list[Grid] = []
        for tab in book.worksheets:
            if tab.sheet_state == "visible":
                rows = _list_rows(tab, pictures=pictures.get(tab.title, {}))
                grids.append(Grid(collect_rows(rows), tab.title))
            if sum(len(grid.rows) for grid in grids) > 2 * limits.MAX_ROWS:
                raise refuse_row_count()
    except _DAMAGE as error:
        raise FileError(_("This workbook is damaged. Save it again, as XLSX or CSV.")) from error
    return grids


def _check_size(package: Zip) -> None:
    parts = (each for path, each in package.members.items() if "/media/" not in path)
    if sum(part.file_size for part in parts) > limits.MAX_DOCUMENT_BYTES:
        problem = _("This workbook is too large: without its pictures, the limit is %d MB.")
        raise FileError(problem % (limits.MAX_DOCUMENT_BYTES // MEGABYTE))


def _list_rows(tab: Any, *, pictures: Mapping[int, Callable[[], bytes]]) -> Iterator[Row]:
    # Some programs state a wrong size for the tab, which would cut it short.
    tab.reset_dimensions()
    number = 0
    for number, cells in enumerate(islice(tab.iter_rows(), _LAST_ROW), start=1):
        texts = [_write_cell(cell) for cell in cells[: limits.MAX_COLUMNS]]
        yield Row(number, clean_cells(texts), pictures.get(number))
    yield from (Row(below, [], pictures[below]) for below in sorted(pictures) if below > number)


def _write_cell(cell: Any) -> str:
    """As text that can be read in one way only."""
    value = cell.value
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    number = f"{value:.2f}".rstrip("0").removesuffix(".")
    sign = _CURRENCY_IN_FORMAT.search(cell.number_format or "")
    return f"{number} {sign[1] or sign[2]}" if sign else number


def _find_pictures(package: Zip) -> dict[str, dict[int, Callable[[], bytes]]]:
    """By tab and row. openpyxl would load every picture into memory to tell the same."""
    found: dict[str, dict[int, Callable[[], bytes]]] = {}
    tabs = _read_links(package, WORKBOOK)
    for tab in _parse(package, WORKBOOK).iterfind(".//{*}sheet"):
        by_row = found.setdefault(tab.get("name", ""), {})
        for part in _read_links(package, tabs.get(tab.get(f"{_RELATION}id", ""), "")).values():
            if "/drawings/" in part and part.endswith(".xml"):
                for row, path in _list_anchors(package, drawing=part):
                    by_row.setdefault(row, partial(package.read, path, max_bytes=MAX_BYTES))
    return found


def _list_anchors(package: Zip, *, drawing: str) -> Iterator[tuple[int, str]]:
    media = _read_links(package, drawing)
    for anchor in _parse(package, drawing):
        top, blip = anchor.findtext("{*}from/{*}row"), anchor.find(".//{*}blip")
        if top and blip is not None and (path := media.get(blip.get(f"{_RELATION}embed", ""))):
            # A picture that pokes into the rows above and below belongs to the middle one.
            spills = int(anchor.findtext("{*}to/{*}row") or top) - int(top) == 2
            yield int(top) + (2 if spills else 1), path


def _read_links(package: Zip, part: str) -> dict[str, str]:
    folder, name = posixpath.split(part)
    links = f"{folder}/_rels/{name}.rels"
    if links not in package.members:
        return {}
    return {
        link.get("Id", ""): posixpath.normpath(
            posixpath.join(folder, link.get("Target", ""))
        ).lstrip("/")
        for link in _parse(package, links)
    }


def _parse(package: Zip, part: str) -> Element:
    root: Element = fromstring(package.read(part, max_bytes=limits.MAX_DOCUMENT_BYTES))
    return root
