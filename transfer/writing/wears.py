"""Adds the prototype's history: a count for each item, of which only the last wear has a date."""

from collections import defaultdict
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from transfer.archive.tables.clothes import check_wear
from transfer.entries import Entry
from transfer.writing.batch import Batch
from wardrobe.models import Item, Wear


def add_history(batch: Batch) -> None:
    """Pieces last worn on one day to one event become one outfit. Laundry is left alone."""
    with batch.write() as entries:
        uids = [entry.values["item"] for entry in entries]
        items = {item.uid: item for item in Item.objects.of(batch.closet).filter(uid__in=uids)}
        outfits: dict[tuple[date, str], list[Item]] = defaultdict(list)
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                item = items.get(entry.values["item"])
                if item is None:
                    raise ValidationError(_("No item has this id. Import the wardrobe file first."))
                if _count(entry, item=item, batch=batch):
                    outfits[entry.values["date"], entry.values["event"]].append(item)
        for (day, event), worn in outfits.items():
            wear = Wear(closet=batch.closet, date=day, event=event)
            wear.save()
            wear.items.set(worn)
            batch.trace(wear)


def _count(entry: Entry, *, item: Item, batch: Batch) -> bool:
    """Raise the item's undated count. Return whether its last wear is new to the journal."""
    last, dated = entry.values["date"], set(item.wears.values_list("date", flat=True))
    is_new = last is not None and last not in dated
    if last:
        check_wear(Wear(closet=batch.closet, date=last))
    accounted_for = {day for day in {*dated, last} if day <= last} if last else ()
    undated = entry.values["count"] - len(accounted_for)
    if is_new or undated > item.earlier_wears:
        batch.count_as_added(entry)
    if undated > item.earlier_wears:
        batch.trace(item, before={"earlier_wears": item.earlier_wears})
        item.earlier_wears = undated
        item.save(update_fields=["earlier_wears"])
    return is_new
