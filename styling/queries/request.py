"""Gathers what the engine needs to know of a closet."""

from datetime import date

from accounts.models import Closet
from styling.engine import Request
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
    )
