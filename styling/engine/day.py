"""Steps 2 and 3: works a request into the facts that every rule reads."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from styling.engine import past
from styling.engine.pieces import FORMALITY_RANKS, MAIN_SLOTS, Piece, assign_slots
from styling.engine.purpose import OCCASION_WORDS, Purpose, settle_purpose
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
from wardrobe.vocabulary.terms import Availability, Formality, Occasion, Season, split_words

OUTERWEAR_BELOW_F = 60
LIGHT_OUTERWEAR_FROM_F = 50
UMBRELLA_FROM_F = 75
RAIN_LIKELY_ABOVE_PCT = 50
RAIN_POSSIBLE_ABOVE_PCT = 25
WINDY_ABOVE_MPH = 20
SWELTERING_FROM_F = 90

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


_LAYER_ADVICE = {
    Band.FREEZING: "Heavy coat, scarf and gloves",
    Band.COLD: "Warm coat",
    Band.COOL: "A jacket or coat",
    Band.MILD: "Light layers",
}


@dataclass(frozen=True, kw_only=True)
class Climate:
    """Clothes follow `band`, the middle of the day. Layers come off, so they follow its low."""

    weather: Weather
    low_f: float
    band: Band
    low_band: Band
    season: Season
    is_wet: bool
    is_snowy: bool
    is_sunny: bool
    is_sweltering: bool

    @property
    def needs_outerwear(self) -> bool:
        return self.low_f < OUTERWEAR_BELOW_F

    @property
    def wants_raincoat(self) -> bool:
        return self.is_wet and self.low_f < UMBRELLA_FROM_F

    @property
    def layer_advice(self) -> str:
        return _LAYER_ADVICE.get(self.low_band, "No extra layer needed")


def name_season(season: Season, *, units: Units) -> str:
    """People who count in Fahrenheit say fall."""
    return "autumn" if season == Season.FALL and units == Units.METRIC else season.value


def read_climate(request: Request) -> Climate:
    weather = request.weather or estimate_weather(request.profile.latitude, request.date)
    low, high = (felt + PERSONAL_SHIFT_F[request.profile.runs] for felt in weather.felt_range_f)
    middle = (low + high) / 2
    band = Band(bisect_right(BAND_EDGES_F, middle))
    sky = set(split_words(weather.condition))
    chance = weather.precip_chance_pct
    is_wet = (
        bool(sky & (WET_WORDS | SNOW_WORDS)) if chance is None else chance > RAIN_LIKELY_ABOVE_PCT
    )
    return Climate(
        weather=weather,
        low_f=low,
        band=band,
        low_band=Band(bisect_right(BAND_EDGES_F, low)),
        season=SEASONS[bisect_right(SEASON_EDGES_F, middle)],
        is_wet=is_wet,
        is_snowy=bool(sky & SNOW_WORDS),
        is_sunny=not is_wet and (bool(sky & SUN_WORDS) or (band == Band.HOT and not sky)),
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
    """`wording` holds the parameters that most messages share. `partners` runs both ways.

    The methods are all that a rule can learn of one particular item. A device has its own of each.
    """

    request: Request
    purpose: Purpose
    occasion: Occasion
    rank: int
    phrase_words: frozenset[str]
    wording: Mapping[str, str]
    climate: Climate
    coloring: Coloring
    fit: FitProfile
    pieces: Mapping[str, Piece]
    rejections: Mapping[str, past.Rejection]
    complaints: tuple[Complaint, ...]
    partners: Mapping[str, Piece]
    recent_sets: frozenset[frozenset[str]]

    def find_partner(self, piece: Piece) -> Piece | None:
        return self.partners.get(piece.id)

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
    reading = purpose.reading
    climate = read_climate(request)
    pieces = {piece.id: piece for piece in request.closet}
    rejections = {each.item_id: each for each in request.rejections if each.item_id in pieces}
    linked = {
        piece.id: piece
        for piece in request.closet
        if piece.linked_id in pieces and piece.linked_id != piece.id
    }
    pairs = [(piece, pieces[str(piece.linked_id)]) for _, piece in sorted(linked.items())]
    return Day(
        request=request,
        purpose=purpose,
        occasion=reading.occasion,
        rank=FORMALITY_RANKS.get(reading.formality, FORMALITY_RANKS[Formality.SMART_CASUAL]),
        phrase_words=frozenset(split_words(reading.phrase)),
        wording={
            "occasion": OCCASION_WORDS[reading.occasion],
            "feel": climate.band.name.lower(),
            "season": name_season(climate.season, units=request.profile.units),
        },
        climate=climate,
        coloring=load_coloring(request),
        fit=request.profile.fit,
        pieces=pieces,
        rejections=rejections,
        complaints=tuple(
            Complaint(
                piece=pieces[item_id], reason=reason, words=frozenset(split_words(rejection.reason))
            )
            for item_id, rejection in rejections.items()
            if not rejection.permanent and (reason := past.read_reason(rejection.reason))
        ),
        partners={
            piece.id: partner
            for pair in pairs
            for piece, partner in (pair, pair[::-1])
            if partner.availability == Availability.AVAILABLE and partner.id not in rejections
        },
        recent_sets=frozenset(
            _find_main_ids([pieces[each] for each in worn.item_ids if each in pieces])
            for worn in request.history.list_sets()
            if abs((request.date - worn.on).days) <= past.NO_REPEAT_DAYS
        ),
    )


def _find_main_ids(outfit: list[Piece]) -> frozenset[str]:
    return frozenset(piece.id for piece, slot in assign_slots(outfit) if slot in MAIN_SLOTS)
