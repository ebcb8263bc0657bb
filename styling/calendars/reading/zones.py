"""Gives each time zone in a feed a name that means the same thing in every process."""

import hashlib
import re
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from icalendar import Timezone
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from accounts.zones import list_time_zones
from styling.calendars.reading.outline import DATED_PROPERTIES, Lines, get_name, get_value

# An Outlook label may hold a colon without quotes, so the value starts at the last one.
_TZID = re.compile(r';TZID=(?:"([^"]*)"|([^;]*)(?=;|:[^:]*$))', re.IGNORECASE)
_LABEL = re.compile(r"\(?(?:UTC|GMT)(?:([+-])(\d\d?)(?:[:.]?(\d\d))?)?(?:\)\s*(.*))?")
# iCloud has written 53 minutes and 28 seconds as +5328.
_OFFSET_WITHOUT_HOURS = re.compile(r"^(TZOFFSET(?:FROM|TO):[+-])(2[4-9]|[3-5]\d)\d\d$")
_YEARLY = re.compile(r"RRULE:(?!.*BY(HOUR|MINUTE|SECOND)).*FREQ=YEARLY", re.IGNORECASE)


class Zones:
    """icalendar keeps the first definition of a name for the whole process, and Outlook calls
    many different zones "Customized Time Zone". So a feed's own zone is named after its rules.
    """

    def __init__(self, definitions: list[Lines]) -> None:
        self._given = {get_value(lines, "TZID").replace("\\", ""): lines for lines in definitions}
        self._names: dict[str, str | None] = {}
        self.definitions: Lines = []

    @property
    def unknown(self) -> list[str]:
        return [given for given, name in self._names.items() if name is None]

    def rename(self, line: str) -> str:
        """A time in a zone that cannot be worked out loses it, and so counts as local."""
        found = _TZID.search(line) if get_name(line) in DATED_PROPERTIES else None
        if found is None:
            return line
        given = (found[1] or found[2] or "").strip()
        if given not in self._names:
            self._names[given] = find_zone(given) or self._define(given) or _read_label(given)
        parameter = f";TZID={self._names[given]}" if self._names[given] else ""
        return line[: found.start()] + parameter + line[found.end() :]

    def _define(self, given: str) -> str | None:
        rules = [
            _OFFSET_WITHOUT_HOURS.sub(r"\g<1>00\2", line)
            for line in self._given.get(given, [])[1:]
            if get_name(line) != "TZID"
        ]
        if not rules or not all(_YEARLY.match(line) for line in rules if line.startswith("RRULE")):
            return None
        name = "Own-" + hashlib.sha256("\n".join(rules).encode()).hexdigest()[:24]
        definition = ["BEGIN:VTIMEZONE", f"TZID:{name}", *rules]
        try:
            Timezone.from_ical("\r\n".join(definition))
        except (ValueError, KeyError, TypeError, AttributeError, AssertionError):
            return None
        self.definitions += definition
        return name


def find_zone(given: str) -> str | None:
    """Read an IANA name, with or without a vendor's prefix, or a Windows one."""
    parts = given.lower().split("/")
    endings = ("/".join(parts[start:]) for start in range(max(0, len(parts) - 3), len(parts)))
    return next(filter(None, map(_index_names().get, endings)), None)


def _read_label(given: str) -> str | None:
    """Read what Windows displays: "(UTC+01:00) Amsterdam, Berlin, Bern"."""
    found = _LABEL.fullmatch(given)
    if found is None:
        return None
    sign, hours, minutes, places = found.groups("")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * int(f"{sign}1")
    region = places.partition(" (")[0].replace(" Time", " Standard Time")
    cities = (city.strip().lower().replace(" ", "_") for city in re.split("[,:]", places))
    for name in filter(None, [find_zone(region), *map(_index_cities().get, cities)]):
        if offset in _list_offsets(name):
            return name
    # These zones have their signs reversed, and exist for whole hours only.
    return find_zone(f"Etc/GMT{-offset / timedelta(hours=1) + 0:+g}")


def _list_offsets(name: str) -> set[timedelta | None]:
    seasons = (datetime(2025, month, 1, tzinfo=UTC) for month in (1, 7))
    return {moment.astimezone(ZoneInfo(name)).utcoffset() for moment in seasons}


@cache
def _index_names() -> dict[str, str]:
    names = {**WINDOWS_TO_OLSON, **{name: name for name in list_time_zones()}}
    return {given.lower(): name for given, name in names.items() if name in list_time_zones()}


@cache
def _index_cities() -> dict[str, str]:
    return {name.rpartition("/")[2].lower(): name for name in sorted(list_time_zones())}
