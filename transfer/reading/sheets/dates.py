"""Reads a date in any common spelling, and never guesses between two readings."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from transfer.reading.sheets.words import find_meaning

_TIME = r"(?:[T ,]+\d{1,2}:\d\d.*)?"
_YEAR_FIRST = re.compile(
    rf"(\d{{4}})(?:[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?|(\d\d)(\d\d)){_TIME}"
)
_YEAR_LAST = re.compile(rf"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{{4}}|\d\d)\.?{_TIME}")
_DAY_NUMBER = re.compile(r"([2-6]\d{4})([.,]\d+)?")
_SPREADSHEET_EPOCH = date(1899, 12, 30)
_MONTHS = 12
# A two-digit year from here on is in the last century.
_PIVOT_YEAR = 69
_YEARS = range(1900, 2101)


class DateOrder(StrEnum):
    DAY_FIRST = "day_first"
    MONTH_FIRST = "month_first"


def detect_order(cells: Iterable[str]) -> DateOrder | None:
    """One 25/03 settles a whole column, unless it also has a 03/25."""
    orders = {_tell_order(match) for cell in cells if (match := _YEAR_LAST.fullmatch(cell))}
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def is_ambiguous(text: str) -> bool:
    """Nobody who writes 03.04.2024 with dots puts the month first."""
    match = _YEAR_LAST.fullmatch(text)
    if match is None or match[2] == ".":
        return False
    return int(match[1]) != int(match[3]) and all(1 <= int(match[n]) <= _MONTHS for n in (1, 3))


def read_date(text: str, *, order: DateOrder | None = None) -> date:
    if match := _DAY_NUMBER.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(days=int(match[1]))
    try:
        year, month, day = map(int, _split(text, order=order))
        if year < 100:
            year += 1900 if year >= _PIVOT_YEAR else 2000
        if year in _YEARS:
            return date(year, month, day)
    except (ValueError, OverflowError):
        pass
    raise ValidationError(_("“%s” is not a date. Write it as 2024-03-25.") % text[:40])


def _split(text: str, *, order: DateOrder | None) -> tuple[str, ...]:
    """Year, month and day, or something else if the text is no date."""
    if match := _YEAR_FIRST.fullmatch(text):
        return tuple(filter(None, match.groups()))
    if match := _YEAR_LAST.fullmatch(text):
        is_month_first = (_tell_order(match) or order) == DateOrder.MONTH_FIRST
        return match.group(4, 1, 3) if is_month_first else match.group(4, 3, 1)
    words = re.findall(r"\d+|[^\W\d]+", re.sub(r"\d{1,2}:\d\d.*", "", text[:100]))
    months = [month for word in words if word.isalpha() and (month := _find_month(word))]
    numbers = [word for word in words if word.isdecimal()]
    if not months or len(numbers) != 2:
        return ()
    day, year = sorted(numbers, key=lambda number: len(number) > 2)
    return year, months[-1], day


def _find_month(word: str) -> str | None:
    return find_meaning(word, group="month")


def _tell_order(match: re.Match[str]) -> DateOrder | None:
    first, second = int(match[1]), int(match[3])
    if (first > _MONTHS) == (second > _MONTHS):
        return None
    return DateOrder.DAY_FIRST if first > _MONTHS else DateOrder.MONTH_FIRST
