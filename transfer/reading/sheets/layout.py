"""Settles which rows of a sheet are garments, and which column is which."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from transfer import limits
from transfer.limits import FileError
from transfer.reading.sheets.columns import correct_columns, find_header, guess_columns, rate_header
from transfer.reading.sheets.grid import Grid, Row, refuse_row_count
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.words import fold

_TOTALS = frozenset({"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt"})


@dataclass(frozen=True, kw_only=True)
class Line:
    """A row with its cells by field."""

    row: Row
    where: str
    cells: Mapping[str, str]
    problem: str


@dataclass(frozen=True, kw_only=True)
class Layout:
    header_row: int
    headings: Sequence[str]
    mapping: Mapping[str, int]
    lines: Sequence[Line]
    notes: Sequence[str]

    def get_heading(self, field: str) -> str:
        return self.headings[self.mapping[field]] if field in self.mapping else ""

    def list_cells(self, field: str) -> Iterator[str]:
        return (line.cells.get(field, "") for line in self.lines if not line.problem)

    def find(self, field: str, test: Callable[[str], bool]) -> dict[str, str] | None:
        """The first cell of a column that passes a test, for a message to quote."""
        for line in self.lines:
            if not line.problem and test(text := line.cells.get(field, "")):
                return {"where": line.where, "text": text}
        return None


def lay_out(grids: Sequence[Grid], *, options: Mapping[str, Any], vocabulary: Vocabulary) -> Layout:
    """The tab with the best header is read, and with it every tab that has the same one."""
    tabs = [
        (grid, _choose_header(grid, number=options.get("header_row"), vocabulary=vocabulary))
        for grid in grids
        if grid.rows
    ]
    if not tabs:
        raise FileError(_("This sheet is empty."))
    header = max((header for _grid, header in tabs), key=rate_header)
    alike = [(grid, own) for grid, own in tabs if _fold_cells(own) == _fold_cells(header)]
    rows = [(grid, row) for grid, own in alike for row in _list_garments(grid, header=own)]
    if not rows:
        raise FileError(_("This sheet has a header, but no rows below it."))
    if len(rows) > limits.MAX_ROWS:
        raise refuse_row_count()
    width = max(len(header.cells), *(len(row.cells) for _grid, row in rows))
    headings = [header.get_cell(index) for index in range(width)]
    guessed = guess_columns(headings, rows=[row for _grid, row in rows], vocabulary=vocabulary)
    mapping = correct_columns(guessed, headings=headings, chosen=options.get("columns") or {})
    lines = [
        Line(
            row=row,
            where=_locate(row, tab=grid.title if len(alike) > 1 else ""),
            cells={name: row.get_cell(index) for name, index in mapping.items()},
            problem=_check_width(row, header=header) if grid.is_delimited else "",
        )
        for grid, row in rows
    ]
    notes = [
        _("The tab “%s” has other columns, so it was left out.") % grid.title
        for grid, own in tabs
        if rate_header(own) > 1 and _fold_cells(own) != _fold_cells(header)
    ]
    return Layout(
        header_row=header.number, headings=headings, mapping=mapping, lines=lines, notes=notes
    )


def _choose_header(grid: Grid, *, number: int | None, vocabulary: Vocabulary) -> Row:
    """A sheet without one has an empty row 0."""
    if number is None:
        return find_header(grid, vocabulary=vocabulary) or Row(0, [])
    return next((row for row in grid.rows if row.number == number), Row(number, []))


def _list_garments(grid: Grid, *, header: Row) -> Iterator[Row]:
    """Leaves out a repeated header, a total and a comment."""
    for row in grid.rows:
        first = next(filter(None, row.cells), "")
        is_comment = first.startswith(("# ", "//")) or (first[:1] == "#" and len(row.cells) == 1)
        is_aside = is_comment or fold(first[:20]) in _TOTALS or row.cells == header.cells
        if row.number > header.number and (row.picture or not is_aside):
            yield row


def _check_width(row: Row, *, header: Row) -> str:
    if not header.cells or len(row.cells) <= len(header.cells):
        return ""
    return _(
        "It has more cells than the header. A value with the separator in it, "
        "such as 49,90, needs quotation marks round it."
    )


def _locate(row: Row, *, tab: str) -> str:
    if tab:
        return _("Row %(row)d of “%(tab)s”") % {"row": row.number, "tab": tab}
    return _("Row %d") % row.number


def _fold_cells(row: Row) -> list[str]:
    return [fold(cell) for cell in row.cells]
