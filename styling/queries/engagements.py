"""What a day asks of someone: one engagement for each outfit that it needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time

from styling.calendars.queries import DayEvent
from styling.engine import Event, Request
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.purpose import CannotDressError, Purpose, settle_purpose
from wardrobe.vocabulary.terms import Occasion

# With nothing but the gym or an evening out, there is still the day itself to dress for.
_EVENING = time(17)


@dataclass(frozen=True, kw_only=True)
class Engagement:
    """`event_id` is empty for the usual day. `key` names the outfit among those of its date."""

    event_id: str
    event: Event | None
    occasion: Occasion
    key: str


def list_engagements(request: Request, events: Sequence[DayEvent]) -> list[Engagement]:
    """Never empty. Events of one occasion share an outfit, which suits the dressiest of them."""
    by_occasion: dict[Occasion, list[tuple[int, Engagement]]] = {}
    for each in events:
        event = Event(title=each.title, time=each.time, type=each.type, formality=each.formality)
        purpose = _settle(request, event=event)
        if not purpose.is_usual_day:
            rank = FORMALITY_RANKS.get(purpose.reading.formality, 0)
            engagement = _engage(purpose, event=event, event_id=each.id)
            by_occasion.setdefault(engagement.occasion, []).append((rank, engagement))
    found = [max(rivals, key=lambda pair: pair[0])[1] for rivals in by_occasion.values()]
    if any(map(_fills_the_day, found)):
        return found
    # The engine says so when the only events are ones that it could not read.
    unread = Event(title=events[0].title) if events and not found else None
    return [*found, _engage(_settle(request, event=unread), event=unread, event_id="")]


def find_key(request: Request) -> str:
    """Empty when the request gets an error instead of an outfit."""
    try:
        return _write_key(settle_purpose(request))
    except CannotDressError:
        return ""


def _write_key(purpose: Purpose) -> str:
    return f"{purpose.reading.occasion}:{purpose.reading.formality}"


def _settle(request: Request, *, event: Event | None) -> Purpose:
    return settle_purpose(replace(request, event=event, everyday_request=""))


def _engage(purpose: Purpose, *, event: Event | None, event_id: str) -> Engagement:
    occasion, key = purpose.reading.occasion, _write_key(purpose)
    return Engagement(event_id=event_id, event=event, occasion=occasion, key=key)


def _fills_the_day(engagement: Engagement) -> bool:
    starts = engagement.event.time if engagement.event else None
    is_by_day = starts is None or starts < _EVENING
    return engagement.occasion == Occasion.WORK or (
        is_by_day and engagement.occasion != Occasion.GYM
    )
