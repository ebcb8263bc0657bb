"""What someone had in another app, and how it becomes pieces and saved outfits."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Closet
from styling.today.models import MAX_NAME_LENGTH, SavedOutfit
from transfer.entries import MAX_COLUMNS, MAX_OUTFITS, Entry, FileError, Reading, make_storable
from transfer.models import Format
from transfer.reading.pictures import SUFFIXES, Album
from transfer.reading.sheets.grid import Grid, Row, clean_cells, collect_rows
from transfer.reading.sheets.sheet import read_sheet
from transfer.reading.sheets.words import find_meaning
from transfer.reading.text import as_object, as_text
from transfer.reading.zips import Zip
from wardrobe.api.wears import MAX_PIECES
from wardrobe.details import DETAILS
from wardrobe.models import Item

Record = Mapping[str, Any]

# The smaller and the cut-out copies that the apps keep beside a picture.
_COPY = re.compile(r"(_thumb|_medium|_orig|-nobg)\.\w+$")


@dataclass(frozen=True, kw_only=True)
class Piece:
    """`cells` are by a sheet's headings. Without a `uid`, it is known by them as any row is."""

    number: int
    uid: uuid.UUID | None
    cells: Record
    owner: str = ""


@dataclass(frozen=True, kw_only=True)
class Outfit:
    uid: uuid.UUID
    name: str
    pieces: frozenset[uuid.UUID]
    occasion: str = ""
    owner: str = ""


@dataclass(frozen=True, kw_only=True)
class Belongings:
    app: str
    pieces: Sequence[Piece]
    outfits: Sequence[Outfit]
    notes: Sequence[str] = ()


def list_records(document: Any, key: str) -> list[dict[str, Any]]:
    found = as_object(document).get(key)
    return [each for each in found if isinstance(each, dict)] if isinstance(found, list) else []


def pick_details(record: Record) -> dict[str, Any]:
    """The values whose keys are headings already, such as `brand` or `purchase_price`."""
    fields = ((find_meaning(key[:100], group="headings"), value) for key, value in record.items())
    return {name: value for name, value in fields if name and name in DETAILS and as_text(value)}


def read_belongings(
    found: Belongings,
    *,
    closet: Closet,
    options: Mapping[str, Any],
    packages: Mapping[str, Zip] | None = None,
) -> Reading:
    """The pieces are read as a sheet. With several people's, each has a tab, and Wearly asks."""
    if not (found.pieces or found.outfits):
        raise FileError(" ".join([_("This %s file holds no clothes.") % found.app, *found.notes]))
    pictures = {
        path: package
        for path, package in (packages or {}).items()
        if PurePosixPath(path).suffix.lower() in SUFFIXES and not _COPY.search(path)
    }
    album = Album(pictures) if pictures else None
    grids = _write_grids(found.pieces)
    nobody = {grid.title: None for grid in grids if grid.title}
    tabs = nobody | (options.get("tabs") or {})
    reading = Reading(format=Format.SHEET, entries=[])
    if grids:
        # A piece of which only the category is known would pass for the title of a section.
        options = {**options, "tabs": tabs, "sections": False}
        reading = read_sheet(grids, closet=closet, options=options, album=album)
    outfits = [each for each in found.outfits if not nobody or tabs.get(each.owner)]
    notes, questions = [*found.notes, *reading.notes], dict(reading.questions)
    if "tabs" in questions:
        questions["tabs"] = _("This file holds the clothes of several people. Choose yours.")
    elif album and (spare := len(album.list_unclaimed())):
        note = ngettext(
            "%d picture was left out, since it is not the main one of any of these pieces.",
            "%d pictures were left out, since they are not the main ones of any of these pieces.",
            spare,
        )
        notes.append(note % spare)
    return replace(
        reading,
        entries=[*reading.entries, *_read_outfits(outfits, new=reading.entries, closet=closet)],
        notes=notes,
        questions=questions,
        choices={**reading.choices, "app": found.app, "sections": []},
    )


def _write_grids(pieces: Sequence[Piece]) -> list[Grid]:
    headings = list({name: 0 for each in pieces for name, v in each.cells.items() if as_text(v)})
    headings = headings or ["name"]
    header = Row(0, [name.replace("_", " ").capitalize() for name in headings])
    rows = defaultdict(list)
    for piece in pieces:
        # A piece of which nothing is known is still a row, so that it is reported.
        cells = clean_cells([as_text(piece.cells.get(name)) for name in headings]) or ["-"]
        rows[piece.owner].append(Row(piece.number, cells, uid=piece.uid))
    if len(rows) > MAX_COLUMNS:
        raise FileError(_("This file holds the clothes of over %d people.") % MAX_COLUMNS)
    return [
        Grid(collect_rows(own), owner if len(rows) > 1 else "", header=header)
        for owner, own in rows.items()
    ]


def _read_outfits(
    outfits: Sequence[Outfit], *, new: Sequence[Entry], closet: Closet
) -> Iterator[Entry]:
    """The same pieces are saved only once, under a name if they ever had one."""
    distinct: dict[frozenset[uuid.UUID], Outfit] = {}
    for outfit in sorted(outfits, key=lambda each: not each.name):
        distinct.setdefault(outfit.pieces, outfit)
    if len(distinct) > MAX_OUTFITS:
        raise FileError(_("This file has too many outfits: the limit is %d.") % MAX_OUTFITS)
    owned = {entry.uid for entry in new if entry.model is Item and not entry.problem}
    owned |= set(Item.objects.of(closet).values_list("uid", flat=True))
    saved = _index_saved(closet)
    for number, outfit in enumerate(distinct.values(), start=1):
        name, pieces = make_storable(outfit.name, length=MAX_NAME_LENGTH), outfit.pieces & owned
        entry = Entry(
            model=SavedOutfit,
            uid=saved.get(pieces, outfit.uid),
            subject="outfits",
            where=_("The outfit “%s”") % name if name else _("Outfit %d") % number,
            values={"name": name, "occasion": outfit.occasion, "item_ids": sorted(pieces)},
        )
        if not pieces:
            entry.problem = _("None of its pieces is in this file or in your closet.")
        elif len(pieces) > MAX_PIECES:
            entry.problem = _("An outfit can have %d pieces at most.") % MAX_PIECES
        elif missing := len(outfit.pieces - pieces):
            note = ngettext(
                "It lacks %d piece that is neither in this file nor in your closet.",
                "It lacks %d pieces that are neither in this file nor in your closet.",
                missing,
            )
            entry.notes.append(note % missing)
        yield entry


def _index_saved(closet: Closet) -> dict[frozenset[uuid.UUID], uuid.UUID]:
    held = defaultdict(set)
    for outfit, item in SavedOutfit.objects.of(closet).values_list("uid", "items__uid"):
        held[outfit].add(item)
    return {frozenset(items): outfit for outfit, items in held.items()}
