"""Ways to wear one piece: outfits around it, for the sorts of day that it suits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice

from accounts.models import Closet
from styling import engine
from styling.advice.queries.gaps import DayType, build_timeless_request, list_day_types
from styling.engine.past import History
from styling.engine.request import Event, WeatherPick, estimate_weather
from styling.engine.result import Gap, Worn
from wardrobe.models import Item
from wardrobe.vocabulary.situations import Situation
from wardrobe.vocabulary.terms import Availability, Occasion, Slot

WAYS_SHOWN = 3
_MOST_DAYS_TRIED = 6


@dataclass(frozen=True, kw_only=True)
class Way:
    day: DayType
    outfit: Sequence[Worn]
    empty_places: Sequence[Gap]

    @property
    def situation(self) -> Situation | None:
        """None on an ordinary day of its occasion."""
        request = self.day.request
        name = request.event and request.event.type
        named = (each for each in request.vocabulary.situations if each.name == name)
        return None if isinstance(name, Occasion) else next(named, None)

    @property
    def item_ids(self) -> list[str]:
        return [worn.piece.id for worn in self.outfit]


def list_ways_to_wear(closet: Closet, item: Item) -> list[Way]:
    """Outfits that lack something are given only if the closet can make no whole one."""
    request = build_timeless_request(closet)
    piece = next((each for each in request.closet if each.id == str(item.uid)), None)
    if piece is None or piece.availability == Availability.RETIRED:
        return []
    days = islice(cycle(_list_suited_days(piece, request=request)), _MOST_DAYS_TRIED)
    whole: list[Way] = []
    partial: list[Way] = []
    for day, result in dress_around(piece, days=days):
        ways = partial if result.gaps else whole
        if outfit := _choose_least_alike(result, shown=ways):
            ways.append(Way(day=day, outfit=outfit, empty_places=result.empty_places))
        if len(whole) == WAYS_SHOWN:
            break
    return whole or partial[:WAYS_SHOWN]


def dress_around(
    piece: engine.Piece, *, days: Iterable[DayType]
) -> Iterator[tuple[DayType, engine.Result]]:
    """The piece need not be owned. A whole outfit counts as worn for the next, so they differ."""
    history = History()
    for day in days:
        closet = (*(each for each in day.request.closet if each.id != piece.id), piece)
        result = engine.suggest(
            replace(day.request, closet=closet, pinned_ids=(piece.id,), history=history)
        )
        if result.outfit and not result.gaps:
            history = history.with_wear(item_ids=result.item_ids, on=day.request.date)
        yield day, result


def _list_suited_days(piece: engine.Piece, *, request: engine.Request) -> list[DayType]:
    """Ordinary days, or else the situations that allow such kit as hiking boots."""
    ordinary = list_day_types(request, occasions=Occasion)
    if days := _rank_days(piece, days=ordinary):
        return [day for day in days if day.occasion in piece.tags] or days
    special = (
        replace(day, request=replace(day.request, event=Event(type=situation.name)))
        for situation in request.vocabulary.situations
        for day in ordinary
        if situation.allows and situation.occasion == day.occasion
    )
    return [] if piece.kind.is_private else _rank_days(piece, days=special)


def _rank_days(piece: engine.Piece, *, days: Iterable[DayType]) -> list[DayType]:
    """Each event once, before any comes again. Between equals, this season's weather wins."""
    ranks: dict[DayType, tuple[int, float]] = {}
    for day in days:
        trial = engine.Trial(replace(day.request, closet=(piece,)))
        if not trial.find_objection(piece):
            ranks[day] = -trial.score(piece), _measure_unseasonality(day.request)
    best = sorted(ranks, key=ranks.__getitem__)
    events = [day.request.event for day in best]
    turns = {day: events[:place].count(events[place]) for place, day in enumerate(best)}
    return sorted(best, key=turns.__getitem__)


def _measure_unseasonality(request: engine.Request) -> float:
    latitude = request.profile.latitude
    now = WeatherPick.MILD.weather if latitude is None else estimate_weather(latitude, request.date)
    return abs((request.weather or now).temp_f - now.temp_f)


def _choose_least_alike(result: engine.Result, *, shown: Sequence[Way]) -> Sequence[Worn]:
    """Other accessories do not make another way, and a piece alone is none."""
    seen = [_list_clothes(way.outfit) for way in shown]
    outfits = (result.outfit, *result.alternatives)
    fresh = [each for each in outfits if len(each) > 1 and _list_clothes(each) not in seen]
    return min(fresh, key=lambda e: sum(len(_list_clothes(e) & ids) for ids in seen), default=())


def _list_clothes(outfit: Sequence[Worn]) -> set[str]:
    return {worn.piece.id for worn in outfit if worn.slot != Slot.ACCESSORY}
