"""Adds, refreshes and removes calendars and events. A feed that cannot be read changes nothing."""

import re
import uuid
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from pathlib import PurePath
from typing import TypeVar

import httpx
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling.agenda import feeds
from styling.agenda.feeds import CalendarError, Feed, Occurrence
from styling.agenda.models import MAX_NAME_LENGTH, Calendar, CalendarEntry, RoutineEvent, TypedEvent
from styling.agenda.queries.calendars import list_kept
from wearly_lib.encryption import Unreadable
from wearly_lib.jobs import JobStatus
from wearly_lib.limits.waits import CALENDAR_WAITS, CrowdedError
from wearly_lib.outbound import FetchError, fetch

Own = TypeVar("Own", TypedEvent, RoutineEvent)

MAX_ROUTINE_EVENTS = 50


def add_event(
    *, table: type[Own], closet: Closet, values: Mapping[str, object], uid: uuid.UUID | None = None
) -> tuple[Own, bool]:
    """Return the event, and whether it is new: a retry with the same id adds nothing."""
    with closet.lock():
        events = table.objects.of(closet)
        if retried := find_retried(table, closet=closet, uid=uid):
            return retried, False
        if table is RoutineEvent and events.filter(removed_at=None).count() >= MAX_ROUTINE_EVENTS:
            raise ValidationError(_("A routine can have %s events at most.") % MAX_ROUTINE_EVENTS)
        event = table(closet=closet, uid=uid or uuid.uuid4())
        _apply(event, values)
        event.save()
    return event, True


def update_event(*, event: TypedEvent | RoutineEvent, changes: Mapping[str, object]) -> None:
    with event.closet.lock():
        event.refresh_from_db()
        _apply(event, changes)
        event.save(update_fields=changes)


def _apply(event: TypedEvent | RoutineEvent, values: Mapping[str, object]) -> None:
    for name, value in values.items():
        setattr(event, name, value)
    event.type, event.formality = event.type or "", event.formality or ""
    if isinstance(event, RoutineEvent):
        event.weekdays = sorted(event.weekdays)
    # An end before the start is fine: it falls after midnight.
    if event.end is not None and event.time is None:
        raise ValidationError({"time": _("Give a start time too, or leave out the end.")})


UNROLLED_BEHIND = timedelta(days=90)
UNROLLED_AHEAD = timedelta(days=180)
_MOVED_ON_EVERY = timedelta(days=30)


def store_feed(*, calendar: Calendar, feed: Feed) -> None:
    """The slow reading comes before the lock, and not at all for a feed that has not changed."""
    since, until = _choose_span()
    is_changed = calendar.digest != feed.digest
    contents = feeds.read_contents(feed, since=since, until=until) if is_changed else None
    now = timezone.now()
    changes: dict[str, object] = {"read_at": now, "tried_at": now, "error": ""}
    if contents:
        changes |= {
            "digest": feed.digest,
            "event_count": contents.event_count,
            "warnings": contents.warnings,
            "repeating": contents.repeating,
            "unrolled_from": since,
            "unrolled_until": until,
        }
    with calendar.closet.lock():
        _save(calendar, **changes)
        if contents:
            _replace_entries(calendar, contents.singles, is_repeat=False)
            _replace_entries(calendar, contents.repeats, is_repeat=True)


def unroll_ahead() -> None:
    """Move each calendar's span of stored repeats along with today."""
    since, until = _choose_span()
    behind = Calendar.objects.filter(removed_at=None, unrolled_until__lt=until - _MOVED_ON_EVERY)
    for key in list(behind.values_list("pk", flat=True)):
        calendar = Calendar.objects.select_related("closet").get(pk=key)
        repeats = feeds.work_out_repeats(calendar.repeating, since=since, until=until)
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
    rows = (CalendarEntry(calendar=calendar, is_repeat=is_repeat, **vars(o)) for o in occurrences)
    CalendarEntry.objects.bulk_create(rows, batch_size=1000)


MAX_CALENDARS = 20
FETCH_SECONDS = 15
REFRESH_EVERY = timedelta(hours=1)

# Outlook has been known to send an error page to any client that does not look like a browser.
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (Linux) Chrome/139 Wearly",
    "Accept": "text/calendar, */*;q=0.5",
}


def add_file(*, closet: Closet, file: "File[bytes]", name: str = "") -> tuple[Calendar, bool]:
    """Return the calendar, and whether it is new: the same file twice is one calendar."""
    try:
        feed = _open_file(file)
        if known := list_kept(Calendar, closet).filter(url="", digest=feed.digest).first():
            return known, False
        name = name or feed.name or PurePath(file.name or "").stem
        return _add(closet=closet, feed=feed, name=name, url=""), True
    except CalendarError as error:
        raise ValidationError({"file": str(error)}) from error


def subscribe(*, closet: Closet, url: str, name: str = "") -> tuple[Calendar, bool]:
    """Return the calendar, and whether it is new: a link that is known is only refreshed."""
    url = _complete_link(url)
    try:
        feed = _download(url)
        if known := list_kept(Calendar, closet).filter(url=url).first():
            store_feed(calendar=known, feed=feed)
            return known, False
        name = name or feed.name or httpx.URL(url).host
        return _add(closet=closet, feed=feed, name=name, url=url), True
    except (CalendarError, FetchError) as error:
        raise ValidationError({"url": str(error)}) from error


def update_calendar(
    *, calendar: Calendar, name: str = "", file: "File[bytes] | None" = None, url: str = ""
) -> None:
    """Rename a calendar, or give it a newer file or another link in place of its source."""
    try:
        if file is not None or url:
            url = _complete_link(url) if file is None else ""
            store_feed(calendar=calendar, feed=_download(url) if file is None else _open_file(file))
            calendar.url = url
    except (CalendarError, FetchError) as error:
        raise ValidationError({"url" if file is None else "file": str(error)}) from error
    _save(calendar, name=name or calendar.name, url=calendar.url)


def refresh_calendar(*, calendar: Calendar) -> None:
    """A failure is kept in `calendar.error`, beside the events from the last success."""
    if not calendar.url:
        raise ValidationError(_("This calendar came from a file. Send a newer file to update it."))
    try:
        store_feed(calendar=calendar, feed=_download(calendar.url))
    except (CalendarError, FetchError) as error:
        _save(calendar, tried_at=timezone.now(), error=str(error))


def queue_due() -> None:
    links = Calendar.objects.filter(removed_at=None).exclude(url="")
    due = links.filter(tried_at__lt=timezone.now() - REFRESH_EVERY)
    due.exclude(status__in=Calendar.UNDER_WAY).update(status=JobStatus.WAITING, attempts=0)
    Calendar.sweep()


def refresh_next_due() -> bool:
    """Take the longest overdue link of a closet with none under way. Return whether to go on."""
    free = Calendar.list_claimable().exclude(closet__in=CALENDAR_WAITS.list_accounts())
    if (due := free.first()) is None:
        return False
    try:
        with CALENDAR_WAITS.enter(due.closet_id):
            if calendar := Calendar.claim(pk=due.pk):
                _refresh_claimed(calendar)
    except CrowdedError as error:
        return error.is_own
    return True


def _refresh_claimed(calendar: Calendar) -> None:
    if calendar.is_out_of_attempts:
        calendar.release(JobStatus.FAILED, tried_at=timezone.now())
        return
    # It may have been removed, or given a file, while it waited.
    if calendar.url and not calendar.removed_at:
        refresh_calendar(calendar=calendar)
    calendar.release(JobStatus.FAILED if calendar.error else JobStatus.DONE)


def _add(*, closet: Closet, feed: Feed, name: str, url: str) -> Calendar:
    if list_kept(Calendar, closet).count() >= MAX_CALENDARS:
        raise CalendarError(_("You have %s calendars already. Remove one first.") % MAX_CALENDARS)
    calendar = Calendar(closet=closet, name=name[:MAX_NAME_LENGTH] or _("Calendar"), url=url)
    store_feed(calendar=calendar, feed=feed)
    return calendar


def _download(url: str) -> Feed:
    if isinstance(url, Unreadable):
        raise CalendarError(
            _("Its link cannot be read, because this site’s secret has changed. Paste it again.")
        )
    found = fetch(url, max_bytes=feeds.MAX_BYTES, seconds=FETCH_SECONDS, headers=_HEADERS)
    return feeds.open_feed(found.body)


def _open_file(file: "File[bytes]") -> Feed:
    return feeds.open_feed(file.read(feeds.MAX_BYTES + 1))


def _complete_link(text: str) -> str:
    """Apple's links start with webcal://, and a copied one may come bare or in brackets."""
    link = re.sub(r"(?i)^webcals?://", "https://", text.strip().strip("<>\"'"))
    return f"https://{link}" if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", link) else link


UNDO_LIFE = timedelta(hours=1)


def remove(*, row: Calendar | TypedEvent | RoutineEvent) -> None:
    _save(row, removed_at=timezone.now())


def restore(*, row: Calendar | TypedEvent | RoutineEvent) -> None:
    _save(row, removed_at=None)


def forget_removed() -> None:
    cutoff = timezone.now() - UNDO_LIFE
    for table in (Calendar, TypedEvent, RoutineEvent):
        expired = table.objects.filter(removed_at__lt=cutoff)
        for row in expired.select_related("closet"):
            with row.closet.lock():
                if expired.filter(pk=row.pk).exists():
                    row.delete()


def _save(row: Calendar | TypedEvent | RoutineEvent, **changes: object) -> None:
    """Only these fields, so that a removal or a new name in the meantime stands."""
    for name, value in changes.items():
        setattr(row, name, value)
    with row.closet.lock():
        row.save(update_fields=changes if row.pk else None)
