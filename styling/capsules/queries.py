"""Reads capsules, counts their outfits for the season, and proposes one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import Closet
from styling import engine
from styling.advice.queries.gaps import (
    ENOUGH,
    DayType,
    build_timeless_request,
    list_real_occasions,
)
from styling.capsules.search import Demand, choose_capsule
from styling.engine.capsule import confine
from styling.engine.day import read_climate
from styling.engine.request import Event, WeatherPick, estimate_weather
from styling.today.queries.capsules import find_capsule_in_use
from wardrobe.models import Capsule
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.vocabulary.terms import Occasion, Slot

# Clothes for the gym or a gala would take a quarter of the pieces, and go with none of the rest.
EVERYDAY = (Occasion.WORK, Occasion.CASUAL, Occasion.DINNER)
_SEASON = tuple(timedelta(weeks=weeks) for weeks in (0, 6, 12))
_SEASON_OF_NOWHERE = (WeatherPick.COOL, WeatherPick.MILD)


@dataclass(frozen=True, kw_only=True)
class Shown:
    """`pieces` are those outside the bin."""

    capsule: Capsule
    pieces: Sequence[Described]
    is_in_use: bool


@dataclass(frozen=True, kw_only=True)
class Tally:
    """The outfits of some pieces. One that serves several sorts of day counts once."""

    item_ids: Sequence[str]
    days: Sequence[DayType]

    @property
    def outfit_count(self) -> int:
        return len({outfit for day in self.days for outfit in day.outfits})

    @property
    def is_beyond_counting(self) -> bool:
        return any(day.is_beyond_counting for day in self.days)


def list_capsules(closet: Closet) -> QuerySet[Capsule]:
    return Capsule.objects.of(closet).order_by("-id")


def describe_capsules(closet: Closet, capsules: Iterable[Capsule]) -> list[Shown]:
    rows, in_use = list(capsules), find_capsule_in_use(closet)
    links = Capsule.items.through.objects.filter(capsule__in=rows)
    held = set(links.values_list("capsule_id", "item_id"))
    pieces = describe_pieces(closet, links.values_list("item__uid", flat=True))
    return [
        Shown(
            capsule=row,
            pieces=[each for each in pieces if (row.pk, each.item.pk) in held],
            is_in_use=row == in_use,
        )
        for row in rows
    ]


def describe_pieces(closet: Closet, ids: Iterable[UUID | str]) -> list[Described]:
    """Slot by slot, as an outfit is listed."""
    order = [*Slot, None]
    described = describe_items(closet, list_items(closet).filter(uid__in=ids))
    return sorted(described, key=lambda e: (order.index(e.kind and e.kind.slot), e.item.name))


def list_season(request: engine.Request, *, occasions: Iterable[Occasion]) -> list[DayType]:
    """Each occasion in each sort of weather that the next twelve weeks usually bring."""
    latitude = request.profile.latitude
    if latitude is None:
        weathers = [pick.weather for pick in _SEASON_OF_NOWHERE]
    else:
        weathers = [estimate_weather(latitude, request.date + ahead) for ahead in _SEASON]
    bands = {read_climate(replace(request, weather=each)).band: each for each in weathers}
    return [
        DayType(
            occasion=occasion,
            band=band,
            request=replace(request, event=Event(type=occasion), weather=bands[band]),
        )
        for occasion in occasions
        for band in sorted(bands)
    ]


def load_season(closet: Closet) -> list[DayType]:
    request = build_timeless_request(closet)
    real = list_real_occasions(closet, request=request)
    return list_season(request, occasions=[each for each in EVERYDAY if each in real])


def count_outfits(season: Sequence[DayType], *, item_ids: Collection[str]) -> Tally:
    pieces = confine(season[0].request.closet, to=item_ids)
    days = [replace(day, request=replace(day.request, closet=pieces)) for day in season]
    return Tally(item_ids=sorted(item_ids), days=days)


def propose_capsule(season: Sequence[DayType]) -> Tally:
    """The engine's own census makes the count, so it does not rest on the search."""
    demands = [Demand(request=day.request, enough=ENOUGH[day.occasion]) for day in season]
    return count_outfits(season, item_ids=choose_capsule(demands))
