"""What is on, merged from every source and put on the person's clock."""

import uuid
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain
from typing import TypeVar

from django.db.models import QuerySet
from django.http import Http404

from accounts.models import Closet
from styling.calendars.days import DayEvent as DayEvent
from styling.calendars.days import list_days, place_occurrence, place_own_event
from styling.calendars.reading.feed import work_out_repeats
from styling.calendars.reading.occurrences import Clock, Occurrence
from styling.models import Calendar, CalendarEntry, RoutineEvent, TypedEvent

Removable = TypeVar("Removable", Calendar, TypedEvent, RoutineEvent)

# Entries are stored in UTC, and nobody's day starts further than this from UTC's.
_ZONE_MARGIN = timedelta(days=1)
_LONGEST_MONTH = timedelta(days=31)
_FIRST_DAY, _LAST_DAY = date(2, 1, 1), date(9998, 1, 1)


def list_events(closet: Closet, on: date) -> list[DayEvent]:
    """All-day events first, then the rest by time."""
    return list_events_between(closet, since=on, until=on)[on]


def list_events_between(closet: Closet, *, since: date, until: date) -> dict[date, list[DayEvent]]:
    """Every day from `since` to `until`, both included, in a fixed number of queries."""
    days: dict[date, dict[object, DayEvent]] = {
        day: {} for day in list_days(since=since, until=until)
    }
    for event in chain(
        _list_own(closet, since=since, until=until),
        _list_imported(closet, since=max(since, _FIRST_DAY), until=min(until, _LAST_DAY)),
    ):
        # A meeting in two calendars is one meeting, and what the person typed about it wins.
        days[event.date].setdefault((event.title.casefold(), event.time), event)
    return {day: sorted(events.values(), key=_rank_event) for day, events in days.items()}


def list_kept(table: type[Removable], closet: Closet) -> QuerySet[Removable]:
    """Leaves out what was removed and is only waiting for a possible undo."""
    return table.objects.of(closet).filter(removed_at=None).order_by("pk")


def find_kept(table: type[Removable], closet: Closet, uid: uuid.UUID) -> Removable:
    row = table.objects.find(closet, uid)
    if row.removed_at:
        raise Http404(f"No such {table._meta.verbose_name}.")
    return row


def list_calendars(closet: Closet) -> QuerySet[Calendar]:
    return list_kept(Calendar, closet).defer("repeating")


def _rank_event(event: DayEvent) -> tuple[bool, time, str]:
    return not event.all_day, event.time or time(), event.title


def _list_own(closet: Closet, *, since: date, until: date) -> Iterator[DayEvent]:
    for typed in list_kept(TypedEvent, closet).filter(date__range=(since, until)):
        yield place_own_event(typed, on=typed.date)
    for routine in list_kept(RoutineEvent, closet):
        for day in list_days(since=since, until=until):
            if day.weekday() in routine.weekdays:
                yield place_own_event(routine, on=day)


def _list_imported(closet: Closet, *, since: date, until: date) -> Iterator[DayEvent]:
    calendars = {calendar.pk: calendar for calendar in list_calendars(closet)}
    if not calendars:
        return
    distant = [
        key
        for key, calendar in calendars.items()
        if since < calendar.unrolled_from or until > calendar.unrolled_until
    ]
    entries = CalendarEntry.objects.filter(
        calendar__in=calendars,
        end__gte=datetime.combine(since - _ZONE_MARGIN, time.min, UTC),
        start__lte=datetime.combine(until + _ZONE_MARGIN, time.max, UTC),
    ).exclude(calendar__in=distant, is_repeat=True)
    found = [(entry.calendar_id, _read_entry(entry)) for entry in entries]
    for key, text in Calendar.objects.filter(pk__in=distant).values_list("pk", "repeating"):
        # Whole months, so that neighbouring days find their answer already worked out.
        first, last = since.replace(day=1), until.replace(day=1) + _LONGEST_MONTH
        found += [(key, repeat) for repeat in work_out_repeats(text, since=first, until=last)]
    zone = closet.profile.zone
    for key, occurrence in sorted(found, key=lambda pair: (pair[0], pair[1].key)):
        yield from place_occurrence(
            occurrence, calendar=calendars[key], zone=zone, since=since, until=until
        )


def _read_entry(entry: CalendarEntry) -> Occurrence:
    return Occurrence(
        key=entry.key, title=entry.title, start=entry.start, end=entry.end, clock=Clock(entry.clock)
    )
