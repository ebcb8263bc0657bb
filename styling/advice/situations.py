"""The sorts of day that someone really has: their occasions, in their local seasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from accounts.models import Closet
from styling import engine
from styling.calendars.queries import list_events_between
from styling.engine.census import MOST_COUNTED, Census, MainSet
from styling.engine.climate import Band, read_climate
from styling.queries.request import build_request, count_as_washed
from wardrobe.models import Wear
from wardrobe.vocabulary.terms import Occasion

# Fewer outfits than this, and the same ones come round too often.
ENOUGH = {
    Occasion.WORK: 5,
    Occasion.CASUAL: 4,
    Occasion.DINNER: 2,
    Occasion.GYM: 2,
    Occasion.FORMAL: 1,
}

_WEARS_BACK = timedelta(days=365)
_EVENTS_AROUND = timedelta(days=60)
_SEASONS_OF_NOWHERE = (engine.WeatherPick.COLD, engine.WeatherPick.MILD, engine.WeatherPick.WARM)
_BAND_NAMES = {
    Band.FREEZING: _("freezing"),
    Band.COLD: _("cold"),
    Band.COOL: _("cool"),
    Band.MILD: _("mild"),
    Band.WARM: _("warm"),
    Band.HOT: _("hot"),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation:
    occasion: Occasion
    band: Band
    request: engine.Request

    @cached_property
    def census(self) -> Census:
        return Census(self.request)

    @cached_property
    def outfits(self) -> set[MainSet]:
        return self.census.list_outfits()

    @property
    def outfit_count(self) -> int:
        return len(self.outfits)

    @property
    def is_thin(self) -> bool:
        return self.outfit_count < ENOUGH[self.occasion]

    @property
    def is_beyond_counting(self) -> bool:
        return self.outfit_count >= MOST_COUNTED

    @property
    def weather_name(self) -> str:
        return str(_BAND_NAMES[self.band])


def build_timeless_request(closet: Closet) -> engine.Request:
    """The closet on no day in particular: nothing is in the wash, and nothing was just worn."""
    request = build_request(closet, on=closet.profile.today)
    return replace(request, closet=count_as_washed(request.closet), history=engine.History())


def list_real_occasions(closet: Closet, *, request: engine.Request) -> list[Occasion]:
    """Days off, work if there are workdays, and whatever was worn for or is in the calendar."""
    today = closet.profile.today
    wears = Wear.objects.of(closet).filter(date__gte=today - _WEARS_BACK)
    found: set[str | None] = {Occasion.CASUAL, *wears.values_list("occasion", flat=True).distinct()}
    if closet.profile.workdays:
        found.add(Occasion.WORK)
    days = list_events_between(closet, since=today - _EVENTS_AROUND, until=today + _EVENTS_AROUND)
    for type, title in {(each.type, each.title) for events in days.values() for each in events}:
        reading = None if type else engine.read_occasion(title, request.vocabulary)
        found.add(reading.occasion if reading else type)
    return [occasion for occasion in Occasion if occasion in found]


def list_situations(request: engine.Request, *, occasions: Iterable[Occasion]) -> list[Situation]:
    weathers = _list_weathers(request)
    return [
        Situation(
            occasion=occasion,
            band=band,
            request=replace(request, event=engine.Event(type=occasion), weather=weather),
        )
        for occasion in occasions
        for band, weather in weathers.items()
    ]


def describe_situations(situations: Sequence[Situation]) -> str:
    """Such as "work (cold, cool), casual (cold)"."""
    weathers: dict[Occasion, list[str]] = {}
    for each in situations:
        weathers.setdefault(each.occasion, []).append(each.weather_name)
    return ", ".join(f"{occasion} ({', '.join(names)})" for occasion, names in weathers.items())


def _list_weathers(request: engine.Request) -> dict[Band, engine.Weather]:
    """The middle of each season, coldest first. Seasons that dress alike count once."""
    latitude = request.profile.latitude
    if latitude is None:
        weathers = [pick.weather for pick in _SEASONS_OF_NOWHERE]
    else:
        middles = (date(request.date.year, month, 20) for month in (1, 4, 7, 10))
        weathers = [engine.estimate_weather(latitude, day) for day in middles]
    weathers.sort(key=lambda weather: weather.temp_f)
    return {read_climate(replace(request, weather=each)).band: each for each in weathers}
