"""Plans a trip's outfits, and brings its checklist into line with them."""

from styling.models import PackingEntry, Trip
from styling.packing.bag import collect_ids, pack_bag
from styling.packing.queries.itinerary import build_itinerary, find_trip_outlooks
from wardrobe.queries.items import list_items

_PLANNED_FROM = ("latitude", "longitude", "elevation", "start", "end", "activities", "wash_on")


def plan_trip(*, trip: Trip) -> None:
    """What is ticked or was added by hand stays on the list, and the outfits make use of it."""
    # The forecast and the search take too long to hold the closet's lock for.
    looks = pack_bag(build_itinerary(trip, outlooks=find_trip_outlooks(trip)))
    as_planned = {name: getattr(trip, name) for name in _PLANNED_FROM}
    with trip.closet.lock():
        if not Trip.objects.filter(pk=trip.pk, **as_planned).exists():
            # Whoever changed the trip meanwhile is planning it too.
            return
        trip.outfits = [
            {
                "date": look.outing.date.isoformat(),
                "occasion": look.outing.occasion.value,
                "item_ids": list(look.item_ids),
                "felt_f": look.outing.weather.felt_f,
                "rain_pct": look.outing.weather.precip_chance_pct,
            }
            for look in looks
        ]
        trip.save(update_fields=["outfits"])
        _relist(trip, item_ids=collect_ids(looks))


def _relist(trip: Trip, *, item_ids: set[str]) -> None:
    closet = trip.closet
    wanted = set(list_items(closet).filter(uid__in=item_ids).values_list("pk", flat=True))
    entries = PackingEntry.objects.of(closet).filter(trip=trip).exclude(item=None)
    untouched = entries.filter(is_packed=False, is_own=False, is_left_out=False)
    PackingEntry.delete_all(closet, untouched.exclude(item__in=wanted))
    new = sorted(wanted.difference(entries.values_list("item_id", flat=True)))
    PackingEntry.create_all(
        closet, [PackingEntry(closet=closet, trip=trip, item_id=key) for key in new]
    )
