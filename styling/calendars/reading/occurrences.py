"""One event at one time, in a form that holds in any time zone."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum

from django.utils.translation import gettext as _
from icalendar import Component

from styling.models.calendar import MAX_TITLE_LENGTH

# Leaves room to shift any time into any zone.
_EARLIEST, _LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9998, 1, 1, tzinfo=UTC)


class Clock(StrEnum):
    """A floating or all-day time reads the same everywhere. It is only labelled UTC."""

    ZONED = "zoned"
    FLOATING = "floating"
    ALL_DAY = "all_day"


@dataclass(frozen=True, kw_only=True, slots=True)
class Occurrence:
    """`key` is the same for every occurrence of an event, and outlasts a refresh."""

    key: str
    title: str
    start: datetime
    end: datetime
    clock: Clock


def read_occurrence(event: Component, *, home: tzinfo | None) -> Occurrence | None:
    """None if it is cancelled. `home` is the feed's own zone, for times that name none."""
    if str(event.get("STATUS", "")).upper() == "CANCELLED":
        return None
    begins = event.decoded("DTSTART")
    if not isinstance(begins, datetime):
        clock, zone = Clock.ALL_DAY, None
    else:
        zone = begins.tzinfo or home
        clock = Clock.ZONED if zone else Clock.FLOATING
    ends = event.decoded("DTEND", None) or begins + event.decoded("DURATION", timedelta())
    start = _pin(begins, zone=zone)
    return Occurrence(
        key=hashlib.sha256(str(event.get("UID")).encode()).hexdigest()[:32],
        title=read_title(event),
        start=start,
        end=max(start, _pin(ends, zone=zone)),
        clock=clock,
    )


def read_title(event: Component) -> str:
    summary = event.get("SUMMARY", "")
    text = summary[0] if isinstance(summary, list) else summary
    return " ".join(str(text).split())[:MAX_TITLE_LENGTH] or _("Untitled event")


def _pin(value: date, *, zone: tzinfo | None) -> datetime:
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    moment = moment.replace(tzinfo=(moment.tzinfo or zone) if zone else UTC)
    return min(max(moment, _EARLIEST), _LATEST).astimezone(UTC)
