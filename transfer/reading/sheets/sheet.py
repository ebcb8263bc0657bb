"""Reads a sheet's rows as items and wishes."""

import re
import uuid
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.models import Wish
from transfer.entries import Entry, FileError, Identities, Reading
from transfer.models import Format
from transfer.reading.garments import GarmentReader, is_blank, keep_in_notes
from transfer.reading.pictures import PHOTO, Album
from transfer.reading.sheets import dates
from transfer.reading.sheets.columns import DATES, FIELDS, PRICES
from transfer.reading.sheets.grid import Grid
from transfer.reading.sheets.known import IDENTIFYING, recognise
from transfer.reading.sheets.layout import Layout, Line, Use, lay_out
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.terms import Availability, fold
from wearly_lib import prices

_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_ONLINE = re.compile("https?://", re.IGNORECASE)
_NAMING = frozenset({"name", "type", "kind"})
_WISHED = frozenset({"name", "kind", "color", "brand", "price", "currency", "tags", "source_url"})


def read_sheet(
    grids: Sequence[Grid], *, closet: Closet, options: Mapping[str, Any], album: Album | None = None
) -> Reading:
    vocabulary = load_vocabulary(closet)
    layout = lay_out(grids, options=options, vocabulary=vocabulary)
    home = closet.profile.currency
    reader = GarmentReader(
        vocabulary=vocabulary,
        date_order=options.get("date_order") or dates.detect_order(layout.list_cells(*DATES)),
        decimal_mark=options.get("decimal_mark") or prices.detect_mark(layout.list_cells(*PRICES)),
        home_currency=home,
    )
    readers = {
        heading: replace(reader, currency=prices.find_currency(heading, likely=(home,)))
        for heading in {line.price_heading for line in layout.lines}
    }
    identities, entries, with_ids = Identities(), [], set()
    notes, unmet = list(layout.notes), []
    for line in layout.lines:
        entry = _read_line(line, reader=readers[line.price_heading], album=album)
        if entry.problem and line.row.is_comment:
            notes.append(_("%s was taken for a comment.") % line.where)
            continue
        entries.append(entry)
        unmet += [] if entry.files else [line.cells.get("picture", "")]
        if line.row.uid or _UUID.fullmatch(line.cells.get("id", "")):
            entry.uid = line.row.uid or uuid.UUID(line.cells["id"])
            with_ids.add(entry)
        elif not entry.problem:
            entry.uid = identities.take(*_list_marks(entry))
    recognise(entries, with_ids=with_ids, closet=closet, vocabulary=vocabulary)
    return Reading(
        format=Format.SHEET,
        entries=entries,
        notes=[*notes, *_note_limits(unmet, grids=grids, album=album, currency=home)],
        questions=dict(_ask(layout, reader=reader, options=options)),
        choices=layout.choices,
        signature=layout.signature,
    )


def _read_line(line: Line, *, reader: GarmentReader, album: Album | None) -> Entry:
    cells = dict(line.cells)
    entry = Entry(model=Item, subject="items", row=line.row.number, where=line.where)
    if line.is_shifted:
        cells = {name: text for name, text in cells.items() if name in _NAMING}
    if line.use == Use.WISHLIST:
        cells.pop("availability", None)
    named = "" if is_blank(cells.get("picture", "")) else cells["picture"]
    if picture := line.row.picture or (album and album.claim(named or cells.get("name", ""))):
        entry.files[PHOTO] = picture
    is_remark = line.row.is_comment and line.row.filled == 1
    reader.fill(entry, cells, groups=() if is_remark else line.groups)
    if line.is_shifted:
        keep_in_notes(entry, _("Row as written"), ", ".join(line.row.cells))
        cause = _(
            "It has more cells than the header, so they were kept in the notes. "
            "A value with the separator in it, such as 49,90, needs quotation marks round it."
        )
        entry.notes.append(cause)
    if named and not picture and _ONLINE.search(named):
        keep_in_notes(entry, _("Picture"), named)
    elif named and not picture and album:
        entry.notes.append(_("Its picture “%s” is not in the ZIP.") % named[:100])
    if line.use == Use.RETIRED:
        entry.values["availability"] = Availability.RETIRED.value
        if line.parting:
            entry.values.setdefault("parted_as", line.parting)
    elif line.use == Use.WISHLIST:
        _turn_into_wish(entry, cells=cells)
    return entry


def _turn_into_wish(entry: Entry, *, cells: Mapping[str, str]) -> None:
    """A wish needs only a name. What it has no field for goes into its notes."""
    entry.model, entry.subject = Wish, "wishes"
    values = entry.values
    if "type" in values:
        values["category"] = values.pop("type")
    for name in sorted(values.keys() - _WISHED - {"category", "notes"}):
        del values[name]
        keep_in_notes(entry, FIELDS[name], cells.get(name, ""))
    if "name" not in values and (noun := values.get("kind") or values.get("category")):
        values["name"] = f"{values.get('color', '')} {noun}".strip().capitalize()
    entry.problem = "" if "name" in values else _("It has no name.")


def _list_marks(entry: Entry) -> list[str]:
    if entry.model is Wish:
        return ["wish", *(fold(entry.values.get(name, "")) for name in ("name", "color", "brand"))]
    marks = ["row", *(fold(str(entry.values.get(name, ""))) for name in IDENTIFYING)]
    if entry.files and "name" not in entry.values:
        marks.append(_fingerprint(entry.files[PHOTO]))
    return marks


def _fingerprint(picture: Callable[[], bytes]) -> str:
    """A row with no name is known by its picture."""
    try:
        return str(zlib.crc32(picture()))
    except FileError:
        return ""


def _ask(
    layout: Layout, *, reader: GarmentReader, options: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    naming = _NAMING | {"picture"}
    if not layout.lines:
        yield "tabs", _("No tab with pieces in it is chosen. Choose one.")
    elif not any(line.row.picture or line.cells.keys() & naming for line in layout.lines):
        yield "columns", _("No column seems to name the pieces. Choose the one that does.")
    elif not layout.has_header and not options.get("columns"):
        yield "columns", _("This sheet has no header row. Check what each column holds.")
    if not reader.date_order and (found := layout.find(DATES, dates.is_ambiguous)):
        question = _("%(where)s: the date “%(text)s” is ambiguous. Is the day or the month first?")
        yield "date_order", question % found
    is_unclear = partial(prices.is_ambiguous, mark=reader.decimal_mark)
    if not options.get("decimal_mark") and (found := layout.find(PRICES, is_unclear)):
        question = _("%(where)s: the price “%(text)s” is ambiguous. Which is the decimal mark?")
        yield "decimal_mark", question % found


def _note_limits(
    named: Sequence[str], *, grids: Sequence[Grid], album: Album | None, currency: str
) -> Iterator[str]:
    """What the sheet holds that does not come in as it stands. `named` are pictures not found."""
    if any(map(_ONLINE.search, named)):
        yield _(
            "Wearly does not fetch pictures from links. Each link is kept in its piece's notes."
        )
    if album is None and not all(is_blank(text) or _ONLINE.search(text) for text in named):
        yield _(
            "This file refers to pictures that did not come with it. "
            "To bring them in, import one ZIP of the file and its pictures instead."
        )
    if any(grid.is_bare for grid in grids):
        note = _(
            "Only the text, numbers and dates of this kind of workbook are read. If it has "
            "pictures, links behind text, or prices formatted in a currency other than %s, "
            "save it as XLSX."
        )
        yield note % currency
