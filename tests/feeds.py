"""Calendars in iCalendar's format."""

from datetime import date

from django.core.files.base import ContentFile

from styling.agenda.queries.calendars import list_events
from styling.agenda.services.calendars import add_file


def write_event(title, *lines, uid=None):
    return "\r\n".join(
        ["BEGIN:VEVENT", f"UID:{uid or title}", f"SUMMARY:{title}", *lines, "END:VEVENT"]
    )


def write_feed(*parts):
    return "\r\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""]).encode()


def upload(content):
    return ContentFile(content, "Diary.ics")


def add_feed(closet, *parts):
    return add_file(closet=closet, file=upload(write_feed(*parts)))[0]


def read_day(closet, day):
    """The day's events as "09:00 Title", or the title alone for one that lasts all day."""
    return [
        event.title if event.all_day else f"{event.time:%H:%M} {event.title}"
        for event in list_events(closet, date.fromisoformat(str(day)))
    ]
