"""Settles which tabs and rows of a sheet are garments, and which column is which."""

import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise, product, zip_longest
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import FileError, make_storable
from transfer.reading.sheets.columns import find_header, guess_columns, is_category, rate_header
from transfer.reading.sheets.grid import Grid, Row, refuse_row_count
from transfer.reading.sheets.words import find_meaning
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import fold

# The corrections that are remembered for the next sheet with the same headings.
LAYOUT_OPTIONS = ("columns", "header_row", "tabs", "sections")

_EXAMPLES = 3


class Use(StrEnum):
    """What the rows of a tab or a section are."""

    CLOSET = "closet"
    WISHLIST = "wishlist"
    RETIRED = "retired"


@dataclass(frozen=True, kw_only=True)
class Line:
    """A row with its cells by field. `groups` are the titles of its section and its tab.

    `parting` is how its piece left, if one of those titles says so.
    """

    row: Row
    where: str
    cells: Mapping[str, str]
    groups: Sequence[str]
    use: Use
    parting: str | None
    price_heading: str
    is_shifted: bool


@dataclass(frozen=True, kw_only=True)
class Layout:
    """`choices` shows the preview each guess that can be corrected."""

    lines: Sequence[Line]
    signature: uuid.UUID
    has_header: bool
    choices: dict[str, Any]
    notes: Sequence[str]

    def list_cells(self, *fields: str) -> Iterator[str]:
        return (line.cells.get(field, "") for line in self.lines for field in fields)

    def find(self, fields: Sequence[str], test: Callable[[str], bool]) -> dict[str, str] | None:
        """The first cell of these columns that passes a test, for a message to quote."""
        for line, field in product(self.lines, fields):
            if test(text := line.cells.get(field, "")):
                return {"where": line.where, "text": text}
        return None


@dataclass(kw_only=True, eq=False)
class _Tab:
    """`keys` tell its columns apart, and are the same for the same column of another tab."""

    grid: Grid
    header: Row
    rows: Sequence[Row]
    keys: Sequence[tuple[str, int]]
    use: Use | None
    sections: Mapping[int, str]


def lay_out(grids: Sequence[Grid], *, options: Mapping[str, Any], vocabulary: Vocabulary) -> Layout:
    filled = [grid for grid in grids if grid.rows]
    if not filled:
        raise FileError(_("This sheet is empty."))
    opened = (_open_tab(grid, options=options, vocabulary=vocabulary) for grid in filled)
    tabs = [tab for tab in opened if tab.rows]
    if not tabs:
        raise FileError(_("This sheet has a header, but no rows below it."))
    main = max(tabs, key=_rate_tab)
    notes = _settle_uses(tabs, main=main, chosen=options.get("tabs") or {}, vocabulary=vocabulary)
    used = [tab for tab in tabs if tab.use]
    if sum(len(tab.rows) for tab in used) > entries.MAX_ROWS:
        raise refuse_row_count()
    # The columns of all tabs are numbered as one row, which starts with the main tab's.
    keys = list(dict.fromkeys(key for tab in (main, *tabs) for key in tab.keys))
    chosen = {
        _locate_column(column, keys=keys): name
        for column, name in (options.get("columns") or {}).items()
    }
    has_sections = options.get("sections") is not False
    lines: list[Line] = []
    fields = {}
    for tab in used:
        fields[tab] = _map_columns(tab, among=used, chosen=chosen, vocabulary=vocabulary)
        sections = tab.sections if has_sections else {}
        lines += _list_lines(tab, fields=fields[tab], sections=sections, is_alone=len(used) == 1)
    columns = _describe_columns(fields, keys=keys)
    spare = (each for each in columns if each["examples"] and not each["field"])
    if unread := [each["heading"] for each in spare if keys[each["number"] - 1] not in chosen]:
        notes.append(_("These columns were left out: %s.") % ", ".join(unread))
    titles = [make_storable(title, length=60) for tab in used for title in tab.sections.values()]
    if titles and options.get("sections") is None:
        notes.append(_("These rows were taken for titles of sections: %s.") % ", ".join(titles))
    # A sheet is known again by its headings as they are guessed, or else by its first row.
    tops = (find_header(grid, vocabulary=vocabulary) or grid.rows[0] for grid in filled)
    marks = (
        f"{grid.title} {top.number} {top.cells}" for grid, top in zip(filled, tops, strict=True)
    )
    return Layout(
        lines=lines,
        signature=uuid.uuid5(uuid.NAMESPACE_OID, ascii(list(marks))),
        has_header=bool(main.header.cells),
        choices={
            "columns": columns,
            "header_row": None if main.grid.header else main.header.number,
            "sections": list(dict.fromkeys(titles))[: entries.MAX_COLUMNS],
            "tabs": [
                {"title": tab.grid.title, "rows": len(tab.rows), "use": tab.use}
                for tab in tabs
                if tab.grid.title
            ],
        },
        notes=notes,
    )


def _open_tab(grid: Grid, *, options: Mapping[str, Any], vocabulary: Vocabulary) -> _Tab:
    """A tab without a header has an empty row 0."""
    header = find_header(grid, number=options.get("header_row"), vocabulary=vocabulary) or Row(
        0, []
    )
    rows = [
        row
        for row in grid.rows
        if row.number > header.number
        and (row.picture or (row.cells != header.cells and not row.is_total))
    ]
    if is_category(header, vocabulary=vocabulary):
        # Each column lists the pieces of one category.
        rows = [
            Row(row.number, [cell, header.get_cell(index)])
            for row in rows
            for index, cell in enumerate(row.cells)
            if cell
        ]
        header = Row(header.number, ["Name", "Type"])
    seen: Counter[str] = Counter()
    keys = []
    for index in range(header.width or max(len(row.cells) for row in (header, *rows))):
        seen[heading := fold(header.get_cell(index)[:100])] += 1
        keys.append((heading, seen[heading]))
    sections = _find_sections(rows, vocabulary=vocabulary)
    use = _find_use(grid.title)
    return _Tab(grid=grid, header=header, rows=rows, keys=keys, use=use, sections=sections)


def _find_use(title: str) -> Use | None:
    """By the whole title, or by a word of it, as in "Sold 2024"."""
    found = (find_meaning(text, group="use") for text in (title, *fold(title[:100]).split()))
    uses = {Use(each) for each in found if each}
    return next((use for use in reversed(Use) if use in uses), None)


def _find_parting(title: str) -> str | None:
    """None too for "Sold or donated", which does not say which."""
    words = fold(title[:100]).split()
    phrases = (*words, *map(" ".join, pairwise(words)))
    found = {find_meaning(text, group="parted_as") for text in phrases} - {None}
    return found.pop() if len(found) == 1 else None


def _find_sections(rows: Sequence[Row], *, vocabulary: Vocabulary) -> dict[int, str]:
    """The rows that hold nothing but a title such as SHOES, by number.

    "Jeans" alone may be a garment. It is a title if it stands out, or where there are others.
    """
    sure: dict[int, str] = {}
    likely = {}
    for row, below in zip_longest(rows, rows[1:]):
        if row.filled != 1 or row.picture:
            continue
        text, is_above_more = row.first[:100], below and below.filled > 1
        kind, is_plural = vocabulary.find_kind(text), text.rstrip(":").lower().endswith("s")
        is_group = is_category(row, vocabulary=vocabulary, least=1)
        is_no_piece = not kind and (
            find_meaning(text, group="type") or find_meaning(text, group="use")
        )
        stands_out = text.endswith(":") or (text.isupper() and below and not below.first.isupper())
        if stands_out:
            is_sure = is_group or (
                is_plural if kind else is_above_more and not vocabulary.spot_kind(text)
            )
        else:
            is_sure = is_group and is_above_more
        if is_sure or (is_no_piece and below):
            sure[row.number] = text
        elif is_group or (kind and is_plural and is_above_more):
            likely[row.number] = text
    is_shouted = all(title.isupper() for title in sure.values())
    alike = {n: text for n, text in likely.items() if sure and (text.isupper() or not is_shouted)}
    return dict(sorted((sure | alike).items()))


def _rate_tab(tab: _Tab) -> tuple[bool, bool, int, bool]:
    is_owned = tab.use in (None, Use.CLOSET) and rate_header(tab.header) > 0
    return not tab.grid.is_hidden, is_owned, rate_header(tab.header), tab.use == Use.CLOSET


def _settle_uses(
    tabs: Sequence[_Tab], *, main: _Tab, chosen: Mapping[str, str | None], vocabulary: Vocabulary
) -> list[str]:
    """A tab is read if its title says what it holds, or it has the main tab's headings.

    Return a note for each guess that the person might not expect.
    """
    if unknown := chosen.keys() - {tab.grid.title for tab in tabs}:
        raise FileError(_("This sheet has no tab “%s” with rows in it.") % min(unknown))
    said = {
        None: _("The tab “%s” was left out. It can be chosen in the preview."),
        Use.WISHLIST: _("The tab “%s” was taken for a wishlist."),
        Use.RETIRED: _("The tab “%s” was taken for pieces that you no longer have."),
    }
    notes = []
    for tab in tabs:
        title = tab.grid.title
        if title in chosen:
            tab.use = Use(use) if (use := chosen[title]) else None
            continue
        if tab.grid.is_hidden and tab is not main:
            tab.use = None
        elif (
            _is_alike(tab, main) or find_meaning(title, group="type") or vocabulary.spot_kind(title)
        ):
            tab.use = tab.use or Use.CLOSET
        if tab.use in said:
            notes.append(said[tab.use] % title)
    return notes


def _is_alike(tab: _Tab, other: _Tab) -> bool:
    return list(map(fold, tab.header.cells)) == list(map(fold, other.header.cells))


def _locate_column(column: str, *, keys: Sequence[tuple[str, int]]) -> tuple[str, int]:
    """By its number or its heading."""
    if re.fullmatch(r"[1-9]\d{0,5}", column) and int(column) <= len(keys):
        return keys[int(column) - 1]
    if (fold(column), 1) not in keys:
        raise FileError(_("This sheet has no column “%s”.") % column)
    return fold(column), 1


def _map_columns(
    tab: _Tab,
    *,
    among: Sequence[_Tab],
    chosen: Mapping[tuple[str, int], str | None],
    vocabulary: Vocabulary,
) -> dict[int, str]:
    """The field of each column, by index. Only the notes can come from several."""
    model = next(other for other in among if _is_alike(other, tab))
    headings = [tab.header.get_cell(index) for index in range(len(tab.keys))]
    rows = [row for row in model.rows if row.number not in model.sections]
    own = {index: chosen[key] for index, key in enumerate(tab.keys) if key in chosen}
    guessed = guess_columns(headings, rows=rows, vocabulary=vocabulary)
    kept = {n: name for n, name in guessed.items() if name == "notes" or name not in own.values()}
    return {index: name for index, name in sorted((kept | own).items()) if name}


def _list_lines(
    tab: _Tab, *, fields: Mapping[int, str], sections: Mapping[int, str], is_alone: bool
) -> Iterator[Line]:
    section, title = "", tab.grid.title
    place = _("Row %(row)d") if is_alone else _("Row %(row)d of “%(tab)s”")
    prices = (tab.header.get_cell(index) for index, name in fields.items() if name == "price")
    price_heading = next(prices, "")
    for row in tab.rows:
        if row.number in sections:
            section = sections[row.number]
            continue
        cells: dict[str, str] = {}
        for index, name in fields.items():
            link = row.links.get(index) if name in ("source_url", "picture") else None
            texts = (cells.get(name), link or row.get_cell(index))
            cells[name] = "\n".join(filter(None, texts))
        # A link may hang on any cell, and most often on the name.
        links = (link for n, link in row.links.items() if fields.get(n) != "picture")
        cells["source_url"] = cells.get("source_url") or next(links, "")
        use = find_meaning(cells.get("availability", ""), group="use")
        yield Line(
            row=row,
            where=place % {"row": row.number, "tab": title},
            cells=cells,
            groups=[each for each in (section, title) if not find_meaning(each, group="use")],
            use=Use(use) if use == Use.WISHLIST else _find_use(section) or tab.use or Use.CLOSET,
            parting=_find_parting(section) or _find_parting(title),
            price_heading=price_heading,
            is_shifted=0 < tab.header.width < len(row.cells),
        )


def _describe_columns(
    fields: Mapping[_Tab, Mapping[int, str]], *, keys: Sequence[tuple[str, int]]
) -> list[dict[str, Any]]:
    """Every column that is read, and as many of the others as a form can hold."""
    numbers = {key: number for number, key in enumerate(keys, start=1)}
    columns: dict[int, dict[str, Any]] = {}
    for tab, names in fields.items():
        examples: list[list[str]] = [[] for _key in tab.keys]
        for row in tab.rows:
            for found, cell in zip(examples, row.cells, strict=False):
                if cell and len(found) < _EXAMPLES and row.number not in tab.sections:
                    found.append(make_storable(cell, length=60))
        for index, key in enumerate(tab.keys):
            heading = make_storable(tab.header.get_cell(index), length=100)
            if heading or examples[index]:
                column = columns.setdefault(numbers[key], {"number": numbers[key]})
                column["heading"] = heading or _("Column %s") % _name_column(index)
                column["field"] = column.get("field") or names.get(index)
                column["examples"] = column.get("examples") or examples[index]
    by_worth = sorted(columns.values(), key=lambda each: (not each["field"], not each["examples"]))
    return sorted(by_worth[: entries.MAX_COLUMNS], key=lambda each: each["number"])


def _name_column(index: int) -> str:
    """As a spreadsheet does: A to Z, then AA."""
    rounds, letter = divmod(index, len(ascii_uppercase))
    return (_name_column(rounds - 1) if rounds else "") + ascii_uppercase[letter]
