"""The quick changes to where a piece is and how it is kept, and the way back from each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from wardrobe.details import KEEPING
from wardrobe.models import MAX_NOTES, Item, Wash
from wardrobe.queries.items import find_item
from wardrobe.services.items import Changes, update_item
from wardrobe.services.laundry import take_out_of_basket
from wardrobe.vocabulary.terms import Availability

_FIELDS = ("availability", *(each.name for each in KEEPING))
# The way back is a move too, and would set or clear these unless it said what they were.
_IMPLIED = {"lent_on", "parted_on", "place"}


@dataclass(frozen=True, kw_only=True)
class Noted:
    """`former` has the values that were replaced. `wash` is one that leaving the basket added."""

    item: Item
    former: Mapping[str, Any]
    wash: Wash | None


def note_keeping(*, item: Item, changes: Changes) -> Noted:
    with item.closet.lock():
        before = find_item(item.closet, item.uid)
        washes = before.washes.filter(date=item.closet.profile.today)
        was_washed = washes.exists()
        after = update_item(item=before, changes=changes)
        changed = {name for name in _FIELDS if getattr(before, name) != getattr(after, name)}
        names = changed | _IMPLIED if "availability" in changed else changed
        return Noted(
            item=after,
            former={name: getattr(before, name) for name in sorted(names)},
            wash=None if was_washed else washes.first(),
        )


def restore_keeping(*, item: Item, former: Changes) -> None:
    """A piece that went into the basket by mistake comes out of it unwashed."""
    with item.closet.lock():
        if former.get("availability") == Availability.AVAILABLE:
            take_out_of_basket(closet=item.closet, items=[item])
        update_item(item=item, changes=former)


def finish_repair(*, item: Item) -> Item:
    """What needed mending becomes a dated line of the notes. With nothing to mend, do nothing."""
    with item.closet.lock():
        item = find_item(item.closet, item.uid)
        if not item.repair:
            return item
        notes = "\n".join(filter(None, [item.notes, _word_repair(item, item.repair)]))
        if len(notes) > MAX_NOTES:
            problem = _("Its notes are too long to take another line. Shorten them first.")
            raise ValidationError({"notes": problem})
        return update_item(item=item, changes={"repair": None, "notes": notes})


def reopen_repair(*, item: Item, repair: str) -> None:
    with item.closet.lock():
        item = find_item(item.closet, item.uid)
        changes = {"repair": repair}
        if item.notes.endswith(line := _word_repair(item, repair)):
            changes["notes"] = item.notes.removesuffix(line).removesuffix("\n")
        update_item(item=item, changes=changes)


def _word_repair(item: Item, repair: str) -> str:
    day = date_format(item.closet.profile.today)
    return _("Mended on %(day)s: %(repair)s") % {"day": day, "repair": repair}
