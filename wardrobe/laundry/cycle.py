"""The arithmetic of wearing and washing, with no database."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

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
