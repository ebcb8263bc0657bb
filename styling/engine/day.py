"""Steps 2 and 3: works a request into the facts that every rule reads."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

from styling.engine import past
from styling.engine.code import Code, write_code
from styling.engine.pieces import FORMALITY_RANKS, MAIN_SLOTS, OUTSIDE_CAPSULE, Piece, assign_slots
from styling.engine.purpose import Purpose, settle_purpose
from styling.engine.request import (
    Coloring,
    FitProfile,
    Request,
    Runs,
    Units,
    Weather,
    estimate_weather,
    load_coloring,
)
from styling.engine.sets import find_sets
from styling.engine.verdict import Phrase, Quoted
from styling.engine.wording import mention_name
from wardrobe.vocabulary.terms import Availability, Occasion, Season, Setting, split_words

OUTERWEAR_BELOW_F = 60
LIGHT_OUTERWEAR_FROM_F = 50
UMBRELLA_FROM_F = 75
RAIN_LIKELY_ABOVE_PCT = 50
RAIN_POSSIBLE_ABOVE_PCT = 25
WINDY_ABOVE_MPH = 20
NO_UMBRELLA_ABOVE_MPH = 25
SWELTERING_FROM_F = 90
FROST_BELOW_F = 42
# A home is never colder than a day for a sweater.
HOME_FROM_F = 55
# How much warmer it feels to someone who is running.
EXERTION_F = 10

BAND_EDGES_F = (32, 45, 58, 70, 80)
SEASON_EDGES_F = (40, 58, 75)
SEASONS = (Season.WINTER, Season.FALL, Season.SPRING, Season.SUMMER)
PERSONAL_SHIFT_F = {None: 0, Runs.HOT: 5, Runs.COLD: -5}
WET_WORDS = {
    *("rain", "rainy", "raining", "shower", "showers", "drizzle", "downpour", "wet", "hail"),
    *("thunderstorm", "thunderstorms", "storm", "storms", "stormy"),
}
SNOW_WORDS = {"snow", "snowy", "snowing", "sleet", "blizzard", "flurries"}
SUN_WORDS = {"sun", "sunny", "clear"}


class Band(IntEnum):
    FREEZING = 0
    COLD = 1
    COOL = 2
    MILD = 3
    WARM = 4
    HOT = 5


@dataclass(frozen=True, kw_only=True)
class Climate:
    """Clothes follow `band`, the middle of the day. Layers come off, so they follow its low.

    Both allow for the person and for where they are. `feel` and `is_frosty` are the weather's own.
    """

    weather: Weather
    low_f: float
    band: Band
    low_band: Band
    feel: Band
    season: Season
    is_home: bool
    is_frosty: bool
    is_wet: bool
    is_showery: bool
    is_snowy: bool
    is_blowing: bool
    is_sunny: bool
    is_sweltering: bool

    @property
    def needs_outerwear(self) -> bool:
        return not self.is_home and self.low_f < OUTERWEAR_BELOW_F

    @property
    def wants_raincoat(self) -> bool:
        return self.is_wet and self.low_f < UMBRELLA_FROM_F

    @property
    def advice(self) -> str:
        """The id of the message that says how to layer."""
        if self.is_home:
            return "advice.home"
        return f"advice.{self.low_band.name.lower() if self.low_band <= Band.MILD else 'none'}"


def name_season(season: Season, units: Units) -> Phrase:
    """People who count in Fahrenheit say fall."""
    is_autumn = season == Season.FALL and units == Units.METRIC
    return Phrase("season.autumn" if is_autumn else f"season.{season}")


def list_weather_demands(climate: Climate, setting: Setting) -> Iterator[str]:
    """The names of entries in demands.toml."""
    if climate.is_frosty:
        yield "frost"
    if climate.is_frosty and (climate.feel == Band.FREEZING or setting == Setting.OUTDOORS):
        yield "ice"
    if climate.is_snowy:
        yield "snow"
    elif climate.wants_raincoat:
        yield "rain" if climate.low_band <= Band.COOL else "mild_rain"
        if setting == Setting.OUTDOORS and not climate.is_frosty:
            yield "rain_outdoors"
    elif climate.is_wet:
        yield "warm_rain"
    elif climate.is_showery and setting == Setting.OUTDOORS and climate.low_band == Band.COOL:
        yield "rain_outdoors"


def read_climate(request: Request, *, is_home: bool = False, shift_f: float = 0) -> Climate:
    weather = request.weather or estimate_weather(request.profile.latitude, request.date)
    outside = [felt + PERSONAL_SHIFT_F[request.profile.runs] for felt in weather.felt_range_f]
    low, high = ((max(felt, HOME_FROM_F) if is_home else felt) + shift_f for felt in outside)
    middle = (low + high) / 2
    band = Band(bisect_right(BAND_EDGES_F, middle))
    sky = set(split_words(weather.condition))
    chance = weather.precip_chance_pct
    is_wet = (
        bool(sky & (WET_WORDS | SNOW_WORDS)) if chance is None else chance > RAIN_LIKELY_ABOVE_PCT
    )
    is_bright = bool(sky & SUN_WORDS) or (band == Band.HOT and not sky)
    return Climate(
        weather=weather,
        low_f=low,
        band=band,
        low_band=Band(bisect_right(BAND_EDGES_F, low)),
        feel=Band(bisect_right(BAND_EDGES_F, sum(outside) / 2)),
        season=SEASONS[bisect_right(SEASON_EDGES_F, middle)],
        is_home=is_home,
        is_frosty=not is_home and outside[0] < FROST_BELOW_F,
        is_wet=is_wet and not is_home,
        is_showery=(chance or 0) > RAIN_POSSIBLE_ABOVE_PCT,
        is_snowy=bool(sky & SNOW_WORDS) and not is_home,
        is_blowing=(weather.wind_mph or 0) > NO_UMBRELLA_ABOVE_MPH,
        is_sunny=is_bright and not (is_wet or is_home),
        is_sweltering=middle >= SWELTERING_FROM_F,
    )


@dataclass(frozen=True, kw_only=True, slots=True)
class Complaint:
    """A piece that was turned down today for a known reason, and the words that were used."""

    piece: Piece
    reason: past.RejectionReason
    words: frozenset[str]


@dataclass(frozen=True, kw_only=True, slots=True)
class Day:
    """`wording` holds the parameters that most messages share. `mates` has the rest of each
    set, by the id of any of its pieces.

    The methods are all that a rule can learn of one particular item. A device has its own of each.
    """

    request: Request
    purpose: Purpose
    occasion: Occasion
    rank: int
    setting: Setting
    code: Code
    wording: Mapping[str, object]
    climate: Climate
    coloring: Coloring
    fit: FitProfile
    pieces: Mapping[str, Piece]
    has_capsule: bool
    rejections: Mapping[str, past.Rejection]
    complaints: tuple[Complaint, ...]
    mates: Mapping[str, Sequence[Piece]]
    recent_sets: frozenset[frozenset[str]]

    def find_partner(self, piece: Piece) -> Piece | None:
        """The first of its mates that can be had today."""
        ready = (
            each
            for each in self.mates.get(piece.id, ())
            if each.availability == Availability.AVAILABLE and OUTSIDE_CAPSULE not in each.traits
        )
        return next((each for each in ready if each.id not in self.rejections), None)

    def are_mates(self, first: Piece, second: Piece) -> bool:
        return first.id in self.mates and any(e.id == second.id for e in self.mates[first.id])

    def mention(self, piece: Piece) -> Quoted:
        return mention_name(piece.name, self.request.vocabulary)

    def count_days_since_worn(self, piece: Piece) -> int | None:
        """Below zero when a planner has recorded a wear ahead of the day."""
        record = self.request.history.records.get(piece.id)
        if record is None or record.last_worn_date is None:
            return None
        return (self.request.date - record.last_worn_date).days

    def count_days_unworn(self, piece: Piece) -> int:
        days = self.count_days_since_worn(piece)
        return past.LONGEST_REST_DAYS if days is None else min(past.LONGEST_REST_DAYS, abs(days))

    def recall_event(self, piece: Piece) -> str:
        record = self.request.history.records.get(piece.id)
        return record.last_event if record else ""

    def weigh_piece(self, piece: Piece) -> int:
        return self.request.taste.weigh_piece(piece)

    def weigh_pairing(self, first: Piece, second: Piece) -> int:
        return self.request.taste.weigh_pairing(first, second)


def prepare_day(request: Request) -> Day:
    purpose = settle_purpose(request)
    situation, wished = purpose.situation, [e.demands for e in (*purpose.standing, *purpose.wishes)]
    setting = [situation.setting, *(each.setting for each in wished if each.setting)][-1]
    is_exerted = (situation.occasion, setting) == (Occasion.GYM, Setting.OUTDOORS)
    shift_f = EXERTION_F * is_exerted - sum({each.warmer_f for each in wished})
    climate = read_climate(request, is_home=setting == Setting.HOME, shift_f=shift_f)
    pieces = {piece.id: piece for piece in request.closet}
    rejections = {each.item_id: each for each in request.rejections if each.item_id in pieces}
    weather = list(list_weather_demands(climate, setting))
    return Day(
        request=request,
        purpose=purpose,
        occasion=situation.occasion,
        rank=FORMALITY_RANKS[purpose.formality],
        setting=setting,
        code=write_code(purpose, request=request, weather=weather),
        wording={
            "occasion": situation.label,
            "feel": Phrase(f"feel.{climate.feel.name.lower()}"),
            "season": name_season(climate.season, request.profile.units),
        },
        climate=climate,
        coloring=load_coloring(request),
        fit=request.profile.fit,
        pieces=pieces,
        has_capsule=any(OUTSIDE_CAPSULE in piece.traits for piece in request.closet),
        rejections=rejections,
        complaints=tuple(
            Complaint(
                piece=pieces[item_id], reason=reason, words=frozenset(split_words(rejection.reason))
            )
            for item_id, rejection in rejections.items()
            if not rejection.permanent and (reason := past.read_reason(rejection.reason))
        ),
        mates=find_sets(request.closet),
        recent_sets=frozenset(
            _find_main_ids([pieces[each] for each in sorted(worn.item_ids) if each in pieces])
            for worn in request.history.list_sets()
            if abs((request.date - worn.on).days) <= past.NO_REPEAT_DAYS
        ),
    )


def _find_main_ids(outfit: list[Piece]) -> frozenset[str]:
    return frozenset(piece.id for piece, slot in assign_slots(outfit) if slot in MAIN_SLOTS)
