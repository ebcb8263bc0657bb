"""The weather to dress for, kept in °F and mph, and the ways to get one without a forecast."""

import math
from dataclasses import dataclass
from datetime import date

from styling.engine.person import Units
from wardrobe.vocabulary.terms import Term

KMH_PER_MPH = 1.609344
# Mild enough that a guess adds neither a coat nor shorts.
UNKNOWN_PLACE_F = 64.0
_WARMEST_DAY_IN_THE_NORTH = 203


class WeatherSource(Term):
    GIVEN = "given"
    FORECAST = "forecast"
    SEASONAL = "seasonal"


@dataclass(frozen=True, kw_only=True)
class Weather:
    """The felt low and high span the hours that matter; both default to the felt temperature."""

    temp_f: float
    feels_like_f: float | None = None
    felt_low_f: float | None = None
    felt_high_f: float | None = None
    wind_mph: float | None = None
    precip_chance_pct: float | None = None
    condition: str = ""
    source: WeatherSource = WeatherSource.GIVEN

    @property
    def felt_f(self) -> float:
        return self.temp_f if self.feels_like_f is None else self.feels_like_f

    @property
    def felt_range_f(self) -> tuple[float, float]:
        low, high = self.felt_low_f, self.felt_high_f
        return (self.felt_f if low is None else low, self.felt_f if high is None else high)


class WeatherPick(Term):
    """What a person can choose in one tap."""

    FREEZING = "freezing"
    COLD = "cold"
    COOL = "cool"
    RAINY = "rainy"
    MILD = "mild"
    WARM = "warm"
    HOT = "hot"

    @property
    def weather(self) -> Weather:
        return _PICKS[self]


_PICKS = {
    WeatherPick.FREEZING: Weather(temp_f=25),
    WeatherPick.COLD: Weather(temp_f=39),
    WeatherPick.COOL: Weather(temp_f=52),
    WeatherPick.RAINY: Weather(temp_f=54, precip_chance_pct=90, condition="rain"),
    WeatherPick.MILD: Weather(temp_f=64),
    WeatherPick.WARM: Weather(temp_f=76),
    WeatherPick.HOT: Weather(temp_f=88, condition="sunny"),
}


def estimate_weather(latitude: float | None, date: date) -> Weather:
    """A daytime temperature from latitude and time of year. It knows no coasts or mountains."""
    if latitude is None:
        return Weather(temp_f=UNKNOWN_PLACE_F, source=WeatherSource.SEASONAL)
    yearly_mean = 83 - 0.0125 * latitude**2
    # The southern hemisphere is mostly ocean, so its seasons swing less.
    swing = min(0.4 * latitude, 18) if latitude > 0 else max(0.25 * latitude, -12)
    phase = math.tau * (date.timetuple().tm_yday - _WARMEST_DAY_IN_THE_NORTH) / 365
    return Weather(
        temp_f=round(yearly_mean + swing * math.cos(phase)), source=WeatherSource.SEASONAL
    )


def convert_to_fahrenheit(celsius: float) -> float:
    return round(celsius * 1.8 + 32, 2)


def convert_to_celsius(fahrenheit: float) -> float:
    return (fahrenheit - 32) / 1.8


def format_temperature(fahrenheit: float, *, units: Units) -> str:
    if units == Units.METRIC:
        return f"{round(convert_to_celsius(fahrenheit))}°C"
    return f"{round(fahrenheit)}°F"


def format_wind(mph: float, *, units: Units) -> str:
    return f"{round(mph * KMH_PER_MPH)} km/h" if units == Units.METRIC else f"{round(mph)} mph"
