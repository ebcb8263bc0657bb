"""Counts wears, and how far each piece is from its next wash."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import Count, Exists, Max, OuterRef, Q

from accounts.models import Closet, Profile
from wardrobe.models import Item, Wash, Wear
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.vocabulary.terms import Availability


@dataclass(frozen=True, kw_only=True)
class Tally:
    count: int = 0
    last_worn: date | None = None

    def cost_per_wear(self, price: Decimal | None) -> Decimal | None:
        return None if price is None or not self.count else round(price / self.count, 2)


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


_WEEK = timedelta(days=7)


@dataclass(frozen=True, kw_only=True)
class Cycle:
    """Where one piece stands between washes. With no `limit` it never needs one."""

    wears: int
    limit: int | None
    is_in_basket: bool

    @property
    def is_due(self) -> bool:
        return self.limit is not None and self.wears >= self.limit


def find_last_wash_day(on: date, *, weekday: int) -> date:
    """`on` itself counts: pieces come back as wash day begins."""
    return on - timedelta(days=(on.weekday() - weekday) % _WEEK.days)


def find_next_wash_day(on: date, *, weekday: int) -> date:
    return find_last_wash_day(on, weekday=weekday) + _WEEK


def list_unwashed_dates(
    cycle: Cycle, *, planned: Iterable[date], today: date, weekday: int
) -> list[date]:
    """The planned dates that would find the piece in the basket."""
    wears, previous, unwashed = cycle.wears, None, []
    back_on = find_next_wash_day(today, weekday=weekday) if cycle.is_in_basket else None
    for on in sorted(planned):
        if back_on and on < back_on:
            unwashed.append(on)
            continue
        if back_on:
            wears, back_on = 0, None
        wears, previous = wears + (on != previous), on
        if cycle.limit is not None and wears >= cycle.limit:
            back_on = find_next_wash_day(on, weekday=weekday)
    return unwashed


_IN_USE = (Availability.AVAILABLE, Availability.IN_LAUNDRY)


@dataclass(frozen=True, kw_only=True)
class Washable:
    described: Described
    cycle: Cycle


@dataclass(frozen=True, kw_only=True)
class Laundry:
    """`due` has had its wears but is still in the closet. `worn` has some wears left."""

    basket: Sequence[Washable]
    due: Sequence[Washable]
    worn: Sequence[Washable]
    next_wash_day: date | None


def load_laundry(closet: Closet) -> Laundry:
    pieces = sorted(list_washables(closet), key=lambda each: each.described.item.name.casefold())
    out = [each for each in pieces if not each.cycle.is_in_basket and each.cycle.limit]
    worn = [each for each in out if each.cycle.wears and not each.cycle.is_due]
    return Laundry(
        basket=[each for each in pieces if each.cycle.is_in_basket],
        due=[each for each in out if each.cycle.is_due],
        worn=sorted(worn, key=lambda each: (each.cycle.limit or 0) - each.cycle.wears),
        next_wash_day=find_return_day(closet.profile),
    )


def find_return_day(profile: Profile) -> date | None:
    """When the basket next comes back by itself, which it never does with laundry off."""
    if not profile.tracks_laundry:
        return None
    return find_next_wash_day(profile.today, weekday=profile.wash_day)


def list_washables(closet: Closet, items: Iterable[Item] | None = None) -> list[Washable]:
    """Read afresh, leaving out what is lent, stored or retired."""
    rows = list_items(closet).filter(availability__in=_IN_USE)
    keys = None if items is None else [item.pk for item in items]
    wears = _count_wears_since_wash(closet, keys=keys)
    return [
        Washable(
            described=each,
            cycle=Cycle(
                wears=wears.get(each.item.pk, 0),
                limit=each.wash_limit,
                is_in_basket=each.item.availability == Availability.IN_LAUNDRY,
            ),
        )
        for each in describe_items(closet, rows if keys is None else rows.filter(pk__in=keys))
    ]


def list_basket(closet: Closet) -> list[Item]:
    return list(list_items(closet).filter(availability=Availability.IN_LAUNDRY))


def list_sent_by_wearing(closet: Closet) -> list[Item]:
    """The part of the basket that the person did not put there."""
    washed = Wash.objects.filter(
        item=OuterRef("pk"), created_at__gt=OuterRef("basket_entry__created_at")
    )
    basket = list_items(closet).filter(availability=Availability.IN_LAUNDRY)
    return list(basket.filter(~Exists(washed), basket_entry__isnull=False))


def _count_wears_since_wash(closet: Closet, *, keys: Sequence[int] | None) -> dict[int, int]:
    profile = closet.profile
    if not profile.tracks_laundry:
        return {}
    # On the day of a wash, whichever was recorded later happened later.
    later_washes = Wash.objects.filter(
        Q(date__gt=OuterRef("wear__date"))
        | Q(date=OuterRef("wear__date"), created_at__gt=OuterRef("wear__created_at")),
        item=OuterRef("item"),
    )
    worn = Wear.items.through.objects.filter(
        ~Exists(later_washes),
        wear__closet=closet,
        wear__date__gte=profile.laundry_since or date.min,
    )
    if keys is not None:
        worn = worn.filter(item__in=keys)
    return dict(worn.values_list("item_id").annotate(count=Count("wear__date", distinct=True)))
