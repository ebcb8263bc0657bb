"""Quick ways to a first outfit: a demo wardrobe, and common basics to tick."""

import tomllib
from collections.abc import Iterable, Sequence
from enum import StrEnum
from importlib.resources import files

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bin import bin_item, destroy_items
from wardrobe.services.items import Changes, build_item
from wardrobe.services.room import ItemRoom
from wardrobe.vocabulary.terms import Availability


class Demo(StrEnum):
    """Each is a file in wardrobe/demo."""

    WARDROBE = "wardrobe"
    MENSWEAR = "menswear"


def load_demo(*, closet: Closet, demo: Demo = Demo.WARDROBE) -> None:
    with closet.lock():
        if not Item.objects.of(closet).kept().filter(is_demo=True).exists():
            remove_demo(closet=closet)
            _add_all(closet, list_demo(demo), is_demo=True)


def remove_demo(*, closet: Closet) -> int:
    """Return how many pieces went to the bin, because the person had made something of them.

    One that has been given a photo is their own by now, and stays. The rest are deleted for good.
    """
    with closet.lock():
        demo = Item.objects.of(closet).filter(is_demo=True)
        drawn = demo.filter(photos=None)
        unused = drawn.filter(wears=None, saved_outfits=None)
        untouched = [item for item in unused if item.last_edits.keys() <= {"binned_at"}]
        destroy_items(closet=closet, items=untouched)
        binned = list(drawn.kept())
        for item in binned:
            bin_item(item=item)
        for adopted in demo:
            adopted.is_demo = False
            adopted.save(update_fields=["is_demo"])
    return len(binned)


def list_demo(demo: Demo = Demo.WARDROBE) -> list[Changes]:
    return _read_file(demo)


def recognize_demo(closet: Closet) -> Demo:
    """The one that the closet has most pieces of. No name is in both."""
    names = set(Item.objects.of(closet).filter(is_demo=True).values_list("name", flat=True))
    return max(Demo, key=lambda demo: sum(row["name"] in names for row in list_demo(demo)))


def list_basics() -> dict[str, Changes]:
    return {row["name"]: row for row in _read_file("basics")}


def list_owned_basics(closet: Closet) -> set[str]:
    own = Item.objects.of(closet).kept().filter(is_demo=False, name__in=list_basics())
    return set(own.exclude(availability=Availability.RETIRED).values_list("name", flat=True))


def add_basics(*, closet: Closet, names: Sequence[str]) -> tuple[int, list[str]]:
    """Return how many were added, and the names of those that the closet already had."""
    with closet.lock():
        owned = list_owned_basics(closet).intersection(names)
        rows = [row for name, row in list_basics().items() if name in set(names) - owned]
        return _add_all(closet, rows, is_demo=False), sorted(owned)


def build_starters(closet: Closet, rows: Iterable[Changes]) -> list[Item]:
    """Unsaved items, without any whose kind staff have switched off."""
    vocabulary = load_vocabulary(closet)
    usable = [row for row in rows if vocabulary.find_kind(row["kind"])]
    return [build_item(closet=closet, changes=row, vocabulary=vocabulary) for row in usable]


def _add_all(closet: Closet, rows: Sequence[Changes], *, is_demo: bool) -> int:
    items = build_starters(closet, rows)
    ItemRoom(closet).take(len(items))
    for item in items:
        item.is_demo = is_demo
    # The closet shows the newest first, and should read in the file's order.
    Item.create_all(closet, items[::-1])
    return len(items)


def _read_file(name: str) -> list[Changes]:
    text = (files("wardrobe") / "demo" / f"{name}.toml").read_text("utf-8")
    rows = tomllib.loads(text)["item"]
    for row in rows:
        row["color"] = "/".join(row.pop(key) for key in ("color", "accent") if key in row)
    return list(rows)
