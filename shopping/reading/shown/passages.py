"""Lays a page's text out in reading order, with prices that span several elements made whole."""

import re
import unicodedata
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from shopping.reading.money import NUMBER
from shopping.reading.page import tidy_text
from shopping.reading.shown.words import PRICE_CLASS
from wearly_lib.currencies import SIGN

_UNSEEN_TAGS = frozenset(
    {"script", "style", "svg", "select", "textarea", "iframe", "head", "title", "-comment"}
)
_BUTTON_TYPES = ("submit", "button", "image")
_ARABIC_MARKS = str.maketrans("٫٬", ".,")
_LOOSE_CENTS = re.compile(r"(?<=\d) ?([.,]) (\d\d|[–-])(?=\D{0,5}$)")
_ENDS_IN_WHOLE_PRICE = re.compile(rf"(?:{SIGN}) ?\d+$")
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
                is_price = PRICE_CLASS.search((element.attributes.get("class") or "").lower())
                passages[start:] = _join_prices(passages[start:], is_price=bool(is_price))
        elif child.is_text_node:
            _append_text(passages, child.text_content or "", element=element)
        elif stand_in := _read_stand_in(child):
            _append_text(passages, stand_in, element=child)
        elif child.tag not in _UNSEEN_TAGS:
            opened.append((child, child.iter(include_text=True), len(passages)))
    return passages


def _append_text(passages: list[Passage], raw: str, *, element: LexborNode) -> None:
    text = unicodedata.normalize("NFKC", tidy_text(raw)).translate(_ARABIC_MARKS)
    is_raised = element.tag == "sup" and re.fullmatch(r"\d\d", text)
    if is_raised and passages and _ENDS_IN_WHOLE_PRICE.search(passages[-1].text):
        passages[-1] = passages[-1]._replace(text=f"{passages[-1].text}.{text}")
    elif text:
        passages.append(Passage(_LOOSE_CENTS.sub(r"\1\2", text), element))


def _read_stand_in(element: LexborNode) -> str:
    """What an element with no text shows all the same: a button's label, a price to be drawn."""
    if element.first_child is not None:
        return ""
    attributes = element.attributes
    if element.tag == "input" and attributes.get("type") in _BUTTON_TYPES:
        return attributes.get("value") or attributes.get("alt") or ""
    price = attributes.get("data-price") or ""
    return price if element.tag != "input" and re.fullmatch(r"\d+\.\d\d", price) else ""


def _join_prices(passages: list[Passage], *, is_price: bool) -> list[Passage]:
    """Inner elements close first, so a sign binds to the number that is nearest in the tree."""
    joined: list[Passage] = []
    run: list[Passage] = []
    for passage in (*passages, None):
        if passage and _FRAGMENT.fullmatch(passage.text):
            run.append(passage)
            continue
        is_alone = is_price or len(run) == len(passages)
        whole = _join(run, is_alone=is_alone) if len(run) > 1 else None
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
