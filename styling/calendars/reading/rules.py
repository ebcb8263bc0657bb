"""Tells a recurrence rule that can be walked from one that would never let go."""

import calendar
import math
from datetime import MAXYEAR, date, datetime

from dateutil.rrule import rrulestr
from icalendar import vRecur

from styling.calendars.reading.limits import EARLIEST_FREQUENT_REPEAT, MAX_REPEATS_A_DAY

_FREQUENCIES = frozenset({"DAILY", "WEEKLY", "MONTHLY", "YEARLY"})
# Dates fall on the same weekdays again after this many years.
_CYCLE_YEARS = 28


def repeats_too_often(rule: vRecur) -> bool:
    times = math.prod(len(rule.get(part, [0])) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))
    return rule["FREQ"][0] not in _FREQUENCIES or times > MAX_REPEATS_A_DAY


def is_walkable(rule: vRecur, *, start: date) -> bool:
    """Whether the rule ever lands on a day, and has a walk of sensible length.

    dateutil looks for "every 30 February" until the year 9999, whatever the rule's own end. So
    the rule is tried from a twin of its first year just short of that, where a search is brief.
    """
    is_plain_birthday = rule["FREQ"] == ["YEARLY"] and "BYDAY" not in rule
    if start.year < EARLIEST_FREQUENT_REPEAT.year and not is_plain_birthday:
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
    return next(iter(rrulestr(endless.to_ical().decode(), dtstart=first)), None) is not None
