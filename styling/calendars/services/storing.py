"""Turns a feed into rows: every single event, and the repeats of the months around today."""

from collections.abc import Iterable
from datetime import date, timedelta

from django.utils import timezone

from styling.calendars.reading.feed import Feed, read_contents, work_out_repeats
from styling.calendars.reading.occurrences import Occurrence
from styling.models import Calendar, CalendarEntry

UNROLLED_BEHIND = timedelta(days=90)
UNROLLED_AHEAD = timedelta(days=180)
_MOVED_ON_EVERY = timedelta(days=30)


def store_feed(*, calendar: Calendar, feed: Feed) -> None:
    """The slow reading comes before the lock, and not at all for a feed that has not changed."""
    since, until = _choose_span()
    is_changed = calendar.digest != feed.digest
    contents = read_contents(feed, since=since, until=until) if is_changed else None
    calendar.read_at = calendar.tried_at = timezone.now()
    calendar.error = ""
    fields = ["read_at", "tried_at", "error"]
    with calendar.closet.lock():
        if contents is None:
            calendar.save(update_fields=fields)
            return
        changes = {
            "digest": feed.digest,
            "event_count": contents.event_count,
            "warnings": contents.warnings,
            "repeating": contents.repeating,
            "unrolled_from": since,
            "unrolled_until": until,
        }
        for name, value in changes.items():
            setattr(calendar, name, value)
        # Only these fields, so that a removal or a new name in the meantime stands.
        calendar.save(update_fields=[*fields, *changes] if calendar.pk else None)
        _replace_entries(calendar, contents.singles, is_repeat=False)
        _replace_entries(calendar, contents.repeats, is_repeat=True)


def unroll_ahead() -> None:
    """Move each calendar's span of stored repeats along with today."""
    since, until = _choose_span()
    behind = Calendar.objects.filter(removed_at=None, unrolled_until__lt=until - _MOVED_ON_EVERY)
    for key in list(behind.values_list("pk", flat=True)):
        calendar = Calendar.objects.select_related("closet").get(pk=key)
        repeats = work_out_repeats(calendar.repeating, since=since, until=until)
        with calendar.closet.lock():
            unchanged = Calendar.objects.filter(pk=key, digest=calendar.digest)
            if unchanged.update(unrolled_from=since, unrolled_until=until):
                _replace_entries(calendar, repeats, is_repeat=True)


def _choose_span() -> tuple[date, date]:
    today = timezone.now().date()
    return today - UNROLLED_BEHIND, today + UNROLLED_AHEAD


def _replace_entries(
    calendar: Calendar, occurrences: Iterable[Occurrence], *, is_repeat: bool
) -> None:
    calendar.entries.filter(is_repeat=is_repeat).delete()
    CalendarEntry.objects.bulk_create(
        (
            CalendarEntry(
                calendar=calendar,
                key=each.key,
                title=each.title,
                start=each.start,
                end=each.end,
                clock=each.clock,
                is_repeat=is_repeat,
            )
            for each in occurrences
        ),
        batch_size=1000,
    )
