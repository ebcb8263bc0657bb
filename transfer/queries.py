"""Says what an import would do, without doing it."""

from collections import Counter
from itertools import groupby, islice
from textwrap import shorten
from typing import Any

from accounts.models import Closet
from transfer.entries import MAX_PROBLEMS, Entry, Reading, make_storable, write_problem
from transfer.reading.sheets.columns import FIELDS
from wardrobe.models import Item
from wardrobe.queries.items import locate_drawing
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.items import read_colors
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType

_SAMPLES = 12
_CHANGES = 200


def describe_reading(reading: Reading, *, closet: Closet) -> dict[str, Any]:
    usable = [entry for entry in reading.entries if entry.subject and not entry.problem]
    new: list[Entry] = []
    for model, entries in groupby(usable, key=lambda entry: entry.model):
        known = set(model.objects.of(closet).values_list("uid", flat=True))
        new += (entry for entry in entries if entry.uid not in known)
    vocabulary = load_vocabulary(closet)
    items = (entry for entry in new if entry.model is Item and entry.values.get("type"))
    changed = [entry for entry in usable if entry.changes]
    binned = set(Item.objects.of(closet).binned().values_list("uid", flat=True))
    return {
        **reading.choices,
        "new": dict(Counter(entry.subject for entry in new)),
        "known": len(usable) - len(new),
        "samples": [_describe(entry, vocabulary=vocabulary) for entry in islice(items, _SAMPLES)],
        "binned": sum(entry.uid in binned for entry in usable),
        "changed": len(changed),
        "changes": [_describe_changes(entry) for entry in changed[:_CHANGES]],
        "questions": {option: make_storable(text) for option, text in reading.questions.items()},
    }


def list_expected_problems(reading: Reading) -> list[dict[str, Any]]:
    general = [
        write_problem(text) for text in (*reading.questions.values(), *reading.notes[:MAX_PROBLEMS])
    ]
    by_entry = (problem for entry in reading.entries for problem in entry.list_problems())
    return [*general, *islice(by_entry, MAX_PROBLEMS)]


def _describe_changes(entry: Entry) -> dict[str, Any]:
    said = (
        f"{FIELDS[name]}: {_show(change.old)} → {_show(change.new)}"
        for name, change in entry.changes.items()
    )
    where = " · ".join(filter(None, (entry.where, entry.values.get("name"))))
    return write_problem("; ".join(said), row=entry.row, where=where)


def _show(value: object) -> str:
    text = ", ".join(value) if isinstance(value, list | tuple) else "" if value is None else value
    return shorten(str(text), 80, placeholder="…") or "–"


def _describe(entry: Entry, *, vocabulary: Vocabulary) -> dict[str, Any]:
    values, name = entry.values, entry.values.get("name", "")
    kind = vocabulary.resolve_kind(
        kind=values.get("kind"), name=name, type=ItemType(values["type"])
    )
    named = vocabulary.infer_color(name)
    color = values.get("color") or (named.name if named else "")
    colors = values.get("colors") or read_colors(color, vocabulary=vocabulary)
    hexes = [each["hex"] for each in colors if each["hex"]]
    stated = {field: values.get(field) for field in ("brand", "price", "currency", "purchased_on")}
    return {
        "name": name or kind.label,
        "kind": kind.label,
        "drawing_url": locate_drawing(kind, hexes=hexes, pattern=values.get("pattern", "")),
        **{field: None if value is None else str(value) for field, value in stated.items()},
    }
