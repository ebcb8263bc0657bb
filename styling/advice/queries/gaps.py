"""Ranks what a closet lacks by the outfits that it would unlock on the days that someone has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.calendars import list_events_between
from styling.engine.day import Band, read_climate
from styling.engine.past import History
from styling.engine.reading import read_situation
from styling.engine.request import Event, Weather, WeatherPick, estimate_weather, load_coloring
from styling.engine.trial import MOST_COUNTED, Census, MainSet
from styling.today.queries.ahead import Shortfall, list_shortfalls
from styling.today.queries.request import build_request, count_as_washed
from wardrobe.models import Wear
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Availability, Occasion, Slot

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
_SEASONS_OF_NOWHERE = (WeatherPick.COLD, WeatherPick.MILD, WeatherPick.WARM)
_BAND_NAMES = {
    Band.FREEZING: _("freezing"),
    Band.COLD: _("cold"),
    Band.COOL: _("cool"),
    Band.MILD: _("mild"),
    Band.WARM: _("warm"),
    Band.HOT: _("hot"),
}


@dataclass(frozen=True, kw_only=True, eq=False)
class DayType:
    """One of the five occasions in one sort of weather."""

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
    return replace(request, closet=count_as_washed(request.closet), history=History())


def list_real_occasions(closet: Closet, *, request: engine.Request) -> list[Occasion]:
    """Days off, work if there are workdays, and whatever was worn for or is in the calendar."""
    today = closet.profile.today
    wears = Wear.objects.of(closet).filter(date__gte=today - _WEARS_BACK)
    found: set[str | None] = {Occasion.CASUAL, *wears.values_list("occasion", flat=True).distinct()}
    if closet.profile.workdays:
        found.add(Occasion.WORK)
    days = list_events_between(closet, since=today - _EVENTS_AROUND, until=today + _EVENTS_AROUND)
    for type, title in {(each.type, each.title) for events in days.values() for each in events}:
        reading = None if type else read_situation(title, request.vocabulary)
        found.add(reading.occasion if reading else type)
    return [occasion for occasion in Occasion if occasion in found]


def list_day_types(request: engine.Request, *, occasions: Iterable[Occasion]) -> list[DayType]:
    weathers = _list_weathers(request)
    return [
        DayType(
            occasion=occasion,
            band=band,
            request=replace(request, event=Event(type=occasion), weather=weather),
        )
        for occasion in occasions
        for band, weather in weathers.items()
    ]


def list_real_day_types(closet: Closet, *, request: engine.Request) -> list[DayType]:
    return list_day_types(request, occasions=list_real_occasions(closet, request=request))


def describe_day_types(situations: Sequence[DayType]) -> str:
    """Such as "work (cold, cool), casual (cold)"."""
    weathers: dict[Occasion, list[str]] = {}
    for each in situations:
        weathers.setdefault(each.occasion, []).append(each.weather_name)
    return ", ".join(f"{occasion} ({', '.join(names)})" for occasion, names in weathers.items())


def _list_weathers(request: engine.Request) -> dict[Band, Weather]:
    """The middle of each season, coldest first. Seasons that dress alike count once."""
    latitude = request.profile.latitude
    if latitude is None:
        weathers = [pick.weather for pick in _SEASONS_OF_NOWHERE]
    else:
        middles = (date(request.date.year, month, 20) for month in (1, 4, 7, 10))
        weathers = [estimate_weather(latitude, day) for day in middles]
    weathers.sort(key=lambda weather: weather.temp_f)
    return {read_climate(replace(request, weather=each)).band: each for each in weathers}


# Plain pieces that could close a gap. Nothing here is for sale anywhere.

_FOR_ANYONE = (
    *("shirt", "dress shirt", "t-shirt", "long-sleeve top", "sweater", "sports top"),
    *("chinos", "dress trousers", "jeans", "shorts", "joggers"),
    *("loafers", "dress shoes", "trainers", "boots", "running shoes"),
    *("suit jacket", "wool coat", "trench coat", "parka", "raincoat", "windbreaker"),
)
# Each is proposed only to someone who already owns that other kind.
_FOR_WEARERS_OF = {"dress": "dress", "evening dress": "dress", "skirt": "skirt", "flats": "flats"}
_COLORS_TRIED = 3


def list_candidates(request: engine.Request) -> Mapping[Slot, list[engine.Piece]]:
    """In colours from the person's palette, and never one that they own already."""
    owned = [each for each in request.closet if each.availability != Availability.RETIRED]
    kinds = {piece.kind.name for piece in owned}
    names = [*_FOR_ANYONE, *(name for name, other in _FOR_WEARERS_OF.items() if other in kinds)]
    taken = {(piece.kind.name, piece.color.name) for piece in owned if piece.color}
    by_slot: dict[Slot, list[engine.Piece]] = {slot: [] for slot in Slot}
    for kind in filter(None, map(request.vocabulary.find_kind, names)):
        colors = [each for each in _list_colors(request, kind) if (kind.name, each) not in taken]
        for color in colors[:_COLORS_TRIED]:
            id, name = f"{color} {kind.name}", f"{color.capitalize()} {kind.name}"
            piece = imagine_piece(request, kind=kind, id=id, name=name, color=color)
            by_slot[piece.slots[0]].append(piece)
    return by_slot


def _list_colors(request: engine.Request, kind: Kind) -> list[str]:
    """A top can carry any colour of the palette. Everything else goes further in a neutral."""
    palette = load_coloring(request).palette
    names = (*palette.best, *palette.good, "navy", "black")
    colors = dict.fromkeys(filter(None, map(request.vocabulary.find_color, names)))
    is_top = kind.slot in (Slot.UPPER, Slot.MID_LAYER, Slot.ONE_PIECE)
    return [color.name for color in colors if is_top or color.neutral]


def imagine_piece(request: engine.Request, *, kind: Kind, **facts: Any) -> engine.Piece:
    """One that the person does not own. `facts` has at least its id and name."""
    vocabulary, dress_code = request.vocabulary, request.profile.dress_code
    return engine.build_piece(
        vocabulary=vocabulary, dress_code=dress_code, type=kind.type, kind=kind, **facts
    )


MOST_LISTED = 6
PUT_AWAY = (Availability.STORED, Availability.LOANED_OUT)
_Candidates = Mapping[Slot, list[engine.Piece]]


@dataclass(frozen=True, kw_only=True)
class Remedy:
    """`also_needs` names other empty slots, without which it unlocks less or nothing.

    An owned piece has a `tag` to be given, or else only has to be fetched.
    """

    piece: engine.Piece
    outfits: int
    situations: Sequence[DayType]
    also_needs: Sequence[Slot] = ()
    tag: Occasion | None = None

    @property
    def helps_with(self) -> str:
        return describe_day_types(self.situations)


@dataclass(frozen=True, kw_only=True)
class GapReport:
    situations: Sequence[DayType]
    ahead: Sequence[Shortfall]
    owned: Sequence[Remedy]
    missing: Sequence[Remedy]


def report_gaps(closet: Closet) -> GapReport:
    request = build_timeless_request(closet)
    situations = list_real_day_types(closet, request=request)
    thin = [each for each in situations if each.is_thin]
    candidates = list_candidates(request)
    owned = sorted(_look_at_home(request, thin=thin, candidates=candidates), key=_rank)
    missing = [
        remedy
        for pieces in candidates.values()
        for piece in pieces
        if request.profile.shopping_suggestions
        if (remedy := try_piece(piece, thin=thin, candidates=candidates))
    ]
    return GapReport(
        situations=situations,
        ahead=list_shortfalls(closet, request=request),
        owned=owned[:MOST_LISTED],
        missing=_drop_lookalikes(sorted(missing, key=_rank))[:MOST_LISTED],
    )


def try_piece(
    piece: engine.Piece, *, thin: Sequence[DayType], candidates: _Candidates
) -> Remedy | None:
    """An outfit that serves several sorts of day counts once."""
    unlocked: set[MainSet] = set()
    helped, needed = [], set[Slot]()
    for situation in thin:
        empty = situation.census.list_empty_slots()
        fills = {*piece.slots, *((Slot.UPPER, Slot.LOWER) if Slot.ONE_PIECE in piece.slots else ())}
        if empty and fills.isdisjoint(empty):
            continue
        others = [slot for slot in empty if slot not in fills]
        stand_ins = [each for slot in others for each in _pick_best(situation, slot, candidates)]
        without = situation.census.list_outfits(added=stand_ins)
        if gained := situation.census.list_outfits(added=[piece, *stand_ins]) - without:
            unlocked |= gained
            helped.append(situation)
            needed.update(others)
    if not unlocked:
        return None
    also_needs = [slot for slot in Slot if slot in needed]
    return Remedy(piece=piece, outfits=len(unlocked), situations=helped, also_needs=also_needs)


def _pick_best(situation: DayType, slot: Slot, candidates: _Candidates) -> list[engine.Piece]:
    scores = {each: situation.census.score(each, slot) for each in candidates.get(slot, ())}
    usable = {piece: score for piece, score in scores.items() if score is not None}
    return [max(usable, key=usable.__getitem__)] if usable else []


def _look_at_home(
    request: engine.Request, *, thin: Sequence[DayType], candidates: _Candidates
) -> Iterator[Remedy]:
    for piece in request.closet:
        if thin and piece.availability in PUT_AWAY:
            fetched = _alter(piece, availability=Availability.AVAILABLE)
            if remedy := try_piece(fetched, thin=thin, candidates=candidates):
                yield replace(remedy, piece=piece)
    offers = {(o.piece, o.tag): None for each in thin for o in engine.suggest(each.request).offers}
    for piece, tag in offers:
        tagged = _alter(piece, tags=(*piece.tags, tag), has_own_tags=True)
        same = [each for each in thin if each.occasion == tag]
        if remedy := try_piece(tagged, thin=same, candidates=candidates):
            yield replace(remedy, piece=piece, tag=tag)


def _alter(piece: engine.Piece, **changes: Any) -> engine.Piece:
    """Under another id, since the engine remembers its verdicts on the piece as it is."""
    return replace(piece, id=f"{piece.id} changed", **changes)


def _rank(remedy: Remedy) -> tuple[int, int, int]:
    slot = remedy.piece.slots[0]
    points = sum(each.census.score(remedy.piece, slot) or 0 for each in remedy.situations)
    return -remedy.outfits, -len(remedy.situations), -points


def _drop_lookalikes(ranked: Sequence[Remedy]) -> list[Remedy]:
    """One piece for each need: a later one must help a day that its slot's others do not."""
    kept: list[Remedy] = []
    for remedy in ranked:
        rivals = (each for each in kept if each.piece.slots[0] == remedy.piece.slots[0])
        if not set(remedy.situations) <= {s for each in rivals for s in each.situations}:
            kept.append(remedy)
    return kept
