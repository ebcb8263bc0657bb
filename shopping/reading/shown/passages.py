"""Lays a page's text out in reading order, with prices that span several elements made whole."""

import re
import unicodedata
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from shopping.reading.currencies import SIGN
from shopping.reading.money import NUMBER
from shopping.reading.page import tidy_text

_UNSEEN_TAGS = frozenset(
    {"script", "style", "svg", "select", "textarea", "iframe", "head", "title", "-comment"}
)
_BUTTON_TYPES = ("submit", "button", "image")
_ARABIC_MARKS = str.maketrans("٫٬", ".,")
_LOOSE_CENTS = re.compile(r"(?<=\d) ?([.,]) (\d\d|[–-])(?=\D{0,5}$)")
_FRAGMENT = re.compile(rf"(?:{SIGN})? ?[\d .,'’–-]{{0,14}}(?:{SIGN})? ?\*?")
# A bar stands where one element ends and the next begins.
_SPLIT_PRICE = re.compile(
    rf"(?:(?P<before>{SIGN})[ |]*)?(?P<whole>{NUMBER})"
    rf"(?:(?P<joint>\|?[.,]\|?|\||[ |]*(?P<between>€)[ |]*)(?P<cents>\d\d|[–-]{{1,2}}))?"
    rf"(?:[ |]*(?P<after>{SIGN}))?[ |*]*"
)
_WIDEST_SPLIT = 12
_MOST_NODES = 200_000


class Passage(NamedTuple):
    text: str
    element: LexborNode


def read_passages(root: LexborNode, *, most_nodes: int = _MOST_NODES) -> list[Passage]:
    passages: list[Passage] = []
    opened = [(root, root.iter(include_text=True), 0)]
    for _ in range(most_nodes):
        if not opened:
            break
        element, children, start = opened[-1]
        child = next(children, None)
        if child is None:
            opened.pop()
            if 1 < len(passages) - start <= _WIDEST_SPLIT:
                passages[start:] = _join_prices(passages[start:])
        elif child.is_text_node:
            if text := tidy_text(child.text_content or ""):
                text = unicodedata.normalize("NFKC", text).translate(_ARABIC_MARKS)
                passages.append(Passage(_LOOSE_CENTS.sub(r"\1\2", text), element))
        elif child.tag == "input" and child.attributes.get("type") in _BUTTON_TYPES:
            label = child.attributes.get("value") or child.attributes.get("alt") or ""
            passages.append(Passage(tidy_text(label), child))
        elif child.tag not in _UNSEEN_TAGS:
            opened.append((child, child.iter(include_text=True), len(passages)))
    return passages


def _join_prices(passages: list[Passage]) -> list[Passage]:
    """Inner elements close first, so a sign binds to the number that is nearest in the tree."""
    joined: list[Passage] = []
    run: list[Passage] = []
    for passage in (*passages, None):
        if passage and _FRAGMENT.fullmatch(passage.text):
            run.append(passage)
            continue
        whole = _join(run, is_alone=len(run) == len(passages)) if len(run) > 1 else None
        joined += [whole] if whole else run
        joined += [passage] if passage else []
        run = []
    return joined


def _join(run: list[Passage], *, is_alone: bool) -> Passage | None:
    parts = _SPLIT_PRICE.fullmatch("|".join(each.text for each in run))
    # A euro sign stands for the decimal mark in 29€99, but not in €80 €60.
    if parts is None or (parts["between"] and (parts["before"] or parts["after"])):
        return None
    sign = parts["before"] or parts["between"] or parts["after"] or ""
    cents = parts["cents"] if (parts["cents"] or "").isdigit() else ""
    is_raised = any(each.element.tag in ("sup", "small") for each in run)
    has_cents_already = re.search(r"[.,]\d\d?$", parts["whole"])
    # With no mark between them, 19 and 99 may be a price and a number of reviews.
    is_doubtful = parts["joint"] == "|" and not (is_raised or (is_alone and sign))
    if cents and (has_cents_already or is_doubtful):
        return None
    number = f"{re.sub(r'[ .,]', '', parts['whole'])}.{cents}" if cents else parts["whole"]
    holder = next(each.element for each in run if re.search(r"\d", each.text))
    text = f"{sign} {number}" if parts["before"] else f"{number} {sign}"
    return Passage(
        f"{text} {parts['after'] or ''}".strip() if parts["before"] else text.strip(), holder
    )
