"""The weather to dress for, and the places that it can be asked for."""

import time as clock
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, time, timedelta, tzinfo
from typing import NamedTuple

from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from accounts.models import Profile
from styling.agenda.forecast import Place, get_icon, summarise_day
from styling.agenda.models import StoredForecast
from styling.agenda.open_meteo import fetch_places, read_forecast
from styling.agenda.services.weather import FRESH_FOR, PAGE_WAIT_SECONDS, obtain_forecast
from styling.engine.day import WINDY_ABOVE_MPH
from styling.engine.request import Weather, WeatherSource, estimate_weather
from wearly_lib.errors import Unavailable
from wearly_lib.outbound import Failure, FetchError

SHORTEST_SEARCH = 2
LONGEST_SEARCH = 100


class Moment(NamedTuple):
    """With no time it is the whole waking day, and with no end a few hours."""

    on: date
    at: time | None = None
    until: time | None = None


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """`note` is empty unless this is an older forecast or an estimate, which has no `age`."""

    date: date
    weather: Weather
    note: str = ""
    age: timedelta | None = None

    @property
    def is_forecast(self) -> bool:
        return self.weather.source == WeatherSource.FORECAST

    @property
    def icon(self) -> str:
        icon = get_icon(self.weather.condition)
        is_windy = (self.weather.wind_mph or 0) > WINDY_ABOVE_MPH
        return "wind" if is_windy and icon not in {"rain", "snow"} else icon

    @property
    def sky(self) -> str:
        """The condition in the person's language, or nothing."""
        return _(self.weather.condition).capitalize() if self.weather.condition else ""


def get_place(profile: Profile) -> Place | None:
    if profile.latitude is None or profile.longitude is None:
        return None
    name, _comma, region = profile.place_name.partition(", ")
    return Place(
        name=name or f"{profile.latitude:.1f}°, {profile.longitude:.1f}°",
        region=region,
        latitude=profile.latitude,
        longitude=profile.longitude,
        elevation=profile.elevation,
        timezone=profile.timezone,
    )


def find_outlooks(*, place: Place | None, zone: tzinfo, moments: Iterable[Moment]) -> list[Outlook]:
    """One for each waking day or time, all from one query and at most one fetch. It never fails."""
    if place is None:
        note = _("No place is set, so this is only a guess at the weather.")
        return [
            Outlook(date=e.on, weather=estimate_weather(None, e.on), note=note) for e in moments
        ]
    stored = obtain_forecast(place=place)
    forecast = read_forecast(stored.answer) if stored.answer else None
    outlooks = []
    for on, at, until in moments:
        weather = (
            summarise_day(forecast, on=on, at=at, until=until, zone=zone) if forecast else None
        )
        outlooks.append(_describe(weather, stored=stored, on=on))
    return outlooks


def search_places(text: str) -> list[Place]:
    """Raises `Unavailable` when the service cannot say, which is not the same as no match."""
    name = " ".join(text.split())[:LONGEST_SEARCH]
    if len(name) < SHORTEST_SEARCH:
        return []
    ends = clock.monotonic() + PAGE_WAIT_SECONDS
    try:
        places = fetch_places(name=name, seconds=PAGE_WAIT_SECONDS)
        if not places and "," in name:
            # The service knows only some of the ways to write a region.
            town = name.partition(",")[0].strip()
            places = fetch_places(name=town, seconds=ends - clock.monotonic())
    except FetchError as error:
        advice = _("Try the search again in a minute.")
        raise Unavailable(f"{_explain(error.failure)} {advice}") from error
    return places


def _describe(weather: Weather | None, *, stored: StoredForecast, on: date) -> Outlook:
    if weather is None or stored.fetched_at is None:
        cause = _explain(stored.failure) if stored.failure else _("That day has no forecast.")
        note = f"{cause} {_('This is an estimate for the season.')}"
        return Outlook(date=on, weather=estimate_weather(stored.latitude, on), note=note)
    age = timezone.now() - stored.fetched_at
    note = ""
    if stored.failure and age >= FRESH_FOR:
        dated = _("This forecast is from %s ago.") % timesince(stored.fetched_at, depth=1)
        note = f"{_explain(stored.failure)} {dated}"
    return Outlook(date=on, weather=weather, note=note, age=age)


def _explain(failure: str) -> str:
    match failure:
        case Failure.TOO_SLOW:
            return _("The weather service took too long to answer.")
        case Failure.BUSY:
            return _("The weather service is too busy.")
        case Failure.GARBLED | Failure.TOO_LARGE:
            return _("The weather service sent nothing usable.")
        case _:
            return _("The weather service could not be reached.")
