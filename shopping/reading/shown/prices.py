"""Chooses, of all the amounts on a page, the one that a person would take for its price."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal

from selectolax.lexbor import LexborNode

from shopping.reading.money import Price
from shopping.reading.shown import words
from shopping.reading.shown.amounts import Amount, list_amounts
from shopping.reading.shown.layout import Layout
from shopping.reading.shown.passages import Passage
from shopping.reading.shown.surroundings import Mark, Surroundings

# An amount on its own straight after the heading scores about 5, and 8 when classed as a price.
_LEAST_POINTS = 2.5
_SURE_POINTS = 6.5
_MARK_POINTS = {
    Mark.PRICE: 3,
    Mark.CURRENT: 0.7,
    Mark.DECLARED: 1.5,
    Mark.FORMER: -5.5,
    Mark.OTHER_AMOUNT: -5,
    Mark.UNTAXED: -1,
    Mark.ELSEWHERE: -6.5,
    Mark.LINKED: -2.5,
    Mark.HIDDEN: -2,
}
_OTHERS = Mark.ELSEWHERE | Mark.LINKED
_DOUBTS = _OTHERS | Mark.FORMER | Mark.OTHER_AMOUNT | Mark.UNTAXED | Mark.HIDDEN
_AGREED = 2
_FIRST = 1
# In passages.
_SIDE_BY_SIDE = 3
_SENTENCE_LENGTH = 60
_DEEPEST_REDUCTION = Decimal("0.25")


@dataclass(frozen=True, kw_only=True)
class Shown:
    """`former` holds the struck-through amounts beside the price; `seen`, all of this product."""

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
    headings: Sequence[LexborNode],
    likely: tuple[str, ...],
    stated: Collection[Decimal],
) -> Shown:
    """`stated` are the amounts that the page's markup or scripts give for the product."""
    amounts, surroundings = list_amounts(passages, likely=likely), Surroundings(headings)
    layout = Layout(passages, headings=headings)
    candidates, is_first_found = [], False
    for amount in amounts:
        marks = surroundings.read_marks(amount.element)
        is_labelled = words.PRICE_LABEL.search(amount.before or amount.above)
        if amount.has_sign or Mark.PRICE in marks or (is_labelled and amount.price.amount % 1):
            wording = _weigh_wording(amount)
            points = wording + sum(_MARK_POINTS[mark] for mark in marks) + layout.weigh(amount.at)
            points += _AGREED if amount.price.amount in stated else 0
            is_plain = amount.has_sign and wording >= 0 and not marks & _DOUBTS
            if is_plain and not is_first_found and layout.is_below_heading(amount.at):
                points, is_first_found = points + _FIRST, True
            candidates.append(
                _Candidate(amount=amount, marks=marks, wording=wording, points=points)
            )
    seen = frozenset(each.amount.price.amount for each in candidates if not each.marks & _OTHERS)
    seen |= {each.price.amount for each in amounts if not each.has_sign and each.price.amount % 1}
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


def _weigh_wording(amount: Amount) -> float:
    """Words in the amount's own passage count for more than those in the next element."""
    above, after = "" if amount.before.strip() else amount.above, amount.after
    clues = (
        (
            -6,
            words.OTHER_AMOUNT_LABEL.search(amount.before)
            and not words.REDUCED.search(amount.before),
        ),
        (-4, _names_other_amount(after)),
        (-3, _names_other_amount(above) and not any(map(str.isdigit, above))),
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


def _names_other_amount(label: str) -> bool:
    """Free shipping and "Add to basket" come with no amount of their own."""
    if any(each.search(label) for each in (words.FREE, words.BUY_BUTTON, words.REDUCED)):
        return False
    return bool(words.OTHER_AMOUNT_LABEL.search(words.SMALL_PRINT.sub("", label)))


def _is_reduction(candidate: _Candidate, *, of: _Candidate) -> bool:
    """Of two plain prices side by side the lower is paid, whatever strikes the other out."""
    new, old = candidate.amount.price, of.amount.price
    return (
        new.currency == old.currency
        and old.amount * _DEEPEST_REDUCTION <= new.amount < old.amount
        and candidate.wording >= 0
        and not candidate.marks & _DOUBTS
        and not of.marks & ~candidate.marks & (Mark.CURRENT | Mark.DECLARED | Mark.PRICE)
    )
