"""What is on, merged from every source and put on the person's clock."""

import datetime
import re
import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import TypeVar
from zoneinfo import ZoneInfo

from accounts.models import Closet, OwnedQuerySet
from styling.agenda.feeds import Clock, Occurrence, work_out_repeats
from styling.agenda.models import Calendar, CalendarEntry, RoutineEvent, TypedEvent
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
    notes: str = ""
    date: datetime.date
    time: datetime.time | None = None
    end: datetime.time | None = None
    type: Occasion | None = None
    formality: Formality | None = None
    source: EventSource
    source_id: uuid.UUID
    calendar_name: str = ""
    is_repeat: bool = False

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
        is_repeat=not is_typed,
    )


def place_occurrence(
    occurrence: Occurrence | CalendarEntry,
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
            notes=occurrence.notes,
            date=day,
            time=start.time() if is_timed else None,
            end=end.time() if is_timed and has_end else None,
            source=EventSource.CALENDAR,
            source_id=calendar.uid,
            calendar_name=calendar.name,
            # Only a repeat is ever worked out afresh.
            is_repeat=not isinstance(occurrence, CalendarEntry) or occurrence.is_repeat,
        )


Removable = TypeVar("Removable", Calendar, TypedEvent, RoutineEvent)

# Entries are stored in UTC, and nobody's day starts further than this from UTC's.
_ZONE_MARGIN = datetime.timedelta(days=1)
_LONGEST_MONTH = datetime.timedelta(days=31)
_FIRST_DAY, _LAST_DAY = datetime.date(2, 1, 1), datetime.date(9998, 1, 1)


def list_events(closet: Closet, on: datetime.date) -> list[DayEvent]:
    """All-day events first, then the rest by time."""
    return list_events_between(closet, since=on, until=on)[on]


def list_events_between(
    closet: Closet, *, since: datetime.date, until: datetime.date, zone: ZoneInfo | None = None
) -> dict[datetime.date, list[DayEvent]]:
    """Every day from `since` to `until`, both included, in a fixed number of queries.

    Imported events are placed in the person's own time zone, unless there is another `zone`.
    """
    days: dict[datetime.date, dict[object, DayEvent]] = {
        day: {} for day in list_days(since=since, until=until)
    }
    for event in chain(
        _list_own(closet, since=since, until=until),
        _list_imported(
            closet, since=max(since, _FIRST_DAY), until=min(until, _LAST_DAY), zone=zone
        ),
    ):
        # A meeting in two calendars is one meeting, and what the person typed about it wins.
        days[event.date].setdefault((event.title.casefold(), event.time), event)
    return {day: sorted(events.values(), key=_rank_event) for day, events in days.items()}


def list_kept(table: type[Removable], closet: Closet) -> OwnedQuerySet[Removable]:
    """Leaves out what was removed and is only waiting for a possible undo."""
    long_texts = ["repeating"] if table is Calendar else []
    return table.objects.of(closet).filter(removed_at=None).defer(*long_texts).order_by("pk")


def find_kept(table: type[Removable], closet: Closet, uid: uuid.UUID) -> Removable:
    return list_kept(table, closet).find(closet, uid)


def _rank_event(event: DayEvent) -> tuple[bool, datetime.time, str]:
    return not event.all_day, event.time or datetime.time(), event.title


def _list_own(closet: Closet, *, since: datetime.date, until: datetime.date) -> Iterator[DayEvent]:
    for typed in list_kept(TypedEvent, closet).filter(date__range=(since, until)):
        yield place_own_event(typed, on=typed.date)
    for routine in list_kept(RoutineEvent, closet):
        for day in list_days(since=since, until=until):
            if day.weekday() in routine.weekdays:
                yield place_own_event(routine, on=day)


def _list_imported(
    closet: Closet, *, since: datetime.date, until: datetime.date, zone: ZoneInfo | None
) -> Iterator[DayEvent]:
    calendars = {calendar.pk: calendar for calendar in list_kept(Calendar, closet)}
    if not calendars:
        return
    distant = [
        key
        for key, calendar in calendars.items()
        if since < calendar.unrolled_from or until > calendar.unrolled_until
    ]
    entries = CalendarEntry.objects.filter(
        calendar__in=calendars,
        end__gte=datetime.datetime.combine(since - _ZONE_MARGIN, datetime.time.min, datetime.UTC),
        start__lte=datetime.datetime.combine(until + _ZONE_MARGIN, datetime.time.max, datetime.UTC),
    ).exclude(calendar__in=distant, is_repeat=True)
    found: list[tuple[int, Occurrence | CalendarEntry]] = [(e.calendar_id, e) for e in entries]
    for key, text in Calendar.objects.filter(pk__in=distant).values_list("pk", "repeating"):
        # Whole months, so that neighbouring days find their answer already worked out.
        first, last = since.replace(day=1), until.replace(day=1) + _LONGEST_MONTH
        found += [(key, repeat) for repeat in work_out_repeats(text, since=first, until=last)]
    zone = zone or closet.profile.zone
    for key, occurrence in sorted(found, key=lambda pair: (pair[0], pair[1].key)):
        yield from place_occurrence(
            occurrence, calendar=calendars[key], zone=zone, since=since, until=until
        )
