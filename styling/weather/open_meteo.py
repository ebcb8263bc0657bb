"""Asks Open-Meteo for a forecast, the height of the ground, or places."""

import json
from collections.abc import Mapping
from typing import Any

import httpx
from django.conf import settings
from django.utils.translation import get_language

from styling.weather.places import Place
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


def request_heights(*, place: Place, seconds: float) -> Any:
    query = {
        "latitude": ",".join(f"{max(-90, min(north, 90)):.4f}" for north, _east in place.grid),
        "longitude": ",".join(f"{(east + 180) % 360 - 180:.4f}" for _north, east in place.grid),
    }
    forecast = locate_endpoint(base=settings.WEATHER_URL, path="/v1/forecast")
    url = forecast.copy_with(path=forecast.join("elevation").path)
    return _request(url, query=query, seconds=seconds)


def request_places(*, name: str, seconds: float) -> Any:
    query = {"name": name, "count": MOST_PLACES, "language": (get_language() or "en")[:2]}
    url = locate_endpoint(base=settings.GEOCODING_URL, path="/v1/search")
    return _request(url, query=query, seconds=seconds)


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
