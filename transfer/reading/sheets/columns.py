"""Finds a sheet's header, and guesses what each column holds."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from django.utils.translation import gettext_lazy as _

from transfer.reading.sheets.grid import HEADER_SEARCH_ROWS, Grid, Row
from transfer.reading.sheets.words import find_meaning, list_words
from wardrobe.details import DETAILS
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import fold

FIELDS = {
    "name": _("Name"),
    "type": _("Type"),
    "kind": _("Kind"),
    "color": _("Colour"),
    **{name: each.form.label for name, each in DETAILS.items() if each.in_sheets},
    # Worded as it stands in the notes of pieces that were imported with an unreadable one.
    "sleeve": _("Sleeve"),
    "earlier_wears": _("Times worn"),
    "season": _("Seasons"),
    "tags": _("Occasions and tags"),
    "formality": _("Formality"),
    "availability": _("Availability"),
    "archived": _("Archived"),
    "picture": _("Picture file"),
    "id": _("Wearly id"),
}
DATES = ("purchased_on", "lent_on", "parted_on")
PRICES = ("price", "sold_for")

_SAMPLE_ROWS = 50
_CONVINCING_SHARE = 0.6
# As in "Price (EUR)", or the "HB." that Homebox puts before every heading.
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|^\w+\.(?=\w)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
# Words that a heading can have without changing its meaning, as in "Item colour" or "Price EUR".
_PADDING = re.compile(r"\b(item|product|garment|the|my|in|eur|usd|gbp|chf|cad|aud)\b|(?<=\w) name$")


def rate_header(row: Row) -> int:
    """How many different fields the row's cells name."""
    spellings = (each for cell in row.cells for each in _spell(cell))
    return len({find_meaning(each, group="headings") for each in spellings} - {None})


def find_header(grid: Grid, *, vocabulary: Vocabulary, number: int | None = None) -> Row | None:
    """The row of that `number`, or the likeliest. None for a sheet that starts with clothes."""
    if grid.header:
        return grid.header
    top = grid.rows[:HEADER_SEARCH_ROWS]
    joined = [_join(upper, lower) for upper, lower in pairwise(top)]
    if number is not None:
        rows = (row for row in (*grid.rows, *joined) if row.number == number)
        return max(rows, key=rate_header, default=Row(number, []))
    best = max(top, key=lambda row: (rate_header(row), row.filled))
    best = max([best, *joined], key=rate_header)
    widest = max(row.filled for row in top)
    first = next(row for row in top if 2 * row.filled >= widest)
    # One word such as "Clothes" does not make a header of a row that names a garment.
    is_garment = any(map(vocabulary.spot_kind, best.cells)) and best is not first
    if rate_header(best) > 1 or (rate_header(best) and 2 * best.filled > widest and not is_garment):
        return best
    if is_category(first, vocabulary=vocabulary):
        return first
    return None if any(map(vocabulary.spot_kind, first.cells)) else first


def is_category(row: Row, *, vocabulary: Vocabulary, least: int = 2) -> bool:
    """Whether its cells are all categories, `least` of them words that no one piece is called."""
    sure = 0
    for text in (fold(cell[:100]) for cell in row.cells if cell):
        kind, type = vocabulary.find_kind(text), find_meaning(text, group="type")
        one = None if kind else vocabulary.find_kind(re.sub("(?<=ss|ch)es$|s$", "", text))
        if not (kind or type or one):
            return False
        sure += bool(one or (type and (not kind or (text.endswith("s") and text != "dress"))))
    return sure >= least


def _join(upper: Row, lower: Row) -> Row:
    """Headings on two rows, such as "Purchase" over "Price" and "Date"."""
    is_pair = upper.number + 1 == lower.number and upper.filled > 1 and rate_header(lower)
    if not is_pair or any(cell[:1].isdigit() for cell in lower.cells):
        return replace(lower, cells=[])
    cells, over = [], ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        over = above or over
        is_phrase = below and find_meaning(f"{over} {below}"[:100], group="headings")
        cells.append(f"{over} {below}" if is_phrase else below or above)
    return replace(lower, cells=cells)


def guess_columns(
    headings: Sequence[str], *, rows: Sequence[Row], vocabulary: Vocabulary
) -> dict[int, str]:
    """The field of each column, by index: by its heading, and then by what is in it."""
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
    remarks = (
        n for n, text in enumerate(headings) if _spell(text)[1] in list_words("headings")["notes"]
    )
    return dict.fromkeys(remarks, "notes") | {index: name for name, index in guessed.items()}


def _spell(heading: str) -> tuple[str, str]:
    """The heading as it stands, and with only its essential words."""
    bare = fold(_HUMP.sub(" ", _ASIDE.sub(" ", heading[:100])))
    return fold(heading[:100]), fold(_PADDING.sub(" ", bare)) or bare


def _mostly_passes(rows: Sequence[Row], *, index: int, test: Callable[[str], object]) -> bool:
    cells = [cell for row in rows[:_SAMPLE_ROWS] if (cell := row.get_cell(index)[:200])]
    return sum(bool(test(cell)) for cell in cells) > _CONVINCING_SHARE * len(cells)
