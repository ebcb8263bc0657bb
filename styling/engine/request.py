"""Everything that goes into one suggestion: the person, the weather and the day's plans."""

import datetime
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from styling.engine.past import History, Rejection, Taste
from styling.engine.pieces import Piece
from wardrobe.vocabulary.lookup import Palette, Vocabulary
from wardrobe.vocabulary.terms import Fit, Formality, Occasion, Term, fold


class Units(Term):
    METRIC = "metric"
    IMPERIAL = "imperial"


class Modesty(Term):
    MODERATE = "moderate"
    HIGH = "high"


class Runs(Term):
    HOT = "hot"
    COLD = "cold"


class ComfortNeed(Term):
    SOFT_FABRICS = "soft_fabrics"
    NO_STIFF_COLLARS = "no_stiff_collars"
    BREATHABLE_LAYERS = "breathable_layers"
    NO_TIGHT_WAISTBANDS = "no_tight_waistbands"


class BodyArea(Term):
    WAIST = "waist"
    LEGS = "legs"
    SHOULDERS = "shoulders"
    NECKLINE = "neckline"
    ARMS = "arms"
    HIPS = "hips"


@dataclass(frozen=True, kw_only=True)
class FitProfile:
    """Goals are values of `Style` and areas of `BodyArea`; other words are kept and do nothing."""

    body_shape: str = ""
    preferred_fit: Fit | None = None
    modesty_preference: Modesty | None = None
    comfort_needs: tuple[ComfortNeed, ...] = ()
    style_goals: tuple[str, ...] = ()
    highlight_features: tuple[str, ...] = ()
    balance_areas: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Custom:
    """A person's own way with a situation. With `like`, the situation is one that they added.

    `wishes` is a sentence, such as "white, no black".
    """

    name: str
    like: str = ""
    phrases: tuple[str, ...] = ()
    wishes: str = ""


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What a person says about themselves, all of it optional. Monday is day 0.

    `palette` is their own, and is laid over that of their skin tone.
    """

    name: str = ""
    skin_tone: str | None = None
    palette: Palette | None = None
    units: Units = Units.IMPERIAL
    workdays: tuple[int, ...] = (0, 1, 2, 3, 4)
    dress_code: Formality | None = None
    fit: FitProfile = field(default_factory=FitProfile)
    runs: Runs | None = None
    cold_indoors: bool = False
    shopping_suggestions: bool = True
    latitude: float | None = None
    customs: tuple[Custom, ...] = ()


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


def estimate_weather(latitude: float | None, date: datetime.date) -> Weather:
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


@dataclass(frozen=True, kw_only=True)
class Event:
    """An explicit `type` wins over the title. It is an occasion, or a situation's name."""

    title: str = ""
    date: datetime.date | None = None
    time: datetime.time | None = None
    type: Occasion | str | None = None
    formality: Formality | None = None
    notes: str = ""


@dataclass(frozen=True, kw_only=True)
class WishlistEntry:
    """`category` is an item type or a kind; `linked_gap` a gap's name."""

    name: str
    category: str = ""
    tags: tuple[str, ...] = ()
    linked_gap: str = ""


class Chooser(StrEnum):
    """Who is credited with an outfit that is handed to the engine whole."""

    PERSON = auto()
    PLANNER = auto()
    MODEL = auto()


@dataclass(frozen=True, kw_only=True)
class Request:
    """With neither `event` nor `everyday_request`, the engine dresses for the usual day.

    `previous_ids` is the outfit that the rejections were made from; its other pieces stay.
    Without `weather`, the seasonal estimate for the profile's latitude is used.
    """

    vocabulary: Vocabulary
    closet: tuple[Piece, ...]
    date: datetime.date
    profile: Profile = field(default_factory=Profile)
    event: Event | None = None
    everyday_request: str = ""
    weather: Weather | None = None
    history: History = field(default_factory=History)
    taste: Taste = field(default_factory=Taste)
    rejections: tuple[Rejection, ...] = ()
    previous_ids: tuple[str, ...] = ()
    pinned_ids: tuple[str, ...] = ()
    wishlist: tuple[WishlistEntry, ...] = ()
    favorite_stores: tuple[str, ...] = ()
    chooser: Chooser = Chooser.PERSON


NEUTRALS = Palette(name="neutrals", best=("black", "navy", "white", "camel"))


class Standing(StrEnum):
    BEST = auto()
    GOOD = auto()
    AVOID = auto()


@dataclass(frozen=True, kw_only=True)
class Coloring:
    """The palette that a request goes by, with each colour's standing in it."""

    palette: Palette
    standings: Mapping[str, Standing]
    is_personal: bool

    def find_standing(self, piece: Piece) -> Standing | None:
        name = piece.color.name if piece.color else fold(piece.color_name.partition("/")[0])
        return self.standings.get(name)


def load_coloring(request: Request) -> Coloring:
    profile, vocabulary = request.profile, request.vocabulary
    of_tone = vocabulary.find_palette(profile.skin_tone or "")
    palettes = [each for each in (of_tone, profile.palette) if each] or [NEUTRALS]
    standings = {
        color.name if (color := vocabulary.find_color(name)) else fold(name): standing
        for palette in palettes
        for standing in (Standing.AVOID, Standing.GOOD, Standing.BEST)
        for name in getattr(palette, standing)
    }
    lists = {each: tuple(n for n in standings if standings[n] == each) for each in Standing}
    return Coloring(
        palette=Palette(name=palettes[-1].name, **{str(each): lists[each] for each in lists}),
        is_personal=palettes[0] is not NEUTRALS,
        standings=standings,
    )
