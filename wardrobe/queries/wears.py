"""Counts wears."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Max

from accounts.models import Closet
from wardrobe.models import Item, Wear


@dataclass(frozen=True, kw_only=True)
class Tally:
    count: int = 0
    last_worn: date | None = None


def tally_wears(
    closet: Closet,
    items: Iterable[Item] | None = None,
    *,
    days: tuple[date, date] | None = None,
    occasion: str = "",
) -> dict[int, Tally]:
    """By the item's primary key. An item that was never worn is left out.

    Wears with no date count only when neither `days`, a first and a last, nor `occasion` is given.
    """
    worn = Wear.items.through.objects.filter(wear__closet=closet)
    undated = Item.objects.of(closet).filter(earlier_wears__gt=0)
    if days:
        worn, undated = worn.filter(wear__date__range=days), undated.none()
    if occasion:
        worn, undated = worn.filter(wear__occasion=occasion), undated.none()
    if items is not None:
        keys = [item.pk for item in items]
        worn, undated = worn.filter(item__in=keys), undated.filter(pk__in=keys)
    rows = worn.values_list("item_id").annotate(
        count=Count("wear__date", distinct=True), last=Max("wear__date")
    )
    earlier = dict(undated.values_list("pk", "earlier_wears"))
    return {key: Tally(count=count) for key, count in earlier.items()} | {
        key: Tally(count=count + earlier.get(key, 0), last_worn=last) for key, count, last in rows
    }
