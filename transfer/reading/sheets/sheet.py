"""Reads a sheet's rows as items."""

import re
import uuid
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Closet
from transfer.entries import Column, Entry, Identities, Reading, Route, make_storable
from transfer.limits import FileError
from transfer.models import Format
from transfer.reading.garments import GarmentReader, is_blank
from transfer.reading.pictures import PHOTO, Album
from transfer.reading.sheets import dates, prices
from transfer.reading.sheets.grid import Grid
from transfer.reading.sheets.layout import Layout, Line, lay_out
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.words import fold

# What tells two garments apart. A corrected price or note does not make a row a new one.
_IDENTIFYING = ("name", "type", "kind", "color", "brand", "size", "purchased_on")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_EXAMPLES = 3


def read_sheet(
    grids: Sequence[Grid], *, closet: Closet, options: Mapping[str, Any], album: Album | None = None
) -> Reading:
    vocabulary = load_vocabulary(closet)
    layout = lay_out(grids, options=options, vocabulary=vocabulary)
    order = options.get("date_order") or dates.detect_order(layout.list_cells("purchased_on"))
    mark = options.get("decimal_mark") or prices.detect_mark(layout.list_cells("price"))
    home = closet.profile.currency
    reader = GarmentReader(
        vocabulary=vocabulary,
        date_order=order,
        decimal_mark=mark,
        currency=prices.find_currency(layout.get_heading("price"), likely=(home,)),
        home_currency=home,
    )
    identities = Identities()
    entries = [
        _read_line(line, reader=reader, album=album, identities=identities) for line in layout.lines
    ]
    return Reading(
        format=Format.SHEET,
        entries=entries,
        notes=[*layout.notes, *_note_absent_pictures(layout, album=album)],
        questions=dict(_ask(layout, reader=reader, options=options)),
        columns=_describe_columns(layout),
        header_row=layout.header_row,
    )


def _read_line(
    line: Line, *, reader: GarmentReader, album: Album | None, identities: Identities
) -> Entry:
    cells = line.cells
    entry = Entry(
        route=Route.ITEM, model=Item, subject="items", row=line.row.number, where=line.where
    )
    named = "" if is_blank(cells.get("picture", "")) else cells["picture"]
    picture = line.row.picture or (album and album.claim(named or cells.get("name", "")))
    if picture:
        entry.files[PHOTO] = picture
    elif named and album:
        entry.notes.append(_("Its picture “%s” is not in the ZIP.") % named[:100])
    reader.fill(entry, cells)
    entry.problem = line.problem or entry.problem
    if not entry.problem and _UUID.fullmatch(cells.get("id", "")):
        entry.uid = uuid.UUID(cells["id"])
    elif not entry.problem:
        marks = [fold(str(entry.values.get(name, ""))) for name in _IDENTIFYING]
        if picture and "name" not in entry.values:
            marks.append(_fingerprint(picture))
        entry.uid = identities.take("row", *marks)
    return entry


def _fingerprint(picture: Callable[[], bytes]) -> str:
    """A row with no name is known by its picture."""
    try:
        return str(zlib.crc32(picture()))
    except FileError:
        return ""


def _ask(
    layout: Layout, *, reader: GarmentReader, options: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    has_pictures = any(line.row.picture for line in layout.lines)
    if not (layout.mapping.keys() & {"name", "type", "kind", "picture"} or has_pictures):
        yield "columns", _("No column seems to name the pieces. Choose the one that does.")
    elif not layout.header_row and not options.get("columns"):
        yield "columns", _("This sheet has no header row. Check what each column holds.")
    if not reader.date_order and (found := layout.find("purchased_on", dates.is_ambiguous)):
        question = _("%(where)s: the date “%(text)s” is ambiguous. Is the day or the month first?")
        yield "date_order", question % found
    is_unclear = partial(prices.is_ambiguous, mark=reader.decimal_mark)
    if not options.get("decimal_mark") and (found := layout.find("price", is_unclear)):
        question = _("%(where)s: the price “%(text)s” is ambiguous. Which is the decimal mark?")
        yield "decimal_mark", question % found


def _note_absent_pictures(layout: Layout, *, album: Album | None) -> Iterator[str]:
    named = (line for line in layout.lines if not is_blank(line.cells.get("picture", "")))
    if album is None and any(line.row.picture is None for line in named):
        yield _(
            "This sheet refers to pictures that did not come with it. "
            "To bring them in, put the sheet and its picture files into one ZIP."
        )


def _describe_columns(layout: Layout) -> list[Column]:
    fields = {index: name for name, index in layout.mapping.items()}
    columns = []
    for index, heading in enumerate(layout.headings):
        cells = filter(None, (line.row.get_cell(index) for line in layout.lines))
        examples = [make_storable(cell, length=60) for cell in islice(cells, _EXAMPLES)]
        if heading or examples:
            heading = heading or _("Column %s") % _name_column(index)
            columns.append(
                Column(
                    number=index + 1,
                    heading=make_storable(heading, length=100),
                    field=fields.get(index),
                    examples=examples,
                )
            )
    return columns


def _name_column(index: int) -> str:
    """As a spreadsheet does: A to Z, then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_name_column(rounds - 1) if rounds else "") + ascii_uppercase[letter]
