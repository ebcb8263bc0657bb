"""A place, its forecast, and the weather there over the hours that matter."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import product
from statistics import fmean

from django.utils.translation import gettext_noop

from styling.engine.request import Weather, WeatherSource

# A tenth of a degree is 11 km at most: a town's weather, but nobody's street.
_DECIMALS_SHARED = 1
# Air cools by a third of a degree over this height, and an exact height would give away a contour.
_METRES_SHARED = 50
# From the Dead Sea to Everest. The place search says 9999 where it does not know.
LOWEST_METRES, HIGHEST_METRES = -500, 9000
# The service gives a hundred heights at once, so a square is surveyed ten by ten, edge to edge.
_GRID_SIDE = 10
_GRID_STEP = 10**-_DECIMALS_SHARED / (_GRID_SIDE - 1)


@dataclass(frozen=True, kw_only=True)
class Place:
    """`region` tells namesakes apart: "Texas, United States". `timezone` may be unknown."""

    name: str
    latitude: float
    longitude: float
    elevation: float | None = None
    timezone: str = ""
    region: str = ""

    @property
    def full_name(self) -> str:
        return ", ".join(filter(None, [self.name, self.region]))

    @property
    def rounded(self) -> dict[str, float]:
        # Adding zero turns -0.0 into 0.0.
        return {
            "latitude": round(self.latitude, _DECIMALS_SHARED) + 0.0,
            "longitude": round(self.longitude, _DECIMALS_SHARED) + 0.0,
        }

    @property
    def rounded_elevation(self) -> int | None:
        if self.elevation is None:
            return None
        return round(self.elevation / _METRES_SHARED) * _METRES_SHARED

    @property
    def grid(self) -> list[tuple[float, ...]]:
        """Points all over the rounded location's square, the same wherever in it the place is."""
        offsets = [(n - (_GRID_SIDE - 1) / 2) * _GRID_STEP for n in range(_GRID_SIDE)]
        return list(product(*([mid + each for each in offsets] for mid in self.rounded.values())))

    def estimate_elevation(self, heights: Sequence[float]) -> float:
        """Between the heights of the four points of `grid` that surround the place."""
        return sum(
            height
            * max(0, 1 - abs(latitude - self.latitude) / _GRID_STEP)
            * max(0, 1 - abs(longitude - self.longitude) / _GRID_STEP)
            for (latitude, longitude), height in zip(self.grid, heights, strict=True)
        )


@dataclass(frozen=True)
class Sky:
    """`condition` stays in English, since the engine reads its words."""

    condition: str
    icon: str
    codes: tuple[int, ...]


_DRY = (
    Sky(gettext_noop("clear"), "sun", (0, 1)),
    Sky(gettext_noop("partly cloudy"), "cloud", (2,)),
    Sky(gettext_noop("overcast"), "cloud", (3,)),
    Sky(gettext_noop("fog"), "cloud", (45, 48)),
)
# From the least to the most demanding of clothes.
_WET = (
    Sky(gettext_noop("drizzle"), "rain", (51, 53, 55)),
    Sky(gettext_noop("showers"), "rain", (80, 81, 82)),
    Sky(gettext_noop("rain"), "rain", (61, 63, 65)),
    Sky(gettext_noop("thunderstorm"), "rain", (95, 96, 99)),
    Sky(gettext_noop("freezing rain"), "rain", (56, 57, 66, 67)),
    Sky(gettext_noop("snow"), "snow", (71, 73, 75, 77, 85, 86)),
)
EVERY_SKY = (*_DRY, *_WET)
_SKIES: dict[float | None, Sky] = {code: sky for sky in EVERY_SKY for code in sky.codes}
# One damp hour in fourteen does not make a wet day. One in an evening's five does.
_WET_SHARE = 0.14


def summarise_sky(codes: Sequence[float | None]) -> Sky | None:
    skies = [_SKIES[code] for code in codes if code in _SKIES]
    wet = [sky for sky in skies if sky in _WET]
    if wet and len(wet) >= _WET_SHARE * len(skies):
        return max(wet, key=_WET.index)
    return Counter(skies).most_common(1)[0][0] if skies else None


def get_icon(condition: str) -> str:
    return next((sky.icon for sky in EVERY_SKY if sky.condition == condition), "thermometer")


WAKING_DAY = (time(8), time(21))
# The way there, the event itself and the way home.
BEFORE_AN_EVENT = timedelta(hours=1)
AFTER_ITS_START = timedelta(hours=3)
_HOUR = timedelta(hours=1)


@dataclass(frozen=True, kw_only=True, slots=True)
class Reading:
    temp_f: float
    felt_f: float
    wind_mph: float | None
    precip_chance_pct: float | None
    code: float | None


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """`hours` are keyed in UTC. `days` hold a cool and a warm reading, for when hours lack."""

    zone: tzinfo
    hours: Mapping[datetime, Reading]
    days: Mapping[date, Sequence[Reading]]


def summarise_day(
    forecast: Forecast, *, on: date, at: time | None, zone: tzinfo, until: time | None = None
) -> Weather | None:
    """The waking day is on the place's own clock; an event's time is on that of `zone`."""
    if on not in forecast.days:
        return None
    if at is None:
        start, end = (datetime.combine(on, edge, forecast.zone) for edge in WAKING_DAY)
    else:
        moment = datetime.combine(on, at, zone)
        start, end = moment - BEFORE_AN_EVENT, moment + AFTER_ITS_START
        if until:
            last = datetime.combine(on + timedelta(days=until < at), until, zone)
            end = max(end, last + BEFORE_AN_EVENT)
    start, end = start.astimezone(UTC), end.astimezone(UTC)
    hours = [reading for hour, reading in forecast.hours.items() if start <= hour <= end]
    is_covered = len(hours) >= (end - start) / _HOUR / 2
    readings = hours if is_covered else forecast.days[on] or hours
    return _combine(readings) if readings else None


def _combine(readings: Sequence[Reading]) -> Weather:
    felt = [each.felt_f for each in readings]
    sky = summarise_sky([each.code for each in readings])
    return Weather(
        temp_f=round(fmean(each.temp_f for each in readings), 1),
        feels_like_f=round(fmean(felt), 1),
        felt_low_f=round(min(felt), 1),
        felt_high_f=round(max(felt), 1),
        wind_mph=_find_peak([each.wind_mph for each in readings]),
        precip_chance_pct=_find_peak([each.precip_chance_pct for each in readings]),
        condition=sky.condition if sky else "",
        source=WeatherSource.FORECAST,
    )


def _find_peak(values: Sequence[float | None]) -> float | None:
    return max((round(value, 1) for value in values if value is not None), default=None)
