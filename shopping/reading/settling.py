"""Settles the price when a page's markup and its visible text disagree."""

from collections.abc import Sequence
from decimal import Decimal

from shopping.reading.findings import Claim
from shopping.reading.money import Price
from shopping.reading.shown.prices import Shown

# Markup in cents, and a mark of thousands that was taken for a decimal point or the reverse.
_SLIPS_OF_SCALE = (100, 1000, Decimal("0.001"))


def settle_price(claims: Sequence[Claim], *, shown: Shown) -> Price | None:
    """Markup is believed, in the order given, unless the page itself shows it to be wrong."""
    priced = [claim for claim in claims if claim.prices]
    if not priced:
        return shown.price
    declared, visible = priced[0].prices[0], shown.price
    if visible is None:
        return declared
    for claim in priced if not priced[0].has_variants else priced[:1]:
        for price in claim.prices:
            if price.amount == visible.amount and (shown.is_sure or claim is priced[0]):
                return Price(price.amount, price.currency or visible.currency)
    is_absent = declared.amount not in shown.seen and not _is_misread(visible, declared=declared)
    if is_absent and declared.amount / visible.amount in _SLIPS_OF_SCALE:
        return Price(visible.amount, declared.currency or visible.currency)
    # Among variants, a reduction on the page may hold for one colour alone.
    is_outdated = declared.amount in shown.former and not priced[0].has_variants
    if shown.is_sure and (is_outdated or is_absent):
        return Price(visible.amount, visible.currency or declared.currency)
    return declared


def _is_misread(visible: Price, *, declared: Price) -> bool:
    """Cents set in smaller type can be lost, or run into the whole: 19 or 1999 for 19.99."""
    return visible.amount in (int(declared.amount), declared.amount * 100)
