"""What goes into packing, and what comes out."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from styling.engine import Event, History, Piece, Request, Weather
from wardrobe.vocabulary.terms import Occasion, Slot


@dataclass(frozen=True, kw_only=True)
class Outing:
    """One occasion on one day, which needs one outfit."""

    date: datetime.date
    occasion: Occasion
    weather: Weather


@dataclass(frozen=True, kw_only=True)
class Itinerary:
    """`bringing` is going in the bag anyway. `wash_limits` overrules a kind's, by item id."""

    request: Request
    outings: tuple[Outing, ...]
    wash_on: datetime.date | None = None
    bringing: frozenset[str] = frozenset()
    wash_limits: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Look:
    """An outing's outfit."""

    outing: Outing
    worn: tuple[tuple[Piece, Slot], ...]

    @property
    def item_ids(self) -> tuple[str, ...]:
        return tuple(piece.id for piece, _slot in self.worn)


def aim_request(request: Request, outing: Outing) -> Request:
    """History is dropped: it would have the engine rotate pieces, the opposite of packing."""
    return replace(
        request,
        date=outing.date,
        event=Event(type=outing.occasion),
        weather=outing.weather,
        history=History(),
    )
