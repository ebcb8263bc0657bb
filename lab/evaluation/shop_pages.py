"""Scores the product reader's prices on saved shop pages, whole and with their markup taken out.

    python -m lab.evaluation.shop_pages FOLDER

The folder holds the pages and an `expected.json` with each one's `url`, `price` and `currency`.
"""

import argparse
import json
import re
import time
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from shopping.reading.page import decode_page
from shopping.reading.reader import read_product

_MARKUP = 'script[type*="ld+json" i], meta[property*="price" i], meta[itemprop], meta[name]'


def strip_markup(html: str) -> str:
    """No JSON-LD, no microdata and no price in a meta tag."""
    return re.sub(r"\bitem(prop|scope|type)\b", "data-x", _remove(html, _MARKUP))


def strip_scripts(html: str) -> str:
    return _remove(strip_markup(html), "script")


def strip_classes(html: str) -> str:
    """As on a site whose class names are generated."""
    return re.sub(r'\s(class|id|data-[\w-]+)="[^"]*"', "", strip_scripts(html))


CONDITIONS: Mapping[str, Callable[[str], str]] = {
    "whole": str,
    "without markup": strip_markup,
    "and without scripts": strip_scripts,
    "and without class names": strip_classes,
}


def score(folder: Path, *, expected: Mapping[str, Any], condition: str) -> None:
    right = answered = 0
    slowest, misses = 0.0, []
    for name, truth in expected.items():
        html = CONDITIONS[condition](decode_page((folder / name).read_bytes()))
        # Another host, so that no shop's own adapter answers for the general rules.
        url = (
            truth["url"]
            if condition == "whole"
            else re.sub(r"//[^/]*\.(?=\w+/)", "//x.", truth["url"])
        )
        started = time.process_time()
        price = read_product(html, url=url).price
        slowest = max(slowest, time.process_time() - started)
        answered += price is not None
        if price and truth["price"] and price.amount == Decimal(truth["price"]):
            right += 1
        elif price or truth["price"]:
            misses.append(f"    {name}: {price and price.amount}, expected {truth['price']}")
    priced = sum(bool(truth["price"]) for truth in expected.values())
    f1 = 2 * right / (answered + priced)
    print(f"{condition}: {right} right of {answered} given, {priced} expected;", end=" ")
    print(f"F1 {f1:.2f}; slowest {slowest:.2f} s of CPU", *misses, sep="\n")


def count_guesses(folder: Path, *, expected: Mapping[str, Any]) -> None:
    """Erase the price that each page shows, as if it were sold out. Any answer is then wrong."""
    guesses = []
    for name, truth in expected.items():
        html = strip_scripts(decode_page((folder / name).read_bytes()))
        if shown := read_product(html, url=truth["url"]).price:
            whole, cents = f"{shown.amount:,.2f}".split(".")
            html = re.sub(rf"(?<!\d){whole.replace(',', '[., ]?')}([.,]{cents})?(?!\d)", "", html)
        if guess := read_product(html, url=truth["url"]).price:
            guesses.append(f"    {name}: {guess.amount}")
    print(f"with the price erased: {len(guesses)} of {len(expected)} give one", *guesses, sep="\n")


def _remove(html: str, selector: str) -> str:
    tree = LexborHTMLParser(html)
    for node in tree.css(f":is({selector})"):
        node.decompose()
    return tree.html or ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    entries = json.loads((folder / "expected.json").read_text("utf-8"))
    expected = {name: truth for name, truth in entries.items() if isinstance(truth, dict)}
    for condition in CONDITIONS:
        score(folder, expected=expected, condition=condition)
    count_guesses(folder, expected=expected)


if __name__ == "__main__":
    main()
