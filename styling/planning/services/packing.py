"""Plans a trip, at once or in the background, and keeps its checklist in line with the plan."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.utils import timezone

from styling.agenda.activities import Activity
from styling.agenda.trips import PackingEntry, Trip
from styling.planning.bag import Look, Outing, pack_bag
from styling.planning.models import Packing
from styling.planning.queries.trip_plans import TripDays
from styling.today.models import Choice
from styling.today.queries.days import Outfit, load_days
from styling.today.services.choices import settle_outfit, undo_step
from wardrobe.models import Item
from wearly_lib.jobs import JobStatus

# A trip with more outfits than this is planned in the background.
MOST_PLANNED_AT_ONCE = 30
_STEP_SHOWN = 0.05
_PLANNED_FROM = (
    *("latitude", "longitude", "elevation", "start", "end"),
    *("activities", "wash_on", "capsule_id"),
)

_Outfits = Sequence[Mapping[str, Any]]


def plan_trip(*, trip: Trip) -> None:
    """What is over, worn, chosen or locked stays as it is.

    Its pieces stay on the list, as does what is ticked or was added, and are used first.
    """
    with trip.closet.lock():
        Packing.objects.filter(trip=trip).delete()
        if sum(map(len, trip.activities)) > MOST_PLANNED_AT_ONCE:
            job = Packing.objects.create(closet=trip.closet, trip=trip)
            transaction.on_commit(lambda: Packing.nudge(job.pk))
            return
    _pack(trip, report=lambda _share: None, is_wanted=lambda: True)


def pack_in_background(key: int) -> None:
    if (job := Packing.claim(pk=key)) is None:
        return

    def report(share: float) -> None:
        if share >= job.progress + _STEP_SHOWN:
            job.progress = share
            job.select_held().update(progress=share, lease_ends_at=timezone.now() + job.LEASE)

    if not job.is_out_of_attempts:
        _pack(job.trip, report=report, is_wanted=job.select_held().exists)
    job.release(JobStatus.FAILED if job.is_out_of_attempts else JobStatus.DONE)


def undo_plan(*, trip: Trip) -> None:
    with trip.closet.lock():
        trip.refresh_from_db()
        if Packing.list_owed().filter(trip=trip).delete()[0] or trip.undo is None:
            return
        for choice in filter(None, (each.choice for each in _list_events(trip))):
            undo_step(closet=trip.closet, choice=choice)
        _replace_outfits(trip, trip.undo, undo=None)


def _pack(trip: Trip, *, report: Callable[[float], None], is_wanted: Callable[[], bool]) -> None:
    # The forecast and the search take too long to hold the closet's lock for.
    days, today = TripDays(trip), trip.closet.profile.today
    looks = pack_bag(days.build_itinerary(), report=report)
    dressed = list(zip(days.open_outfits, looks, strict=True))
    new = {
        (str(each.on), activity): _write(look.outing, look.item_ids, activity=activity)
        for each, look in dressed
        if (activity := each.part.activity)
    }
    before = {
        (str(each.on), activity): {
            **(each.packed or _write(days.describe(each), (), activity=activity)),
            "item_ids": list(each.item_ids),
        }
        for each in days.outfits
        if (activity := each.part.activity)
    }
    # A day that is over keeps what Wearly planned for it, which its choice may have mended.
    old = {
        (each["date"], each["occasion"]): each for each in trip.outfits if each["date"] < str(today)
    }
    outfits = [new.get(key) or old.get(key) or each for key, each in before.items()]
    as_planned = {name: getattr(trip, name) for name in _PLANNED_FROM}
    with trip.closet.lock():
        # Whoever changed the trip meanwhile is planning it too.
        if is_wanted() and Trip.objects.filter(pk=trip.pk, **as_planned).exists():
            _plan_events(trip, {(e.on, e.key): look for e, look in dressed})
            _replace_outfits(trip, outfits, undo=list(before.values()))


def _list_events(trip: Trip) -> Iterator[Outfit]:
    """Wearly's outfits for what only the calendar asks. They are choices, and not in `outfits`."""
    today = trip.closet.profile.today
    for day in load_days(trip.closet, since=trip.start, until=trip.end, trip=trip).values():
        yield from (e for e in day.outfits if e.on >= today and not (e.part.activity or e.is_kept))


def _plan_events(trip: Trip, looks: Mapping[tuple[date, str], Look]) -> None:
    for each in _list_events(trip):
        if (look := looks.get((each.on, each.key))) and look.item_ids:
            settle_outfit(
                closet=trip.closet,
                on=each.on,
                key=each.key,
                item_ids=look.item_ids,
                is_chosen=False,
                weather=look.outing.weather,
            )


def _write(outing: Outing, item_ids: Collection[str], *, activity: Activity) -> dict[str, Any]:
    return {
        "date": outing.date.isoformat(),
        "occasion": activity.value,
        "item_ids": list(item_ids),
        "felt_f": outing.weather.felt_f,
        "rain_pct": outing.weather.precip_chance_pct,
    }


def _replace_outfits(trip: Trip, outfits: _Outfits, *, undo: _Outfits | None) -> None:
    closet = trip.closet
    trip.outfits, trip.undo = outfits, undo
    trip.save(update_fields=["outfits", "undo"])
    kept = set[str]()
    for day in load_days(closet, since=trip.start, until=trip.end, trip=trip).values():
        for each in (each for each in day.outfits if not each.is_from_elsewhere):
            is_wearlys = not each.is_kept and day.on >= closet.profile.today
            if is_wearlys and each.packed and each.choice and not each.choice.is_blank:
                _clear(each.choice)
            kept.update(each.packed["item_ids"] if is_wearlys and each.packed else each.item_ids)
    _relist(trip, item_ids=kept)


def _clear(choice: Choice) -> None:
    choice.item_ids, choice.previous_ids, choice.stand_in_ids, choice.undo = [], [], [], None
    choice.save()


def _relist(trip: Trip, *, item_ids: Collection[str]) -> None:
    closet = trip.closet
    wanted = set(Item.objects.of(closet).filter(uid__in=item_ids).values_list("pk", flat=True))
    entries = PackingEntry.objects.of(closet).filter(trip=trip).exclude(item=None)
    untouched = entries.filter(is_packed=False, is_own=False, is_left_out=False)
    # Once the trip is under way, what was on the list is in the bag, ticked or not.
    if trip.start >= closet.profile.today:
        PackingEntry.delete_all(closet, untouched.exclude(item__in=wanted))
    new = sorted(wanted.difference(entries.values_list("item_id", flat=True)))
    PackingEntry.create_all(
        closet, [PackingEntry(closet=closet, trip=trip, item_id=key) for key in new]
    )
