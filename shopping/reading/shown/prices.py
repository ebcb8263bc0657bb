"""Chooses, of all the amounts on a page, the one that a person would take for its price."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from selectolax.lexbor import LexborNode

from shopping.reading.money import Price
from shopping.reading.shown import words
from shopping.reading.shown.amounts import Amount, list_amounts
from shopping.reading.shown.passages import Passage
from shopping.reading.shown.surroundings import Mark, Surroundings, climb

# An amount on its own straight after the heading scores about 4, and 7 when classed as a price.
_LEAST_POINTS = 2.5
_SURE_POINTS = 6
_MARK_POINTS = {
    Mark.PRICE: 3,
    Mark.CURRENT: 0.7,
    Mark.DECLARED: 1.5,
    Mark.FORMER: -5,
    Mark.OTHER_AMOUNT: -4,
    Mark.ELSEWHERE: -5,
    Mark.LINKED: -2.5,
    Mark.HIDDEN: -2,
}
_AT_THE_HEADING = 4
_BY_THE_BUTTON = 1.5
_AGREED = 2
# Distances are in passages.
_BUTTON_REACH = 20
_SIDE_BY_SIDE = 3
_ABOVE_IS_FURTHER = 4
_SENTENCE_LENGTH = 60
_DEEPEST_REDUCTION = Decimal("0.25")


@dataclass(frozen=True, kw_only=True)
class Shown:
    """`former` holds the struck-through amounts beside the price, and `seen` all on the page."""

    price: Price | None = None
    is_sure: bool = False
    former: frozenset[Decimal] = frozenset()
    seen: frozenset[Decimal] = frozenset()
    has_buy_button: bool = False


@dataclass(frozen=True, kw_only=True)
class _Candidate:
    amount: Amount
    marks: Mark
    wording: float
    points: float

    @property
    def is_former(self) -> bool:
        label = self.amount.before or self.amount.above
        return Mark.FORMER in self.marks or bool(words.FORMER_LABEL.search(label))


def find_shown_price(
    passages: Sequence[Passage],
    *,
    heading: LexborNode | None,
    likely: tuple[str, ...],
    stated: Collection[Decimal],
) -> Shown:
    """`stated` are the amounts that the page's markup or scripts give for the product."""
    amounts, surroundings = list_amounts(passages, likely=likely), Surroundings(heading)
    layout = _Layout(passages, heading=heading)
    candidates = []
    for amount in amounts:
        marks = surroundings.read_marks(amount.element)
        is_labelled = words.PRICE_LABEL.search(amount.before or amount.above)
        if amount.has_sign or Mark.PRICE in marks or (is_labelled and amount.price.amount % 1):
            wording = _weigh_wording(amount)
            points = wording + sum(_MARK_POINTS[mark] for mark in marks) + layout.weigh(amount.at)
            points += _AGREED if amount.price.amount in stated else 0
            candidates.append(
                _Candidate(amount=amount, marks=marks, wording=wording, points=points)
            )
    seen = frozenset(each.amount.price.amount for each in candidates)
    best = max(candidates, key=lambda each: each.points, default=None)
    if best is None or best.points < _LEAST_POINTS:
        return Shown(seen=seen, has_buy_button=bool(layout.buttons))
    beside = [each for each in candidates if abs(each.amount.at - best.amount.at) <= _SIDE_BY_SIDE]
    paid = next((each for each in beside if _is_reduction(each, of=best)), best)
    return Shown(
        price=paid.amount.price,
        is_sure=best.points >= _SURE_POINTS and paid.amount.has_sign,
        former=frozenset(each.amount.price.amount for each in beside if each.is_former),
        seen=seen,
        has_buy_button=bool(layout.buttons),
    )


class _Layout:
    """Where the heading, the buttons that buy and the other products stand in the text."""

    def __init__(self, passages: Sequence[Passage], *, heading: LexborNode | None) -> None:
        inside = {node.mem_id for node in heading.traverse()} if heading else set()
        self.heading = next((i for i, p in enumerate(passages) if p.element.mem_id in inside), None)
        after = [
            (at, passage)
            for at, passage in enumerate(passages)
            if at > (self.heading or 0) and len(passage.text) < _SENTENCE_LENGTH
        ][:2000]
        self.others = next(
            (at for at, p in after if words.OTHER_PRODUCTS_HEADING.search(p.text) and _is_title(p)),
            len(passages),
        )
        self.buttons = [at for at, p in after if words.BUY_BUTTON.search(p.text)][:1]

    def weigh(self, at: int) -> float:
        points = _BY_THE_BUTTON * any(-2 <= button - at <= _BUTTON_REACH for button in self.buttons)
        if self.heading is None:
            return points
        distance = (
            at - self.heading if at >= self.heading else (self.heading - at) * _ABOVE_IS_FURTHER
        )
        points += _AT_THE_HEADING - math.log2(1 + distance / 4)
        return points + (_MARK_POINTS[Mark.ELSEWHERE] / 2 if at > self.others else 0)


def _is_title(passage: Passage) -> bool:
    """A tab or a link that only leads to other products stands above the price as well."""
    return not any(node.tag in ("a", "button", "li") for node in climb(passage.element))


def _weigh_wording(amount: Amount) -> float:
    """Words in the amount's own passage count for more than those in the next element."""
    above = "" if amount.before.strip() or words.FREE.search(amount.above) else amount.above
    after = "" if words.FREE.search(amount.after) else amount.after
    is_included = "incl" in after.lower() or "inkl" in after.lower() or "zzgl" in after.lower()
    clues = (
        (-6, words.OTHER_AMOUNT_LABEL.search(amount.before)),
        (-4, words.OTHER_AMOUNT_LABEL.search(after) and not is_included),
        (-3, words.OTHER_AMOUNT_LABEL.search(above) and not any(map(str.isdigit, above))),
        (-5, words.RATE_AFTER.match(after or amount.below)),
        (-4, words.TIMES_BEFORE.search(amount.before or (above if len(above) > 1 else ""))),
        (-3, words.FORMER_LABEL.search(amount.before or above)),
        (-1, words.WITHOUT_TAX.search(f"{amount.before} {after or amount.below}")),
        (-3, amount.passage_length > _SENTENCE_LENGTH),
        (-1.5, not amount.has_sign),
        (-1, not amount.has_sign and amount.price.amount < 10),
        (1, words.PRICE_LABEL.search(amount.before or above)),
    )
    return sum(points for points, is_found in clues if is_found)


def _is_reduction(candidate: _Candidate, *, of: _Candidate) -> bool:
    """Of two plain prices side by side the lower is paid, whatever strikes the other out."""
    new, old = candidate.amount.price, of.amount.price
    doubts = Mark.FORMER | Mark.OTHER_AMOUNT | Mark.ELSEWHERE | Mark.LINKED | Mark.HIDDEN
    return (
        new.currency == old.currency
        and old.amount * _DEEPEST_REDUCTION <= new.amount < old.amount
        and candidate.wording >= 0
        and not candidate.marks & doubts
        and not of.marks & ~candidate.marks & (Mark.CURRENT | Mark.DECLARED | Mark.PRICE)
    )
