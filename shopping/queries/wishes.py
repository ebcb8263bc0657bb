"""Reads the wishlist."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from accounts.models import Closet
from shopping.models import Priority, Wish

_MOST_BOUGHT = 20


def list_wishes(closet: Closet) -> list[Wish]:
    """What is still wanted: the highest priority first, and within it the newest."""
    wishes = Wish.objects.of(closet).wanted().order_by("-added_on", "-pk")
    return sorted(wishes, key=lambda wish: Priority.values.index(wish.priority))


def add_up_prices(wishes: Iterable[Wish]) -> dict[str, Decimal]:
    """One total for each currency, since they are never added together."""
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for wish in wishes:
        if wish.price is not None:
            totals[wish.currency] += wish.price
    return dict(totals)


def list_bought(closet: Closet) -> list[Wish]:
    """The latest purchases, newest first."""
    bought = Wish.objects.of(closet).kept().exclude(bought_on=None).select_related("item")
    return list(bought.order_by("-bought_on", "-change")[:_MOST_BOUGHT])


def find_wish_by_link(closet: Closet, url: str) -> Wish | None:
    return Wish.objects.of(closet).wanted().filter(source_url=url).first() if url else None
