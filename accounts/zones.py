"""Time zones, and what one suggests about its people."""

import zoneinfo
from functools import cache
from importlib.resources import files

from accounts.models import Units

_FAHRENHEIT_COUNTRIES = frozenset(
    {"US", "PR", "GU", "VI", "BS", "BZ", "KY", "LR", "PW", "FM", "MH"}
)


@cache
def list_time_zones() -> frozenset[str]:
    return frozenset(zoneinfo.available_timezones() - {"localtime", "Factory"})


def is_time_zone(name: str) -> bool:
    return name in list_time_zones()


def guess_units(zone: str) -> Units:
    table = (files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    in_fahrenheit = any(row[2] == zone and row[0] in _FAHRENHEIT_COUNTRIES for row in rows)
    return Units.IMPERIAL if in_fahrenheit else Units.METRIC
