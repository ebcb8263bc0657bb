"""A calendar that tests can turn."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import count

from django.utils import timezone

MONDAY = date(2026, 5, 4)
TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = (
    MONDAY + timedelta(days=offset) for offset in range(1, 7)
)
NEXT_MONDAY = MONDAY + timedelta(days=7)
LAST_FRIDAY = FRIDAY - timedelta(days=7)


def move_to(monkeypatch, on, *, hour=12):
    """The hour is in UTC. The clock ticks at each reading, so rows keep their order."""
    start, ticks = datetime.combine(on, time(hour), UTC), count()
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(milliseconds=next(ticks)))
