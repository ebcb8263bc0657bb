"""Finds a sheet's header, and guesses what each column holds."""

import re
from collections.abc import Callable, Mapping, Sequence

from django.utils.translation import gettext as _

from transfer.limits import FileError
from transfer.reading.sheets.grid import HEADER_SEARCH_ROWS, Grid, Row
from transfer.reading.sheets.words import find_meaning, list_words
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.words import fold

FIELDS = tuple(list_words("headings"))

_SAMPLE_ROWS = 50
_CONVINCING_SHARE = 0.6
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Words that a heading can have without changing its meaning, as in "Item colour" or "Price EUR".
_PADDING = re.compile(r"\b(item|product|garment|the|my|in|eur|usd|gbp|chf|cad|aud)\b|(?<=\w) name$")


def rate_header(row: Row) -> int:
    """How many different fields the row's cells name."""
    spellings = (each for cell in row.cells for each in _spell(cell))
    return len({find_meaning(each, group="headings") for each in spellings} - {None})


def find_header(grid: Grid, *, vocabulary: Vocabulary) -> Row | None:
    """None for a sheet that starts straight in with clothes."""
    top = grid.rows[:HEADER_SEARCH_ROWS]
    if not top:
        return None
    best = max(top, key=lambda row: (rate_header(row), _count_filled(row)))
    widest = max(map(_count_filled, top))
    if rate_header(best) > 1 or (rate_header(best) and 2 * _count_filled(best) > widest):
        return best
    first = next(row for row in top if 2 * _count_filled(row) >= widest)
    return None if any(map(vocabulary.spot_kind, first.cells)) else first


def guess_columns(
    headings: Sequence[str], *, rows: Sequence[Row], vocabulary: Vocabulary
) -> dict[str, int]:
    """The index of the column for each field: by its heading, and then by what is in it."""
    guessed: dict[str, int] = {}
    for spellings in zip(*map(_spell, headings), strict=True):
        for name, words in list_words("headings").items():
            free = {text: n for n, text in reversed([*enumerate(spellings)])}
            found = (free[word] for word in words if word in free)
            index = next((n for n in found if n not in guessed.values()), None)
            if index is not None:
                guessed.setdefault(name, index)
    tests: dict[str, Callable[[str], object]] = {
        "type": lambda text: find_meaning(text, group="type"),
        "color": vocabulary.find_color,
        "name": vocabulary.spot_kind,
    }
    for name, test in tests.items():
        for index in range(len(headings)):
            if index not in guessed.values() and _mostly_passes(rows, index=index, test=test):
                guessed.setdefault(name, index)
    return guessed


def correct_columns(
    guessed: Mapping[str, int], *, headings: Sequence[str], chosen: Mapping[str, str | None]
) -> dict[str, int]:
    """`chosen` gives a field, or None to leave it out, for a column's number or heading."""
    by_index = {_locate(column, headings=headings): name for column, name in chosen.items()}
    kept = {name: index for name, index in guessed.items() if index not in by_index}
    return kept | {name: index for index, name in by_index.items() if name}


def _locate(column: str, *, headings: Sequence[str]) -> int:
    numbers = {str(index + 1): index for index in range(len(headings))}
    by_heading = {fold(heading): index for index, heading in enumerate(headings)}
    index = (by_heading | numbers).get(fold(column))
    if index is None:
        raise FileError(_("This sheet has no column “%s”.") % column)
    return index


def _spell(heading: str) -> tuple[str, str]:
    """The heading as it stands, and with only its essential words."""
    bare = fold(_HUMP.sub(" ", _ASIDE.sub(" ", heading[:100])))
    return fold(heading[:100]), fold(_PADDING.sub(" ", bare)) or bare


def _count_filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _mostly_passes(rows: Sequence[Row], *, index: int, test: Callable[[str], object]) -> bool:
    cells = [cell for row in rows[:_SAMPLE_ROWS] if (cell := row.get_cell(index)[:200])]
    return sum(bool(test(cell)) for cell in cells) > _CONVINCING_SHARE * len(cells)
