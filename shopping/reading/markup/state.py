"""Finds the product in the data that a page's scripts draw it from, or send to analytics."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from shopping.reading.findings import Claim
from shopping.reading.loose_json import Node, dig_text, list_objects, parse_json, walk_objects
from shopping.reading.money import Price, read_minor_units
from shopping.reading.page import Page, measure_overlap, strip_markup
from wearly_lib.currencies import WITHOUT_CENTS

_NAME_KEYS = ("name", "title", "productname", "producttitle", "displayname", "itemname")
# What is paid comes before what it was reduced from.
_PRICE_KEYS = (
    *("saleprice", "finalprice", "currentprice", "specialprice", "sellingprice", "offerprice"),
    *("discountedprice", "price", "productprice", "prices", "priceinfo", "pricing", "unitprice"),
)
_INNER_KEYS = (*_PRICE_KEYS, "sale", "promo", "current", "now", "base", "value", "amount")
_JSON_START = re.compile(r'\{\s*+"')
_QUOTED_JSON = re.compile(r'"(?=\{\\")')
_FLAT_OBJECT = re.compile(r"\{[^{}]{10,3000}+\}")
_PAIR = re.compile(r"""\b(\w{2,30}+)["']?\s*+:\s*+\[?(?:"([^"]*+)"|'([^']*+)'|([\d.]++))""")
_FRACTIONAL_PRICE = re.compile(r"""rice\\?["']?: ?\\?["']?\d+\.\d""")
_SAME_NAME = 0.8
_MOST_OBJECTS = 30_000
_MOST_TRIES = 100
_DEEPEST_PRICE = 3
# Below this, a whole number is too small to be a price in cents.
_FEWEST_CENTS = 300


def read_state(page: Page, *, name: str) -> Claim:
    """Only an object that bears the product's name counts: the others are recommendations."""
    for script in [each for each in page.scripts if name and "rice" in each][:_MOST_TRIES]:
        has_fractions = bool(_FRACTIONAL_PRICE.search(script))
        for raw in islice(_list_objects(script), _MOST_OBJECTS):
            node = _fold_keys(raw)
            label = next(filter(None, (dig_text(node, key) for key in _NAME_KEYS)), "")
            if not label or node.keys().isdisjoint(_PRICE_KEYS) or not _is_same(label, name):
                continue
            if price := _read_price(node, page=page, has_fractions=has_fractions):
                brand = dig_text(node, "brand") or dig_text(node, "brand", "name")
                return Claim(brand=strip_markup(brand), prices=(price,))
    return Claim()


def _list_objects(script: str) -> Iterator[Node]:
    for pattern in (_JSON_START, _QUOTED_JSON):
        end = 0
        for _ in range(_MOST_TRIES):
            if not (opening := pattern.search(script, end)):
                break
            value, end = parse_json(script, start=opening.start())
            yield from walk_objects(parse_json(value)[0] if isinstance(value, str) else value)
    # Analytics calls are written in JavaScript, which is not JSON.
    for found in _FLAT_OBJECT.finditer(script):
        if "rice" in found[0]:
            yield {key: "".join(values) for key, *values in _PAIR.findall(found[0])}


def _fold_keys(node: Node) -> Node:
    return {key.lower().replace("_", ""): value for key, value in node.items()}


def _is_same(label: str, name: str) -> bool:
    overlaps = measure_overlap(label, name), measure_overlap(name, label)
    return max(overlaps) >= _SAME_NAME and min(overlaps) >= _SAME_NAME * 0.75


def _read_price(node: Node, *, page: Page, has_fractions: bool) -> Price | None:
    for key, value, currency in _list_amounts(node, keys=_PRICE_KEYS, depth=0):
        for price in page.read_prices(value, currency=currency):
            if key == "centamount":
                return read_minor_units(value, currency=price.currency)
            is_plain = has_fractions or price.currency in WITHOUT_CENTS or not str(value).isdigit()
            # A bare 4990 is 49.90 in one shop and 4,990 in the next.
            return price if is_plain or price.amount < _FEWEST_CENTS else None
    return None


def _list_amounts(
    node: Node, *, keys: tuple[str, ...], depth: int, currency: str = ""
) -> Iterator[tuple[str, Any, str]]:
    currency = dig_text(node, "currency") or dig_text(node, "currencycode") or currency
    for key in (*keys, "centamount"):
        if inner := list_objects(node.get(key)):
            if depth < _DEEPEST_PRICE:
                yield from _list_amounts(
                    _fold_keys(inner[0]), keys=_INNER_KEYS, depth=depth + 1, currency=currency
                )
        elif key in node:
            yield key, node[key], currency
