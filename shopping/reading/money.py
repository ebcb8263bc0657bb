"""Reads amounts of money, as people and as programs write them."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from wearly_lib.currencies import SIGN, WITH_THREE_DECIMALS, WITHOUT_CENTS, name_currency

_CENT = Decimal("0.01")
_CEILING = Decimal(10) ** 10

NUMBER = (
    r"(?<!\d)(?:\d{1,3}(?:,\d\d){1,3},\d{3}|\d{1,3}(?:[ .,'’]\d{3}){1,3}|\d{1,10})"
    r"(?:[.,]\d{1,6})?(?!\d)"
)
_NUMBER = re.compile(NUMBER)
_SIGN = re.compile(rf"(?<![^\W\d])(?:{SIGN})(?![^\W\d])")
_AS_A_PROGRAM_WRITES = re.compile(r"\d{1,10}(\.\d+)?")


@dataclass(frozen=True)
class Price:
    """`currency` is a three-letter code, or empty where the page does not tell."""

    amount: Decimal
    currency: str = ""


def make_price(amount: Decimal, currency: str) -> Price | None:
    """Shops write zero for "sold out" and "ask us", so it is no price."""
    if not _CENT <= amount < _CEILING - 1:
        return None
    return Price(amount.quantize(_CENT, ROUND_HALF_UP), currency)


def read_number(text: str, *, currency: str = "") -> Decimal:
    """Read a match of `NUMBER`. Three digits after the only mark are thousands: 2.449 is 2449."""
    *groups, last = re.split("[.,]", re.sub("[ '’]", "", text))
    marks = re.findall("[.,]", text)
    is_fraction = bool(groups) and (
        len(last) != 3
        or len(set(marks)) > 1
        or (len(marks) == 1 and (currency in WITH_THREE_DECIMALS or len(groups[0]) > 3))
        or groups == ["0"]
    )
    return Decimal("".join(groups) + ("." if is_fraction else "") + last)


def read_price(value: object, *, currency: str = "", likely: tuple[str, ...] = ()) -> Price | None:
    """Read a value from markup, which should be `26.00` and is often `26,00 €`."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    text = " ".join(str(value)[:100].split())
    sign = _SIGN.search(text)
    code = name_currency(currency or (sign.group() if sign else ""), likely=likely)
    if _AS_A_PROGRAM_WRITES.fullmatch(text) and not _has_thousands(text, currency=code):
        return make_price(Decimal(text), code)
    number = _NUMBER.search(text)
    if number is None or text.startswith("-") or "e+" in text:
        return None
    return make_price(read_number(number.group(), currency=code), code)


def read_minor_units(value: object, *, currency: str, digits: int = 2) -> Price | None:
    price = read_price(value, currency=currency)
    return price and make_price(price.amount.scaleb(-digits), currency)


def _has_thousands(text: str, *, currency: str) -> bool:
    """Nobody charges 29.990 pesos or 1.299 euros to the tenth of a cent."""
    if not re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text) or currency in WITH_THREE_DECIMALS:
        return False
    return currency in WITHOUT_CENTS or (not text.endswith("0") and text.index(".") == 1)
