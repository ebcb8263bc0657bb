"""Boils a forecast down to the weather over the hours that matter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from statistics import fmean

from styling.engine.weather import Weather, WeatherSource
from styling.weather.skies import summarise_sky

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


def summarise_day(forecast: Forecast, *, on: date, at: time | None, zone: tzinfo) -> Weather | None:
    """The waking day is on the place's own clock; an event's time is on that of `zone`."""
    if on not in forecast.days:
        return None
    if at is None:
        start, end = (datetime.combine(on, edge, forecast.zone) for edge in WAKING_DAY)
    else:
        moment = datetime.combine(on, at, zone)
        start, end = moment - BEFORE_AN_EVENT, moment + AFTER_ITS_START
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
