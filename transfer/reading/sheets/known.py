"""Finds the pieces that a sheet's rows already are, and what the rows would change about them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from django.db.models import Count

from accounts.models import Closet
from transfer.entries import Change, Entry
from wardrobe.models import Item
from wardrobe.queries.items import Described, describe_items
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import fold

# What tells two garments apart. A corrected price or note does not make a row a new one.
IDENTIFYING = ("name", "type", "kind", "color", "brand", "size", "purchased_on")

_DERIVED_UID_VERSION = 5
# Thousands of namesakes must not each be compared with all the others.
_MAX_NAMESAKES = 100


def recognise(
    entries: Sequence[Entry], *, with_ids: set[Entry], closet: Closet, vocabulary: Vocabulary
) -> None:
    """Give each entry that is known its piece's `uid`, and its `changes`.

    A row that has since gained or lost a cell has another `uid`. It is still the imported piece
    of its name that no other row claims, unless the two contradict each other.
    """
    rows = [entry for entry in entries if entry.model is Item and not entry.problem]
    found = Item.objects.of(closet).annotate(dated_wears=Count("wears")).order_by("pk")
    items = {each.item.uid: each for each in describe_items(closet, found, vocabulary=vocabulary)}
    claimed = {entry.uid for entry in rows}
    namesakes = defaultdict(list)
    for uid, each in items.items():
        item = each.item
        if uid not in claimed and uid.version == _DERIVED_UID_VERSION and not item.is_demo:
            stated = {
                name: getattr(item, name) for name in item.set_by_person if name in IDENTIFYING
            }
            namesakes[fold(stated.get("name", ""))].append((uid, _mark(stated, vocabulary)))
    for entry in rows:
        name = fold(entry.values.get("name", ""))
        if entry.uid not in items and entry not in with_ids and (name or not entry.files):
            marks = _mark(entry.values, vocabulary)
            for index, (uid, own) in enumerate(islice(namesakes[name], _MAX_NAMESAKES)):
                if own and all(marks[each] == own[each] for each in marks.keys() & own.keys()):
                    entry.uid = uid
                    del namesakes[name][index]
                    break
        if entry.uid in items:
            entry.changes = _compare(entry.values, items[entry.uid])
            entry.notes = entry.notes if entry.changes else []


def _mark(values: Mapping[str, Any], vocabulary: Vocabulary) -> dict[str, str]:
    """Where the name says what a piece is, its type and kind are only one reading of that."""
    is_named = vocabulary.spot_kind(values.get("name", ""))
    return {
        name: fold(str(values[name]).partition("/")[0])
        for name in IDENTIFYING
        if values.get(name) and not (is_named and name in ("type", "kind"))
    }


def _compare(values: Mapping[str, Any], described: Described) -> dict[str, Change]:
    """With the piece as people see it and the export writes it. A count of wears only rises."""
    item = described.item
    if item.binned_at:
        return {}
    shown = vars(item) | {
        "color": "/".join(color["name"] for color in item.colors),
        "formality": described.formality,
        "season": described.season,
        "tags": described.tags,
        "quantity": item.quantity or 1,
    }
    wanted = dict(values)
    if "earlier_wears" in wanted:
        undated = wanted["earlier_wears"] - shown["dated_wears"]
        wanted["earlier_wears"] = max(undated, item.earlier_wears)
    return {
        name: Change(shown[name], value)
        for name, value in wanted.items()
        if _level(value) != _level(shown[name])
    }


def _level(value: object) -> object:
    if isinstance(value, list | tuple):
        return set(value)
    return value.split() if isinstance(value, str) else value
