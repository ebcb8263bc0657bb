"""Gathers what the engine needs to know of a closet."""

from datetime import date

from accounts.models import Closet
from shopping.queries.stores import list_favorites
from shopping.queries.wishes import list_wishes
from styling.engine import Request, Wish
from styling.queries.past import load_past
from styling.queries.person import read_profile
from styling.queries.pieces import load_stock


def build_request(closet: Closet, *, on: date) -> Request:
    """The usual day with no weather. Callers `replace` what they know better."""
    stock = load_stock(closet)
    past = load_past(closet, stock=stock)
    return Request(
        vocabulary=stock.vocabulary,
        closet=tuple(stock.by_key.values()),
        date=on,
        profile=read_profile(closet.profile),
        history=past.history,
        taste=past.taste,
        rejections=past.bans,
        wishlist=tuple(
            Wish(
                name=wish.name,
                category=wish.kind or wish.category,
                tags=tuple(wish.tags),
                linked_gap=wish.linked_gap,
            )
            for wish in list_wishes(closet)
        ),
        favorite_stores=tuple(each.store.name for each in list_favorites(closet)),
    )
