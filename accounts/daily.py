"""What a person has asked to get once a day, by their own clock: when it is owed, and its claim.

Its table is a closet's, and has the columns of `Daily`.
"""

from collections import defaultdict
from datetime import date, datetime, time
from typing import Any, Protocol, TypeVar
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import Closet, OwnedRow

_Row = TypeVar("_Row", bound=OwnedRow)


class Daily(Protocol):
    pk: Any
    closet: Closet
    is_on: bool
    send_at: time
    chosen_at: datetime | None
    claimed_on: date | None


def list_owed(
    rows: QuerySet[_Row], *, now: datetime, key: int | None = None
) -> list[tuple[_Row, date]]:
    """Each with the local day that it is owed for. `key` narrows the search to one."""
    wanted: QuerySet[Any] = rows.filter(is_on=True, closet__owner__is_active=True)
    wanted = wanted.select_related("closet__profile", "closet__owner")
    likely = _keep_likely(wanted, now=now) if key is None else wanted.filter(pk=key)
    return [(each, day) for each in likely if (day := _find_day_owed(each, now=now))]


def _keep_likely(rows: QuerySet[Any], *, now: datetime) -> QuerySet[Any]:
    """This runs every minute, so the database leaves out those that are sent or still to come."""
    zones_by_clock = defaultdict(list)
    for zone in rows.order_by().values_list("closet__profile__timezone", flat=True).distinct():
        zones_by_clock[now.astimezone(ZoneInfo(zone)).replace(tzinfo=None)].append(zone)
    is_likely = Q(pk__in=[])
    for clock, zones in zones_by_clock.items():
        is_time = Q(closet__profile__timezone__in=zones, send_at__lte=clock.time())
        is_likely |= is_time & ~Q(claimed_on__gte=clock.date())
    return rows.filter(is_likely)


def _find_day_owed(row: Daily, *, now: datetime) -> date | None:
    """What is late is still owed on its own day, and never on the next."""
    zone = row.closet.profile.zone
    today = now.astimezone(zone).date()
    moment = datetime.combine(today, row.send_at, zone)
    is_claimed = row.claimed_on is not None and row.claimed_on >= today
    was_wanted = row.chosen_at is None or row.chosen_at <= moment
    return today if moment <= now and was_wanted and not is_claimed else None


def apply_choice(row: Daily, *, is_on: bool | None = None, send_at: time | None = None) -> None:
    """What is left out stays as it was. A time that has passed today starts tomorrow."""
    before = (row.is_on, row.send_at)
    row.is_on = row.is_on if is_on is None else is_on
    row.send_at = row.send_at if send_at is None else time(send_at.hour, send_at.minute)
    if (row.is_on, row.send_at) != before:
        row.chosen_at = timezone.now()


def claim_day(rows: QuerySet[Any], row: Daily, *, day: date, **changes: Any) -> bool:
    """Of two workers that read the same row, one statement succeeds."""
    as_read = rows.filter(pk=row.pk, is_on=True, claimed_on=row.claimed_on)
    return bool(as_read.update(claimed_on=day, **changes))
