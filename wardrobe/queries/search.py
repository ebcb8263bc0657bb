"""Searches and filters a closet."""

from dataclasses import dataclass

from accounts.models import Closet
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.vocabulary.terms import Availability, Season
from wardrobe.vocabulary.words import fold, split_words


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A blank value lets everything through, except that retired items show only when asked for."""

    q: str = ""
    type: str = ""
    color: str = ""
    tag: str = ""
    season: str = ""
    availability: str = ""
    classification_status: str = ""


def search_items(
    closet: Closet, filters: Filters, *, with_retired: bool = False
) -> list[Described]:
    """Tags and seasons are derived, and SQLite cannot fold accents, so Python does the rest."""
    stored = ("type", "availability", "classification_status")
    items = list_items(closet).filter(
        **{name: value for name in stored if (value := getattr(filters, name))}
    )
    if not (filters.availability or with_retired):
        items = items.exclude(availability=Availability.RETIRED)
    return [each for each in describe_items(closet, items) if _passes(each, filters)]


def _passes(each: Described, filters: Filters) -> bool:
    main = each.item.colors[0] if each.item.colors else {}
    return (
        filters.color in ("", main.get("basic"), main.get("name"))
        and filters.tag in ("", *each.tags)
        and (not filters.season or not {filters.season, Season.ALL}.isdisjoint(each.season))
        and (not filters.q or _mentions(each, split_words(filters.q)))
    )


def _mentions(each: Described, wanted: tuple[str, ...]) -> bool:
    """Every word must start some word of the item: "blu jea" finds blue jeans."""
    item = each.item
    texts = [item.name, item.type, item.kind, item.brand, item.fabric, item.pattern, item.style]
    texts += [item.notes, *each.tags, *(each.kind.synonyms if each.kind else ())]
    texts += [color[key] or "" for color in item.colors for key in ("name", "basic")]
    haystack = " " + " ".join(fold(text) for text in texts)
    return all(f" {word}" in haystack for word in wanted)
