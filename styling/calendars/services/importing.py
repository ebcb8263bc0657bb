"""Adds and refreshes calendars. One that cannot be read leaves what was there before."""

import re
from datetime import timedelta
from pathlib import PurePath

import httpx
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.calendars.queries import list_calendars
from styling.calendars.reading.feed import Feed, open_feed
from styling.calendars.reading.limits import MAX_BYTES, CalendarError
from styling.calendars.services.storing import store_feed
from styling.models import Calendar
from styling.models.calendar import MAX_NAME_LENGTH
from wearly_lib.encryption import Unreadable
from wearly_lib.limits.waits import CALENDAR_WAITS, CrowdedError
from wearly_lib.outbound import FetchError, fetch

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
        feed = open_feed(file.read(MAX_BYTES + 1))
        if known := list_calendars(closet).filter(url="", digest=feed.digest).first():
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
        if known := list_calendars(closet).filter(url=url).first():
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
            feed = _download(url) if file is None else open_feed(file.read(MAX_BYTES + 1))
            store_feed(calendar=calendar, feed=feed)
            calendar.url = url
    except (CalendarError, FetchError) as error:
        raise ValidationError({"url" if file is None else "file": str(error)}) from error
    calendar.name = name or calendar.name
    with calendar.closet.lock():
        calendar.save(update_fields=["name", "url"])


def refresh_calendar(*, calendar: Calendar) -> None:
    """A failure is kept in `calendar.error`, beside the events from the last success."""
    if not calendar.url:
        raise ValidationError(_("This calendar came from a file. Send a newer file to update it."))
    try:
        store_feed(calendar=calendar, feed=_download(calendar.url))
    except (CalendarError, FetchError) as error:
        calendar.tried_at, calendar.error = timezone.now(), str(error)
        with calendar.closet.lock():
            calendar.save(update_fields=["tried_at", "error"])


def refresh_next_due() -> bool:
    """Take the longest overdue link of a closet that has none under way. Return whether to go on.

    Moving `tried_at` claims it, so a link that kills its worker waits an hour like any other.
    """
    now = timezone.now()
    due = Calendar.objects.filter(removed_at=None, tried_at__lt=now - REFRESH_EVERY).exclude(url="")
    free = due.exclude(closet__in=CALENDAR_WAITS.list_accounts())
    if (calendar := free.order_by("tried_at").first()) is None:
        return False
    try:
        with CALENDAR_WAITS.enter(calendar.closet_id):
            if due.filter(pk=calendar.pk).update(tried_at=now):
                refresh_calendar(calendar=calendar)
    except CrowdedError as error:
        return error.is_own
    return True


def _add(*, closet: Closet, feed: Feed, name: str, url: str) -> Calendar:
    if list_calendars(closet).count() >= MAX_CALENDARS:
        raise CalendarError(_("You have %s calendars already. Remove one first.") % MAX_CALENDARS)
    calendar = Calendar(closet=closet, name=name[:MAX_NAME_LENGTH] or _("Calendar"), url=url)
    store_feed(calendar=calendar, feed=feed)
    return calendar


def _download(url: str) -> Feed:
    if isinstance(url, Unreadable):
        raise CalendarError(
            _("Its link cannot be read, because this site’s secret has changed. Paste it again.")
        )
    return open_feed(fetch(url, max_bytes=MAX_BYTES, seconds=FETCH_SECONDS, headers=_HEADERS).body)


def _complete_link(text: str) -> str:
    """Apple's links start with webcal://, and a copied one may come bare or in brackets."""
    link = re.sub(r"(?i)^webcals?://", "https://", text.strip().strip("<>\"'"))
    return f"https://{link}" if re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", link) else link
