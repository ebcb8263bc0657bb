"""Finds items by words and filters, and puts them in order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from accounts.models import Closet
from wardrobe.queries.catalog import Card, Catalog, load_catalog
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import Tally, tally_wears
from wardrobe.vocabulary.search import LITERAL, MISSPELT, Weights, read_search, weigh
from wardrobe.vocabulary.terms import Availability, fold


class Order(StrEnum):
    """Least or earliest first. With a minus before it, the other way round."""

    NAME = "name"
    PRICE = "price"
    COST_PER_WEAR = "cost_per_wear"
    WEARS = "wears"
    LAST_WORN = "last_worn"
    ADDED = "added"


SORTS = [f"{sign}{order}" for order in Order for sign in ("", "-")]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A blank value lets everything through. Without `sort`, the best match or the newest leads."""

    q: str = ""
    sort: str = ""
    type: str = ""
    color: str = ""
    tag: str = ""
    season: str = ""
    availability: str = ""
    classification_status: str = ""
    brand: str = ""
    size: str = ""
    pattern: str = ""
    place: str = ""
    favorite: bool | None = None

    @property
    def facets(self) -> dict[str, str]:
        values = {each.name: getattr(self, each.name) for each in fields(self)[2:]}
        return {name: fold(str(value)) for name, value in values.items() if value not in ("", None)}


def find_cards(closet: Closet, filters: Filters, *, catalog: Catalog | None = None) -> list[Card]:
    """Retired items are among them."""
    catalog = catalog or load_catalog(closet)
    cards = rank_cards(catalog, text=filters.q) if filters.q.strip() else catalog.cards
    for name, value in filters.facets.items():
        cards = [card for card in cards if value in card.facets[name]]
    return _sort(cards, by=filters.sort, closet=closet) if filters.sort else list(cards)


def leave_out_retired(cards: Sequence[Card], *, filters: Filters) -> list[Card]:
    """They show only when they are asked for."""
    return [e for e in cards if filters.availability or e.availability != Availability.RETIRED]


def describe_cards(closet: Closet, cards: Sequence[Card]) -> Sequence[Described]:
    items = list_items(closet).in_bulk([card.key for card in cards]) if cards else {}
    return describe_items(closet, [items[card.key] for card in cards if card.key in items])


def search_items(closet: Closet, filters: Filters) -> Sequence[Described]:
    return describe_cards(closet, leave_out_retired(find_cards(closet, filters), filters=filters))


# In standard deviations: a picture shows a word plainly above the first, and may above the second.
_SHOWS, _MAY_SHOW = 2.0, -0.5
# How far a picture counts beside the fields, for each standard deviation up to the most.
_SIGHT_SAY, _MOST_SIGHT = 0.3, 4.0
_NEAR_MISSES_AMONG_FIRST = 6


def rank_cards(catalog: Catalog, *, text: str) -> list[Card]:
    """Those that answer every word, best first.

    Fields say little of a photo, so one that may show the only word it lacks can be among the
    first few. A word that no piece answers, and that means nothing to Wearly, is passed over.
    """
    real, look = _open_pictures(catalog)
    terms = read_search(text, vocabulary=catalog.vocabulary, known=catalog.words, real=real)
    scores, misses, count = dict.fromkeys(catalog.cards, 0.0), dict.fromkeys(catalog.cards, 0), 0
    for term in terms.values():
        sights = look(term)
        if not (sights or len(term) > 1 or term.keys() & catalog.words):
            continue
        count += 1
        for card in list(scores):
            weight, sight = weigh(term, words=card.words), sights.get(card, 0.0)
            scores[card] += weight + _SIGHT_SAY * min(sight, _MOST_SIGHT)
            if not weight and sight < _SHOWS:
                misses[card] += 1 if card.meaning and sight >= _MAY_SHOW else 2
                if misses[card] > 1:
                    del scores[card]
    ranked = sorted((e for e in scores if misses[e] < count), key=lambda card: -scores[card])
    return [
        e for place, e in enumerate(ranked) if not misses[e] or place < _NEAR_MISSES_AMONG_FIRST
    ]


def _open_pictures(
    catalog: Catalog,
) -> tuple[Mapping[str, int], Callable[[Weights], Mapping[Card, float]]]:
    """The words that pictures can show, and how plainly each card's picture shows a term."""
    if not catalog.pictured:
        return {}, lambda term: {}
    from wardrobe.vision.sights import measure_sights, number_words

    def look(term: Weights) -> Mapping[Card, float]:
        meant = [word for word, weight in term.items() if weight in (1, LITERAL, MISSPELT)]
        sights = measure_sights(catalog.meanings, words=meant)
        return dict(zip(catalog.pictured, sights, strict=True)) if sights else {}

    return number_words(), look


_MEASURES: Mapping[Order, Callable[[Card, Tally], Any]] = {
    Order.NAME: lambda card, _: fold(card.name),
    Order.PRICE: lambda card, _: card.price,
    # A piece that was never worn has cost all of its price so far.
    Order.COST_PER_WEAR: lambda card, tally: card.price and card.price / max(1, tally.count),
    Order.WEARS: lambda _, tally: tally.count,
    Order.LAST_WORN: lambda _, tally: tally.last_worn.toordinal() if tally.last_worn else 0,
    Order.ADDED: lambda card, _: card.key,
}
_BY_WEARS = (Order.COST_PER_WEAR, Order.WEARS, Order.LAST_WORN)


def _sort(cards: Sequence[Card], *, by: str, closet: Closet) -> list[Card]:
    """Those with no price come last either way."""
    order, never = Order(by.removeprefix("-")), Tally()
    tallies = tally_wears(closet) if order in _BY_WEARS else {}
    values = {card: _MEASURES[order](card, tallies.get(card.key, never)) for card in cards}
    known = [card for card in cards if values[card] is not None]
    known.sort(key=values.__getitem__, reverse=by.startswith("-"))
    return known + [card for card in cards if values[card] is None]
