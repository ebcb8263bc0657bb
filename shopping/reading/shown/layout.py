"""Weighs a place in the text by the heading, the button that buys and the other products."""

import math
from collections.abc import Sequence

from selectolax.lexbor import LexborNode

from shopping.reading.shown import words
from shopping.reading.shown.passages import Passage
from shopping.reading.shown.surroundings import climb

_AT_THE_HEADING = 4
_BY_THE_BUTTON = 1.5
_AMONG_OTHERS = -3
# Distances are in passages. Past this many, each doubling costs a point.
_CLOSE = 4
_ABOVE_IS_FURTHER = 4
_BUTTON_REACH = range(-2, 20)
_SEARCHED = 2000
_LONGEST_LABEL = 60


class Layout:
    def __init__(self, passages: Sequence[Passage], *, headings: Sequence[LexborNode]) -> None:
        places = (_locate(heading, passages) for heading in headings)
        self._headings = [at for at in places if at is not None]
        self._top = min(self._headings, default=0)
        below = [
            (at, passage)
            for at, passage in enumerate(passages[self._top : self._top + _SEARCHED], self._top)
            if len(passage.text) < _LONGEST_LABEL
        ]
        self._others = next((at for at, each in below if _introduces_others(each)), len(passages))
        self.buttons = [at for at, each in below if words.BUY_BUTTON.search(each.text)][:1]

    def is_below_heading(self, at: int) -> bool:
        return at >= self._top

    def weigh(self, at: int) -> float:
        is_by_button = at >= self._top and any(each - at in _BUTTON_REACH for each in self.buttons)
        points = _BY_THE_BUTTON * is_by_button
        if not self._headings:
            return points
        distance = min(max(at - each, (each - at) * _ABOVE_IS_FURTHER) for each in self._headings)
        points += _AT_THE_HEADING - math.log2(1 + distance / _CLOSE)
        is_among_others = at > self._others and not any(
            self._others < h <= at for h in self._headings
        )
        return points + _AMONG_OTHERS * is_among_others


def _locate(element: LexborNode, passages: Sequence[Passage]) -> int | None:
    inside = {node.mem_id for node in element.traverse()}
    return next((at for at, each in enumerate(passages) if each.element.mem_id in inside), None)


def _introduces_others(passage: Passage) -> bool:
    """A tab or a link that only leads to other products can stand above the price."""
    return bool(words.OTHER_PRODUCTS_HEADING.search(passage.text)) and not any(
        node.tag in ("a", "button", "li") for node in climb(passage.element)
    )
