"""Reads a price such as `49,90 €` or `$1,299.00`, and never guesses between two readings."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wearly_lib.currencies import CODES, SIGN, WITHOUT_CENTS, name_currency

_PRICE = re.compile(
    rf"(?:({SIGN}) ?)?\+?([.,]?\d[\d.,'’ ]{{0,30}}?)(?:[.,]-+)? ?({SIGN})?", re.IGNORECASE
)
_SIGN_IN_HEADING = re.compile(rf"(?<![^\W\d])({SIGN})(?![^\W\d])")
_WHOLE = re.compile(r"\d*|\d{1,3}(?:([.,'’ ])\d{3})(?:\1\d{3})*|\d\d?(,\d\d)+,\d{3}")
_THOUSANDS_OR_FRACTION = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_SCIENTIFIC = re.compile(r"\d([.,]\d{1,15})?[eE][+-]?0?\d")
_NOTHING_PAID = frozenset({"free", "gift", "gifted", "present"})
_CENT = Decimal("0.01")


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


_MARKS = {".": DecimalMark.POINT, ",": DecimalMark.COMMA}


def detect_mark(cells: Iterable[str]) -> DecimalMark | None:
    """One 49,90 settles a whole column, unless it also has a 49.90."""
    numbers = (match[2] for cell in cells if (match := _PRICE.fullmatch(cell)))
    marks = {found[1] for number in numbers if (found := re.search(r"([.,])\d\d?$", number))}
    return _MARKS[marks.pop()] if len(marks) == 1 else None


def is_ambiguous(text: str, *, mark: DecimalMark | None) -> bool:
    """1.299 is taken for thousands only where the column's own decimal mark is the other one."""
    match = _PRICE.fullmatch(text)
    if match is None or not _THOUSANDS_OR_FRACTION.fullmatch(match[2]):
        return False
    is_whole = name_currency(match[1] or match[3] or "") in WITHOUT_CENTS
    return not is_whole and mark in (None, _MARKS[match[2][-4]])


def read_price(
    text: str, *, mark: DecimalMark | None = None, likely: tuple[str, ...] = ()
) -> tuple[Decimal, str]:
    """The amount, and the currency if a sign tells. `likely` settles which dollar `$` is."""
    if text.casefold() in _NOTHING_PAID:
        return Decimal(0), ""
    if _SCIENTIFIC.fullmatch(text):
        return Decimal(text.replace(",", ".")).quantize(_CENT, ROUND_HALF_UP), ""
    match = _PRICE.fullmatch(text)
    amount = _read_number(match[2], mark=mark) if match else None
    if match is None or amount is None:
        raise ValidationError(_("“%s” is not a price. Write it as 49.90.") % text[:40])
    sign = match[3] or match[1]
    code = name_currency(sign, likely=likely) if sign else ""
    if sign and not code:
        raise ValidationError(_("“%s” is the sign of several currencies. Use a code.") % sign)
    return amount, code


def find_currency(text: str, *, likely: tuple[str, ...] = ()) -> str:
    """The currency that a cell or a heading such as "Price (€)" names, if any."""
    codes = [word for word in re.split(r"[\W_]+", text.upper()) if word in CODES]
    sign = _SIGN_IN_HEADING.search(text)
    return codes[0] if codes else name_currency(sign[1], likely=likely) if sign else ""


def _read_number(text: str, *, mark: DecimalMark | None) -> Decimal | None:
    whole, fraction = text, ""
    if last := re.search(r"([.,])(\d*)$", text):
        is_thousands = text.count(last[1]) > 1 or (
            _THOUSANDS_OR_FRACTION.fullmatch(text) and mark != _MARKS[last[1]]
        )
        if not is_thousands:
            whole, fraction = text[: last.start()], last[2]
    digits = re.sub(r"\D", "", whole)
    if not _WHOLE.fullmatch(whole) or len(digits) > 10:
        return None
    return Decimal(f"0{digits}.{fraction}").quantize(_CENT, ROUND_HALF_UP)
