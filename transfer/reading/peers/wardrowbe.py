"""Reads wardrowbe: its API's pages of items and of outfits, and its table of items as CSV."""

import uuid
from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from transfer.entries import FileError, derive_uid, make_storable
from transfer.reading.garments import split_list
from transfer.reading.peers.belongings import (
    Belongings,
    Outfit,
    Piece,
    Record,
    list_records,
    pick_details,
)
from transfer.reading.sheets.grid import HEADER_SEARCH_ROWS, Grid, Row
from transfer.reading.sheets.words import find_meaning
from transfer.reading.text import as_object, as_text
from wardrobe.services.items import MAX_COLORS, can_be
from wardrobe.vocabulary.lookup import load_shipped_vocabulary
from wardrobe.vocabulary.terms import Availability, Pattern, fold

_ITEM_KEYS = {"id", "subtype", "primary_color", "wear_count"}
_OUTFIT_KEYS = {"id", "occasion", "items"}
_PAGE_KEYS = {"total", "page_size", "has_more"}
_PATTERNS = {"checkered": Pattern.CHECKED, "polka-dot": Pattern.DOTTED}


class _TableRow(dict[str, Any]):
    """An item that knows its row in the CSV, so that a message can name it."""

    def __init__(self, row: Row, *, keys: Sequence[str]) -> None:
        super().__init__({key: row.get_cell(index) for index, key in enumerate(keys)})
        self.number = row.number


def convert_table(grid: Grid) -> dict[str, Any] | None:
    """Its table as the page that its API would give, or None if the sheet is another."""
    for start, header in enumerate(grid.rows[:HEADER_SEARCH_ROWS], start=1):
        keys = [fold(cell[:100]).replace(" ", "_") for cell in header.cells]
        if _ITEM_KEYS.issubset(keys):
            rows = [
                row
                for row in grid.rows[start:]
                if row.filled > 1 and row.cells != header.cells and not row.is_total
            ]
            if shifted := next((row for row in rows if len(row.cells) > header.width), None):
                problem = _("Row %d has more cells than the header. Export the table again.")
                raise FileError(problem % shifted.number)
            return {"items": [_TableRow(row, keys=keys) for row in rows]}
    return None


def recognise(page: Any) -> bool:
    items, outfits = list_records(page, "items"), list_records(page, "outfits")
    return (
        any(_ITEM_KEYS.issubset(each) for each in items)
        or any(_OUTFIT_KEYS.issubset(each) for each in outfits)
        or (not items and _PAGE_KEYS.issubset(as_object(page)))
    )


def read_pages(pages: Sequence[Any]) -> Belongings:
    """Pages may overlap, since a piece that is added between two requests shifts them."""
    items, outfits = _merge(pages, "items"), _merge(pages, "outfits")
    kept = [each for each in outfits if _is_wanted(each)]
    notes = [*_note_missing_pages(pages)]
    if passed := len(outfits) - len(kept):
        note = ngettext(
            "%d outfit was left out, since it was only a suggestion that you did not accept.",
            "%d outfits were left out, since they were only suggestions that you did not accept.",
            passed,
        )
        notes.append(note % passed)
    pieces = [_read_item(each, number=n) for n, each in enumerate(items, start=1)]
    owners = {piece.uid: piece.owner for piece in pieces}
    return Belongings(
        app="wardrowbe",
        pieces=pieces,
        outfits=[_read_outfit(each, owners=owners) for each in kept],
        notes=notes,
    )


def _merge(pages: Sequence[Any], key: str) -> list[Record]:
    records = (record for page in pages for record in list_records(page, key))
    return list({_read_id(each) or n: each for n, each in enumerate(records)}.values())


def _note_missing_pages(pages: Sequence[Any]) -> Iterator[str]:
    """Items, archived items and outfits are three lists, each with a total of its own."""
    lists: dict[tuple[str, bool], list[Any]] = {}
    for page in pages:
        for key in ("items", "outfits"):
            if (records := list_records(page, key)) and isinstance(page.get("total"), int):
                lists.setdefault((key, _is_set(records[0], "is_archived")), []).append(page)
    for (key, _is_archived), own in lists.items():
        counts = {"count": len(_merge(own, key)), "total": max(page["total"] for page in own)}
        if counts["count"] < counts["total"]:
            notes = {
                "items": _("This has %(count)d of %(total)d pieces. Import the other pages too."),
                "outfits": _(
                    "This has %(count)d of %(total)d outfits. Import the other pages too."
                ),
            }
            yield notes[key] % counts


def _read_item(record: Record, *, number: int) -> Piece:
    type, subtype = as_text(record.get("type")), as_text(record.get("subtype"))
    kind = _choose_kind(type=type, subtype=subtype)
    colors = split_list(f"{as_text(record.get('primary_color'))}, {as_text(record.get('colors'))}")
    reason = as_text(record.get("archive_reason"))
    parting = find_meaning(reason, group="parted_as") if _is_set(record, "is_archived") else None
    notes = [
        as_text(record.get("notes")),
        "" if kind or not subtype else f"{_('Kind')}: {subtype}",
        "" if parting or not reason else f"{_('Archived')}: {reason}",
    ]
    pattern = as_text(record.get("pattern"))
    cells = {
        "name": record.get("name"),
        "type": type,
        "kind": kind,
        "color": [*dict.fromkeys(colors)][:MAX_COLORS],
        "fit": as_object(record.get("tags")).get("fit"),
        **pick_details(record),
        "pattern": _PATTERNS.get(pattern, pattern),
        "style": split_list(as_text(record.get("style")))[:1],
        "formality": record.get("formality"),
        "season": split_list(as_text(record.get("season"))),
        "times_worn": record.get("wear_count"),
        "availability": Availability.RETIRED if parting else _read_availability(record),
        "parted_as": parting,
        "parted_on": parting and record.get("archived_at"),
        "notes": "\n".join(filter(None, notes)),
        "picture": record.get("image_path"),
    }
    owner = make_storable(as_text(record.get("user_id")), length=100) or _("No account")
    number = record.number if isinstance(record, _TableRow) else number
    return Piece(number=number, uid=_read_id(record), cells=cells, owner=owner)


def _choose_kind(*, type: str, subtype: str) -> str:
    """A subtype is often half a name: the "oxford" of a shirt is no shoe."""
    vocabulary = load_shipped_vocabulary()
    broad = vocabulary.find_kind(type)
    if not (broad and subtype):
        return subtype
    finer = (vocabulary.find_kind(words) for words in (f"{subtype} {type}", subtype))
    return next((kind.name for kind in finer if kind and can_be(kind, type=broad.type)), "")


def _read_availability(record: Record) -> Availability | None:
    if _is_set(record, "is_archived"):
        return Availability.STORED
    return Availability.IN_LAUNDRY if _is_set(record, "needs_wash") else None


def _is_wanted(outfit: Record) -> bool:
    """Its list of outfits holds everything that it ever suggested too."""
    status, is_own = outfit.get("status"), outfit.get("source") == "manual" or outfit.get("name")
    return status in (None, "accepted") or bool(is_own and status != "rejected")


def _read_outfit(record: Record, *, owners: dict[uuid.UUID | None, str]) -> Outfit:
    pieces = [uid for each in list_records(record, "items") if (uid := _read_id(each))]
    return Outfit(
        uid=_read_id(record) or derive_uid("wardrowbe", *map(str, pieces)),
        name=as_text(record.get("name")),
        pieces=frozenset(pieces),
        occasion=find_meaning(as_text(record.get("occasion")), group="occasion") or "",
        owner=next(filter(None, map(owners.get, pieces)), ""),
    )


def _read_id(record: Record) -> uuid.UUID | None:
    text = as_text(record.get("id"))
    try:
        return uuid.UUID(text)
    except ValueError:
        return derive_uid("wardrowbe", text) if text else None


def _is_set(record: Record, key: str) -> bool:
    """PostgreSQL writes `t`."""
    return find_meaning(as_text(record.get(key)), group="flag") == "true"
