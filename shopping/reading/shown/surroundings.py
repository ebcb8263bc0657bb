"""Tells what the elements round an amount say about it."""

import re
from collections.abc import Iterator, Sequence
from enum import Flag, auto

from selectolax.lexbor import LexborNode

from shopping.reading.page import read_text
from shopping.reading.shown import words
from wearly_lib.currencies import SIGN

_NAMING_ATTRIBUTES = (
    *("class", "id", "itemprop", "data-testid", "data-test", "data-test-id", "data-qa"),
    *("data-automation-id", "data-price-type", "data-cy"),
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+")
# A wrapper's class tells the product's state, and not what its contents are.
_STATE_CLASS = re.compile(r"(?<!\S)(?:has|with|no|show|free|tag|category|product_cat)[-_]\S+")
_MONEY = re.compile(rf"(?:{SIGN}) ?\d|\d ?(?:{SIGN})|\d[.,]\d\d\b")
_LINKED_PICTURE = 'a[href]:not([href^="#"], [href*=".jp"], [href*=".png"], [href*=".webp"]) img'
# How many elements up a class still describes the amount itself.
_NEAR = 3
_CARD_REACH = 7
_LONGEST_TEASER = 150


class Mark(Flag):
    PRICE = auto()
    CURRENT = auto()
    DECLARED = auto()
    FORMER = auto()
    OTHER_AMOUNT = auto()
    UNTAXED = auto()
    ELSEWHERE = auto()
    LINKED = auto()
    HIDDEN = auto()


_INHERITED = Mark.ELSEWHERE | Mark.LINKED | Mark.HIDDEN


class Surroundings:
    """Whatever holds the heading too is the product's own frame, and its class says nothing."""

    def __init__(self, headings: Sequence[LexborNode]) -> None:
        self._frame = {node.mem_id for heading in headings for node in climb(heading)}
        self._marks: dict[int, Mark] = {}
        self._cards: dict[int, bool] = {}

    def read_marks(self, element: LexborNode) -> Mark:
        marks = Mark(0)
        for height, node in enumerate(climb(element)):
            if node.mem_id in self._frame or node.tag == "body":
                break
            if node.mem_id not in self._marks:
                self._marks[node.mem_id] = _read_own_marks(node)
            own = self._marks[node.mem_id]
            if height >= _NEAR:
                own &= _INHERITED | (Mark.PRICE if height == _NEAR else Mark(0))
            if Mark.CURRENT in marks and not _is_struck(node):
                own &= ~Mark.FORMER
            marks |= own
            if 0 < height < _CARD_REACH and self._is_card(node):
                marks |= Mark.ELSEWHERE
        return marks

    def _is_card(self, node: LexborNode) -> bool:
        """One of a row of like elements, each with a link and a price: another product."""
        if node.mem_id not in self._cards:
            style = _read_style(node)
            self._cards[node.mem_id] = any(
                _read_style(each) == style
                and each.mem_id not in self._frame
                and _leads_to_product(each)
                for each in _list_neighbors(node)
            ) and _leads_to_product(node)
        return self._cards[node.mem_id]


def climb(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def _read_own_marks(node: LexborNode) -> Mark:
    attributes, tag = node.attributes, node.tag
    raw = " ".join(attributes.get(name) or "" for name in _NAMING_ATTRIBUTES)[:400]
    names = _WORD_BREAK.sub(" ", _STATE_CLASS.sub("", raw)).lower()
    style = (attributes.get("style") or "").replace(" ", "").lower()
    classes, href = attributes.get("class") or "", attributes.get("href") or "#"
    is_former = words.FORMER_CLASS.search(names) and not re.search(r"\b(current|final)", names)
    findings = {
        Mark.PRICE: words.PRICE_CLASS.search(names),
        Mark.CURRENT: tag == "ins" or (words.CURRENT_CLASS.search(names) and not is_former),
        Mark.DECLARED: attributes.get("itemprop") == "price",
        Mark.FORMER: is_former or _is_struck(node),
        Mark.OTHER_AMOUNT: words.OTHER_AMOUNT_CLASS.search(names),
        Mark.UNTAXED: words.WITHOUT_TAX.search(names),
        Mark.ELSEWHERE: tag in ("nav", "footer")
        or _is_teaser(node)
        or words.ELSEWHERE_CLASS.search(names),
        Mark.LINKED: tag == "a" and not href.startswith(("#", "javascript")),
        Mark.HIDDEN: "display:none" in style
        or "hidden" in attributes
        or (words.HIDDEN_CLASS.search(classes) and not words.SHOWN_WHEN_WIDE_CLASS.search(classes)),
    }
    return Mark(sum(mark.value for mark, is_found in findings.items() if is_found))


def _is_teaser(node: LexborNode) -> bool:
    """A brief article with a heading of its own is about something else."""
    has_heading = node.tag == "article" and node.css_first("h2, h3, h4") is not None
    return has_heading and len(read_text(node)) < _LONGEST_TEASER


def _is_struck(node: LexborNode) -> bool:
    """The bookmarklet sets `data-struck` on whatever a style sheet strikes through."""
    attributes = node.attributes
    is_styled = "line-through" in f"{attributes.get('style')} {attributes.get('class')}"
    return node.tag in ("s", "del", "strike") or is_styled or "data-struck" in attributes


def _read_style(node: LexborNode) -> tuple[str | None, list[str]]:
    return node.tag, (node.attributes.get("class") or "").split()[:1]


def _leads_to_product(node: LexborNode) -> bool:
    is_card = words.CARD_CLASS.search(node.attributes.get("class") or "")
    link = node.css_first("a[href]" if is_card else _LINKED_PICTURE)
    return link is not None and bool(_MONEY.search(read_text(node)))


def _list_neighbors(node: LexborNode) -> Iterator[LexborNode]:
    for direction in ("prev", "next"):
        neighbor = getattr(node, direction)
        while neighbor is not None and not neighbor.is_element_node:
            neighbor = getattr(neighbor, direction)
        if neighbor is not None:
            yield neighbor
