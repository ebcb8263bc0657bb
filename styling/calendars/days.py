"""An event as it falls on one of a person's days."""

import datetime
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from styling.calendars.reading.occurrences import Clock, Occurrence
from styling.models import Calendar, RoutineEvent, TypedEvent
from wardrobe.vocabulary.terms import Formality, Occasion

# A party that ends at two is nothing to dress for on the next day. A conference's last day is.
_COUNTS_IF_PAST = datetime.timedelta(hours=12)
_INSTANT = datetime.timedelta(microseconds=1)
# Outlook marks a cancellation in the title alone, in its owner's language, and so do people.
_OFF = (
    "(?:cancell?ed|called off|postponed|declined|abgesagt|storniert|abgelehnt|entfällt|fällt aus"
    "|annul[ée]e?|refusée?|geannuleerd|afgelast|geweigerd|cancelad[oa]|anulad[oa]|rechazad[oa]"
    "|recusad[oa]|annullat[oa]|rifiutat[oa]|inställ[dt]|avboka[dt]|a[fv]lyst|annulleret|peruttu"
    "|peruutettu|anulowan[oea]|odwołan[oea]|zrušeno|zrušené|lemondva|anulat|[iİ]ptal(?: edildi)?"
    "|ακυρώθηκε|отменено|скасовано|已取消|キャンセル(?:済み)?|취소됨)(?: event)?"
)
_CALLED_OFF = re.compile(
    rf"^\W*{_OFF}(?:\s*[:\uff1a!*\])】]|\s*[-\u2013\u2014|]\s|$)"
    rf"|(?:[(\[*:]|\s[-\u2013\u2014|])\s*{_OFF}[^\w?]*$"
    r"|^(?-i:CANCELL?ED) (?-i:\w?[a-z])",
    re.IGNORECASE,
)


class EventSource(StrEnum):
    TYPED = "typed"
    ROUTINE = "routine"
    CALENDAR = "calendar"


@dataclass(frozen=True, kw_only=True)
class DayEvent:
    """Times are on the person's clock. `source_id` is the typed event, routine or calendar."""

    id: str
    title: str
    date: datetime.date
    time: datetime.time | None = None
    end: datetime.time | None = None
    type: Occasion | None = None
    formality: Formality | None = None
    source: EventSource
    source_id: uuid.UUID
    calendar_name: str = ""

    @property
    def all_day(self) -> bool:
        return self.time is None


def list_days(*, since: datetime.date, until: datetime.date) -> list[datetime.date]:
    return [since + datetime.timedelta(days=n) for n in range((until - since).days + 1)]


def place_own_event(event: TypedEvent | RoutineEvent, *, on: datetime.date) -> DayEvent:
    is_typed = isinstance(event, TypedEvent)
    return DayEvent(
        id=str(event.uid if is_typed else uuid.uuid5(event.uid, str(on))),
        title=event.title,
        date=on,
        time=event.time,
        end=event.end,
        type=Occasion(event.type) if event.type else None,
        formality=Formality(event.formality) if event.formality else None,
        source=EventSource.TYPED if is_typed else EventSource.ROUTINE,
        source_id=event.uid,
    )


def place_occurrence(
    occurrence: Occurrence,
    *,
    calendar: Calendar,
    zone: datetime.tzinfo,
    since: datetime.date,
    until: datetime.date,
) -> Iterator[DayEvent]:
    """One event for each day that it takes up. On any but its first, it lasts all day."""
    if _CALLED_OFF.search(occurrence.title):
        return
    start, end = occurrence.start, occurrence.end
    if occurrence.clock == Clock.ZONED:
        start, end = start.astimezone(zone), end.astimezone(zone)
    last = max(start.date(), (end - _COUNTS_IF_PAST - _INSTANT).date())
    has_end = datetime.timedelta() < end - start < datetime.timedelta(days=1)
    for day in list_days(since=max(since, start.date()), until=min(until, last)):
        is_timed = occurrence.clock != Clock.ALL_DAY and day == start.date()
        yield DayEvent(
            id=str(uuid.uuid5(calendar.uid, f"{occurrence.key} {occurrence.start} {day}")),
            title=occurrence.title,
            date=day,
            time=start.time() if is_timed else None,
            end=end.time() if is_timed and has_end else None,
            source=EventSource.CALENDAR,
            source_id=calendar.uid,
            calendar_name=calendar.name,
        )
