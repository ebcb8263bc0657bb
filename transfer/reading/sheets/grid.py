"""A sheet as rows of text, whatever it was saved as."""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import FileError
from wardrobe.vocabulary.terms import fold

_INVISIBLE = re.compile("\x1b\\[[\\d;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff]")
_ODD_SPACE = re.compile("[\xa0\u2009\u202f]")
# How a spreadsheet is told that a cell is text: '=x, or ="007".
_ESCAPED = re.compile(r"""'([=+\-@'].*)|="([^"]*)\"""", re.DOTALL)
_TOTALS = frozenset({"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt"})
# Titles, notes and the header come on top of the rows that count.
HEADER_SEARCH_ROWS = 30
# As many as Excel has.
_MAX_WIDTH = 16_384


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows beside it. `links` are by a cell's index.

    Only a CSV's row has a `width`, which counts empty cells too: a stray separator adds to it.
    Only a piece from another app has a `uid`, by which its outfits know it.
    """

    number: int
    cells: Sequence[str]
    picture: Callable[[], bytes] | None = None
    links: Mapping[int, str] = field(default_factory=dict)
    width: int = 0
    uid: uuid.UUID | None = None

    @property
    def first(self) -> str:
        return next(filter(None, self.cells), "")

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def is_comment(self) -> bool:
        return self.first.startswith(("#", "//"))

    @property
    def is_total(self) -> bool:
        return not self.uid and fold(self.first[:20]) in _TOTALS

    def get_cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """One tab. A list of JSON records brings its `header`, and a hidden tab is read on request.

    `is_bare` says that its pictures, links and formats could not be looked at.
    """

    rows: Sequence[Row]
    title: str = ""
    header: Row | None = None
    is_hidden: bool = False
    is_bare: bool = False


def clean_cells(cells: Sequence[str]) -> list[str]:
    if any(cells[_MAX_WIDTH:]):
        raise FileError(_("This sheet has too many columns: the limit is %d.") % _MAX_WIDTH)
    cleaned = [clean_cell(cell) if cell else "" for cell in cells]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    return cleaned


def clean_cell(cell: str) -> str:
    text = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", cell)).strip()
    if escaped := _ESCAPED.fullmatch(text):
        text = escaped[1] or escaped[2]
    return re.sub("\r+\n?", "\n", text)


def collect_rows(rows: Iterable[Row]) -> list[Row]:
    """Leave out the empty ones, and stop as soon as there are too many."""
    kept = []
    for row in rows:
        if row.cells or row.picture:
            kept.append(row)
        if len(kept) > entries.MAX_ROWS + HEADER_SEARCH_ROWS:
            raise refuse_row_count()
    return kept


def refuse_row_count() -> FileError:
    problem = _("This file has too many rows: the limit is %d. Import it in parts.")
    return FileError(problem % entries.MAX_ROWS)
