"""A sheet as rows of text, whatever it was saved as."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from transfer import limits
from transfer.limits import FileError

_INVISIBLE = re.compile("\x1b\\[[\\d;]*m|[\0-\x08\x0e-\x1f\u200b\u200e\u200f\u2060\ufeff]")
_ODD_SPACE = re.compile("[\xa0\u2009\u202f]")
# How a spreadsheet is told that a cell is text: '=x, or ="007".
_ESCAPED = re.compile(r"""'([=+\-@'].*)|="([^"]*)\"""", re.DOTALL)
# Titles, notes and the header come on top of the rows that count.
HEADER_SEARCH_ROWS = 30


@dataclass(frozen=True)
class Row:
    """`number` is the one that a spreadsheet shows beside it."""

    number: int
    cells: Sequence[str]
    picture: Callable[[], bytes] | None = None

    def get_cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """`is_delimited` says that a stray separator can shift a row's cells."""

    rows: Sequence[Row]
    title: str = ""
    is_delimited: bool = field(default=False, kw_only=True)


def clean_cells(cells: Sequence[str]) -> list[str]:
    cleaned = [clean_cell(cell) if cell else "" for cell in cells[: limits.MAX_COLUMNS]]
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
        if len(kept) > limits.MAX_ROWS + HEADER_SEARCH_ROWS:
            raise refuse_row_count()
    return kept


def refuse_row_count() -> FileError:
    problem = _("This file has too many rows: the limit is %d. Import it in parts.")
    return FileError(problem % limits.MAX_ROWS)
