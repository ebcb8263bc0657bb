"""Readies a recurrence rule to be walked, and tells one that would never let go."""

import calendar
import math
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta, tzinfo

from dateutil.rrule import rrulestr
from icalendar import Component, vRecur

from styling.calendars.reading.limits import (
    EARLIEST_FREQUENT_REPEAT,
    LONGEST_REPEAT,
    MAX_REPEATS_A_DAY,
)

_FREQUENCIES = frozenset({"DAILY", "WEEKLY", "MONTHLY", "YEARLY"})
# Dates fall on the same weekdays again after this many years.
_CYCLE_YEARS = 28


class TooFrequentError(Exception):
    """The event repeats more often than anyone changes clothes."""


def prepare_repeats(event: Component, *, home: tzinfo | None) -> None:
    """Raises `TooFrequentError`, or `ValueError` for an event that cannot be walked."""
    found = event.get("RRULE", [])
    rules = found if isinstance(found, list) else [found]
    if sum(map(_count_times_a_day, rules)) > MAX_REPEATS_A_DAY:
        raise TooFrequentError
    if not all(_is_walkable(rule, start=event.decoded("DTSTART")) for rule in rules):
        raise ValueError("The rule never lands on a day.")
    moves_the_rest = "RECURRENCE-ID" in event and "RANGE" in event["RECURRENCE-ID"].params
    if (rules or moves_the_rest) and _measure_reach(event) > LONGEST_REPEAT:
        raise ValueError("The event is too long to repeat.")
    for rule in (rule for rule in rules if "UNTIL" in rule):
        rule["UNTIL"] = [_pin_end(rule["UNTIL"][0], start=event.decoded("DTSTART"), home=home)]


def _pin_end(until: date, *, start: date, home: tzinfo | None) -> date:
    """An end with no zone is on the event's own clock, and one with no time takes in its day."""
    if not isinstance(start, datetime) or (isinstance(until, datetime) and until.tzinfo):
        return until
    if not isinstance(until, datetime):
        until = datetime.combine(until, time(23, 59, 59))
    # A rule that has no real end may be given the last day of 9999, which cannot be shifted.
    until = min(until, datetime.combine(date(MAXYEAR, 1, 1), time()))
    zone = home if home and start.tzname() in (None, "UTC") else start.tzinfo
    return until.replace(tzinfo=zone).astimezone(UTC) if zone else until


def _count_times_a_day(rule: vRecur) -> float:
    if rule["FREQ"][0] not in _FREQUENCIES:
        return math.inf
    return math.prod(len(rule.get(part, [0])) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))


def _measure_reach(event: Component) -> timedelta:
    names = ("DTSTART", "DTEND", "RECURRENCE-ID")
    days = [event.decoded(name).toordinal() for name in names if name in event]
    length: timedelta = event.decoded("DURATION", timedelta())
    return timedelta(days=max(days) - min(days)) + abs(length)


def _is_walkable(rule: vRecur, *, start: date) -> bool:
    """Whether the rule ever lands on a day, and has a walk of sensible length.

    dateutil looks for "every 30 February" until the year 9999, whatever the rule's own end. So
    the rule is tried from a twin of its first year just short of that, where a search is brief.
    """
    is_birthday = rule["FREQ"] == ["YEARLY"] and "BYDAY" not in rule
    if start.year < EARLIEST_FREQUENT_REPEAT.year and not is_birthday:
        return False
    if rule.get("INTERVAL", [1])[0] < 1:
        return False
    if not any(part.startswith("BY") for part in rule):
        return True
    endless = vRecur({part: rule[part] for part in rule if part not in {"UNTIL", "COUNT"}})
    twin = next(
        year
        for year in range(MAXYEAR - _CYCLE_YEARS, 0, -1)
        if calendar.monthrange(year, 2) == calendar.monthrange(start.year, 2)
    )
    first = datetime.combine(date(twin, start.month, start.day), datetime.min.time())
    text = endless.to_ical().decode()  # type: ignore[no-untyped-call]
    return next(iter(rrulestr(text, dtstart=first)), None) is not None
