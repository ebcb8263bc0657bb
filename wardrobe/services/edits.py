"""Remembers who last decided each thing, so that a change which arrives late can yield."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Closet, LastEdit
from wardrobe.models import Item
from wardrobe.queries.items import describe_item, describe_items
from wardrobe.vocabulary.lookup import Vocabulary

_TAG_EDITS_KEPT = 50
# These say one thing between them, so they stand or yield together.
_SHARED = {"type": "kind", "slot": "kind"}


@dataclass(frozen=True, kw_only=True)
class Edit:
    """`at` is by the server's clock. `seen` is the item's change number as the editor held it."""

    at: datetime = field(default_factory=lambda: timezone.now())
    device: str = ""
    seen: int = 0


_replayed: ContextVar[Edit | None] = ContextVar("replayed", default=None)


@contextmanager
def replaying(edit: Edit) -> Iterator[None]:
    """Whatever is decided within counts as decided then and there, however deep the call."""
    token = _replayed.set(edit)
    try:
        yield
    finally:
        _replayed.reset(token)


def note_decisions(closet: Closet, *subjects: str) -> None:
    """For what is not an item's field: an outfit, a day's weather, a tick, a move of laundry."""
    edit = _replayed.get() or Edit()
    known = dict(_list_decisions(closet, subjects).values_list("subject", "at"))
    rows = [
        LastEdit(
            closet=closet,
            subject=subject,
            at=max(edit.at, known.get(subject, edit.at)),
            device=edit.device,
        )
        for subject in set(subjects)
    ]
    LastEdit.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["closet", "subject"],
        update_fields=["at", "device"],
    )


def list_decided_later(closet: Closet, *subjects: str, even_earlier: bool = False) -> set[str]:
    """Those that were last decided somewhere else, after the change that is being replayed."""
    if (edit := _replayed.get()) is None:
        return set()
    return {
        last.subject
        for last in _list_decisions(closet, subjects)
        if (even_earlier or edit.at < last.at) and not (edit.device and edit.device == last.device)
    }


def name_laundry(item: Item) -> str:
    return f"laundry {item.uid}"


def list_moved_later(closet: Closet, items: Sequence[Item]) -> list[Item]:
    """By the laundry, by being worn or by an edit, after the change that is being replayed."""
    if (edit := _replayed.get()) is None:
        return []
    later = list_decided_later(closet, *map(name_laundry, items))
    return [
        item
        for item in items
        if name_laundry(item) in later or list_overtaken(item, names=["availability"], edit=edit)
    ]


def note_edit(
    item: Item,
    *,
    names: Mapping[str, Any] | Sequence[str],
    edit: Edit,
    vocabulary: Vocabulary | None = None,
) -> None:
    """Call it before changing the item. New tags are read from a mapping."""
    for name in {_SHARED.get(name, name) for name in names}:
        last = item.last_edits.get(name, {})
        stamp: dict[str, Any] = {"device": edit.device, "after": item.change}
        if name == "tags" and isinstance(names, Mapping):
            edited = copy(item)
            edited.tags = names["tags"]
            before, after = describe_items(item.closet, [item, edited], vocabulary=vocabulary)
            flipped = sorted(set(before.tags) ^ set(after.tags))
            stamp["flips"] = [*last.get("flips", []), stamp | {"tags": flipped}][-_TAG_EDITS_KEPT:]
        item.last_edits[name] = stamp | {"at": max(edit.at.timestamp(), last.get("at", 0))}


def merge_tags(item: Item, *, tags: Sequence[str], edit: Edit) -> list[str] | None:
    """Tags that came or went unseen by this editor stay so. None if that cannot be known."""
    flips = item.last_edits.get("tags", {}).get("flips")
    if not (flips and edit.seen):
        return None
    unseen: set[str] = set()
    for flip in flips:
        if edit.seen <= flip["after"] and not (edit.device and edit.device == flip["device"]):
            unseen ^= set(flip["tags"])
    theirs = [tag for tag in describe_item(item).tags if tag in unseen]
    return [*(tag for tag in tags if tag not in unseen), *theirs]


def list_overtaken(item: Item, *, names: Iterable[str], edit: Edit) -> list[str]:
    """The fields that someone else set later, without this editor having seen it."""
    return [
        name
        for name in names
        if (last := item.last_edits.get(_SHARED.get(name, name)))
        and not (edit.device and edit.device == last["device"])
        and edit.seen <= last["after"]
        and edit.at.timestamp() < last["at"]
    ]


def leave_out_fields(fields: Mapping[str, Any], *, names: Iterable[str]) -> dict[str, Any]:
    """Without these, or any that stands and yields with one of them."""
    gone = {_SHARED.get(name, name) for name in names}
    return {name: value for name, value in fields.items() if _SHARED.get(name, name) not in gone}


def _list_decisions(closet: Closet, subjects: Sequence[str]) -> QuerySet[LastEdit]:
    return LastEdit.objects.filter(closet=closet, subject__in=subjects)
