"""What searching and sorting know of each item, kept in memory and read again as it changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.items import Described, describe_items
from wardrobe.queries.shelves import Shelved, keep_up
from wardrobe.vocabulary.search import Weights, list_words
from wardrobe.vocabulary.terms import Availability, Season, fold

_PLAIN = ("name", "kind", "brand", "size", "fabric", "pattern", "place", "lent_to")
_IN_PASSING = ("type", "style", "fit", "notes", "care", "repair")
# A trait such as "neckline collar" has what its kind and name say too.
_CUTS = ("sleeve ", "neckline ", "hem ")
# The filters whose choices are whatever the closet has.
OPEN_FACETS = ("brand", "size", "pattern", "place")


@dataclass(frozen=True, kw_only=True, eq=False, slots=True)
class Card:
    key: int
    name: str
    price: Decimal | None
    availability: str
    facets: Mapping[str, Sequence[str]]  # for each filter, the folded values that let it through
    labels: Mapping[str, str]  # its open facets as they were typed
    words: Weights
    meaning: bytes


@dataclass(frozen=True, kw_only=True)
class Catalog(Shelved):
    cards: Sequence[Card] = ()  # newest first

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*(card.words for card in self.cards))

    @cached_property
    def pictured(self) -> list[Card]:
        return [card for card in self.cards if card.meaning]

    @cached_property
    def meanings(self) -> Any:
        # Imported here, so that a web process loads numpy only once a picture is searched.
        from wardrobe.vision.sights import stack_meanings

        return stack_meanings([card.meaning for card in self.pictured])

    def list_values(self, facet: str) -> list[str]:
        """One spelling of each, in order."""
        spellings = {fold(card.labels[facet]): card.labels[facet] for card in self.cards}
        return [spellings[key] for key in sorted(spellings) if key]


def load_catalog(closet: Closet) -> Catalog:
    return keep_up(closet, Catalog, catch_up=_catch_up)


def _catch_up(catalog: Catalog, closet: Closet) -> Catalog:
    rows = Item.objects.of(closet).filter(change__gt=catalog.last_change)
    changed = {item.pk: item for item in rows.select_related("cover").defer("cover__embedding")}
    if not changed:
        return catalog
    kept = [item for item in changed.values() if not item.binned_at]
    cards = [card for card in catalog.cards if card.key not in changed]
    cards += map(write_card, describe_items(closet, kept, vocabulary=catalog.vocabulary))
    return replace(
        catalog,
        cards=sorted(cards, key=lambda card: -card.key),
        keys=catalog.keys.union(changed),
        last_change=max(item.change for item in changed.values()),
    )


def write_card(each: Described) -> Card:
    item, main = each.item, each.item.colors[0] if each.item.colors else {}
    labels = {name: getattr(item, name) for name in OPEN_FACETS}
    states = [item.availability] * (item.availability != Availability.AVAILABLE)
    seasons = [season for season in each.season if season != Season.ALL]
    return Card(
        key=item.pk,
        name=item.name,
        price=item.price,
        availability=item.availability,
        facets={
            name: [fold(value) for value in values if value]
            for name, values in {
                **{name: [label] for name, label in labels.items()},
                "type": [item.type],
                "color": [main.get("basic"), main.get("name")],
                "tag": each.tags,
                "season": list(Season) if Season.ALL in each.season else each.season,
                "availability": [item.availability],
                "classification_status": [item.classification_status],
                "favorite": [str(item.favorite)],
            }.items()
        },
        labels=labels,
        words=list_words(
            plain=[*(getattr(item, name) for name in _PLAIN), *["favorite"] * item.favorite],
            in_passing=[
                *(getattr(item, name) for name in _IN_PASSING),
                *(each.formality, *each.tags, *seasons, *states),
                *(trait.partition(" ")[2] for trait in each.traits if trait.startswith(_CUTS)),
            ],
            kind=each.kind,
            type=item.type,
            colors=item.colors,
            traits=each.traits,
        ),
        meaning=bytes(item.cover.meaning) if item.cover else b"",
    )
