"""Asks Open-Meteo, and reads its answers, in which any value may be null or missing."""

import json
from collections.abc import Iterator, Mapping
from datetime import UTC, date, datetime, timedelta, timezone
from typing import Any
from zoneinfo import ZoneInfo

import httpx
from django.conf import settings
from django.utils.translation import get_language

from accounts.zones import is_time_zone
from styling.agenda.forecast import HIGHEST_METRES, LOWEST_METRES, Forecast, Place, Reading
from styling.engine.request import KMH_PER_MPH, convert_to_fahrenheit
from wearly_lib.outbound import Failure, FetchError, fetch

FORECAST_DAYS = 16
MOST_PLACES = 10
_MAX_BYTES = 1024 * 1024
# Ten in all: each one more counts as part of a further call against the service's limits.
_HOURLY = (
    "temperature_2m",
    "apparent_temperature",
    "precipitation_probability",
    "weather_code",
    "wind_speed_10m",
)
_DAILY = (
    "temperature_2m_max",
    "temperature_2m_min",
    "precipitation_probability_max",
    "weather_code",
    "wind_speed_10m_max",
)


def request_forecast(*, place: Place, seconds: float) -> Any:
    query: dict[str, object] = place.rounded | {
        "timezone": "auto",
        "forecast_days": FORECAST_DAYS,
        "hourly": ",".join(_HOURLY),
        "daily": ",".join(_DAILY),
    }
    if place.elevation is not None:
        # Without it the forecast is for the rounded point, which may be up a mountain.
        query["elevation"] = place.rounded_elevation
    url = locate_endpoint(base=settings.WEATHER_URL, path="/v1/forecast")
    return _request(url, query=query, seconds=seconds)


def fetch_heights(*, place: Place, seconds: float) -> list[float]:
    query = {
        "latitude": ",".join(f"{max(-90, min(north, 90)):.4f}" for north, _east in place.grid),
        "longitude": ",".join(f"{(east + 180) % 360 - 180:.4f}" for _north, east in place.grid),
    }
    forecast = locate_endpoint(base=settings.WEATHER_URL, path="/v1/forecast")
    url = forecast.copy_with(path=forecast.join("elevation").path)
    match _request(url, query=query, seconds=seconds):
        case {"elevation": [*heights]} if len(heights) == len(place.grid):
            if all(map(_is_a_height, heights)):
                return heights
    raise FetchError(Failure.GARBLED)


def fetch_places(*, name: str, seconds: float) -> list[Place]:
    query = {"name": name, "count": MOST_PLACES, "language": (get_language() or "en")[:2]}
    url = locate_endpoint(base=settings.GEOCODING_URL, path="/v1/search")
    return read_places(_request(url, query=query, seconds=seconds))


def locate_endpoint(*, base: str, path: str) -> httpx.URL:
    """A setting may stop at the origin or at `/v1`, or be the whole endpoint. Its query stays."""
    url = httpx.URL(base)
    given = url.path.rstrip("/")
    if given and not given.endswith("/v1"):
        return url
    return url.copy_with(path=given.removesuffix("/v1") + path)


def _request(url: httpx.URL, *, query: Mapping[str, Any], seconds: float) -> Any:
    url = url.copy_merge_params(query)
    download = fetch(str(url), max_bytes=_MAX_BYTES, seconds=seconds, is_configured=True)
    try:
        # NaN is not JSON, and no database would store it.
        return json.loads(download.body, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise FetchError(Failure.GARBLED) from error


_MPH_PER_UNIT = {"km/h": 1 / KMH_PER_MPH, "mp/h": 1.0, "m/s": 2.23694, "kn": 1.15078}
# Wider than anything on record, yet narrow enough to catch a placeholder such as -999.
_PLAUSIBLE = (-200, 500)
# A day's minimum comes at dawn. By breakfast it has climbed about this share of its range.
_MORNING_RISE = 0.2

_Row = Mapping[str, float]


def read_forecast(answer: Any) -> Forecast:
    try:
        # One offset holds for the whole answer, even across a change of the clocks.
        offset = timezone(timedelta(seconds=answer.get("utc_offset_seconds") or 0))
        hours: dict[datetime, Reading] = {}
        days: dict[date, list[Reading]] = {}
        for moment, row in _read_rows(answer, block="hourly"):
            if reading := _read_hour(row):
                hours[moment.replace(tzinfo=offset).astimezone(UTC)] = reading
                days[moment.date()] = []
        for moment, row in _read_rows(answer, block="daily"):
            if readings := _read_day(row):
                days[moment.date()] = readings
        name = answer.get("timezone") or ""
        zone = ZoneInfo(name) if is_time_zone(name) else offset
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise FetchError(Failure.GARBLED) from error
    if not days:
        raise FetchError(Failure.GARBLED)
    return Forecast(zone=zone, hours=hours, days=days)


def read_places(answer: Any) -> list[Place]:
    """Towns come before airports, capes and islands. No match means no `results` at all."""
    try:
        results = sorted(
            answer.get("results") or [],
            key=lambda result: not str(result.get("feature_code")).startswith("PPL"),
        )
        return list(dict.fromkeys(filter(None, map(_read_place, results))))
    except (AttributeError, TypeError) as error:
        raise FetchError(Failure.GARBLED) from error


def _is_a_height(value: object) -> bool:
    return isinstance(value, int | float) and LOWEST_METRES <= value <= HIGHEST_METRES


def _read_place(result: Mapping[str, Any]) -> Place | None:
    name, latitude, longitude = (result.get(key) for key in ("name", "latitude", "longitude"))
    if not name or latitude is None or longitude is None:
        return None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        return None
    areas = (result.get("admin1"), result.get("country"))
    zone = result.get("timezone") or ""
    return Place(
        name=str(name),
        region=", ".join(area for area in areas if area and area != name),
        latitude=latitude,
        longitude=longitude,
        elevation=result["elevation"] if _is_a_height(result.get("elevation")) else None,
        timezone=zone if is_time_zone(zone) else "",
    )


def _read_rows(answer: Any, *, block: str) -> Iterator[tuple[datetime, _Row]]:
    """Turn parallel arrays into rows in °F and mph, without their nulls."""
    columns = dict(answer.get(block) or {})
    units = answer.get(f"{block}_units") or {}
    times = columns.pop("time", None) or []
    rows: list[dict[str, float]] = [{} for _ in times]
    for name, values in columns.items():
        for row, value in zip(rows, values or [], strict=False):
            if isinstance(value, int | float) and _PLAUSIBLE[0] < value < _PLAUSIBLE[1]:
                row[name] = _convert(value, name=name, unit=units.get(name))
    for text, row in zip(times, rows, strict=True):
        if text:
            yield datetime.fromisoformat(text), row


def _convert(value: float, *, name: str, unit: str | None) -> float:
    if "temperature" in name:
        return value if unit == "°F" else convert_to_fahrenheit(value)
    if name.startswith("wind_speed"):
        return value * _MPH_PER_UNIT.get(unit or "", _MPH_PER_UNIT["km/h"])
    return value


def _read_hour(row: _Row) -> Reading | None:
    temp = row.get("temperature_2m", row.get("apparent_temperature"))
    if temp is None:
        return None
    return Reading(
        temp_f=temp,
        felt_f=row.get("apparent_temperature", temp),
        wind_mph=row.get("wind_speed_10m"),
        precip_chance_pct=row.get("precipitation_probability"),
        code=row.get("weather_code"),
    )


def _read_day(row: _Row) -> list[Reading]:
    temps = _read_daytime_range(row, name="temperature_2m")
    felts = _read_daytime_range(row, name="apparent_temperature")
    return [
        Reading(
            temp_f=temp,
            felt_f=felt,
            wind_mph=row.get("wind_speed_10m_max"),
            precip_chance_pct=row.get("precipitation_probability_max"),
            code=row.get("weather_code"),
        )
        for temp, felt in zip(temps or felts, felts or temps, strict=True)
    ]


def _read_daytime_range(row: _Row, *, name: str) -> tuple[float, ...]:
    high = row.get(f"{name}_max")
    if high is None:
        return ()
    low = row.get(f"{name}_min", high)
    return low + _MORNING_RISE * (high - low), high
