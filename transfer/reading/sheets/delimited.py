"""Splits CSV text into rows, finding out what separates its cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from transfer.entries import FileError
from transfer.reading.sheets.columns import rate_header
from transfer.reading.sheets.grid import HEADER_SEARCH_ROWS, Grid, Row, clean_cells, collect_rows

_SEPARATORS = ",;\t|"
# Excel's way to name the separator. It does not show this line, so it has no number.
_HINT = re.compile(r'"?sep=(.)"?[^\S\n]*\n', re.IGNORECASE)
_SAMPLE = 64 * 1024
_END = "\ue000"


def read_delimited(text: str) -> Grid:
    text = re.sub("\r+\n", "\n", text).replace("\r", "\n")
    if (hint := _HINT.match(text)) and hint[1] in _SEPARATORS:
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _rate(text[:_SAMPLE], separator=each))
    return Grid(collect_rows(_split(text, separator=separator)))


def _split(text: str, *, separator: str) -> Iterator[Row]:
    # A last line of our own shows whether a quotation mark has swallowed the rest of the file.
    lines = io.StringIO(f"{text}\n{_END}")
    number = 0
    with suppress(csv.Error):
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            number += 1
            yield Row(number, clean_cells(cells), width=len(cells))
    problem = _("Row %d opens a quotation mark that is never closed. Close it or remove it.")
    raise FileError(problem % (number + 1))


def _rate(text: str, *, separator: str) -> tuple[int, int]:
    """The right separator reveals headings, or failing that gives many rows of one width."""
    rows: list[Row] = []
    with suppress(FileError):
        filled = (row for row in _split(text, separator=separator) if row.cells)
        for row in islice(filled, HEADER_SEARCH_ROWS):
            rows.append(row)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    headings = max(map(rate_header, rows), default=0)
    return headings, max(widths.values(), default=0)
