"""Reads a feed one event at a time, so that a bad event costs only itself."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from styling.calendars.reading import limits
from styling.calendars.reading.limits import CalendarError
from styling.calendars.reading.occurrences import Occurrence, read_occurrence
from styling.calendars.reading.outline import Lines, get_name, get_value, outline_feed
from styling.calendars.reading.rules import TooFrequentError, prepare_repeats
from styling.calendars.reading.zones import Zones, find_zone

# What the libraries raise for a value that they cannot make sense of.
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, OverflowError, IndexError)
_REPEATING = frozenset({"RRULE", "RDATE", "EXDATE", "RECURRENCE-ID"})
_TITLES_QUOTED = 3
# The days of a span are someone's own, which can be this far from an event's.
_ZONE_MARGIN = timedelta(days=2)


@dataclass(frozen=True, kw_only=True)
class Feed:
    """`series` groups the events that share a UID: a rule and the instances that depart from it."""

    name: str
    home: str | None
    zones: Zones
    series: list[list[Lines]]

    @property
    def home_zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.home) if self.home else None

    @property
    def digest(self) -> str:
        """Unmoved by the order of events, and by the stamps that change on every download."""
        return hashlib.sha256(repr((self.home, sorted(self.series))).encode()).hexdigest()


@dataclass(kw_only=True)
class Contents:
    """`repeating` is itself a feed, from which the repeats in any other span can be worked out."""

    singles: list[Occurrence] = field(default_factory=list)
    repeats: list[Occurrence] = field(default_factory=list)
    repeating: str = ""
    event_count: int = 0
    warnings: list[str] = field(default_factory=list)


def open_feed(content: bytes) -> Feed:
    """The quick half of reading: enough to tell whether anything has changed."""
    outline = outline_feed(content)
    zones = Zones(outline.zones)
    by_uid: dict[str, list[Lines]] = defaultdict(list)
    for event in outline.events:
        lines = [zones.rename(line) for line in event if get_name(line) != "UID"]
        uid = get_value(event, "UID") or hashlib.sha256(repr(lines).encode()).hexdigest()
        by_uid[uid].append([f"UID:{uid}", *lines])
    return Feed(
        name=get_value(outline.header, "X-WR-CALNAME").replace("\\", ""),
        home=find_zone(get_value(outline.header, "X-WR-TIMEZONE")),
        zones=zones,
        series=list(by_uid.values()),
    )


def read_contents(feed: Feed, *, since: date, until: date) -> Contents:
    """Every single event whatever its date, and the repeats from `since` to `until`."""
    contents = Contents()
    repeating: list[Lines] = []
    unreadable: list[str] = []
    frequent: list[str] = []
    for events in _pace(feed.series, contents=contents):
        try:
            if any(get_name(line) in _REPEATING for event in events for line in event):
                contents.repeats += _unroll(events, feed=feed, since=since, until=until)
                repeating += events
            else:
                contents.singles += _read_all(map(_parse, _keep_latest(events)), feed=feed)
            contents.event_count += 1
        except TooFrequentError:
            frequent.append(get_value(events[0], "SUMMARY"))
        except _UNREADABLE:
            unreadable.append(get_value(events[0], "SUMMARY"))
    contents.repeating = _write_feed(repeating, feed=feed) if repeating else ""
    contents.warnings = list(_warn(feed=feed, unreadable=unreadable, frequent=frequent))
    if feed.series and not contents.event_count:
        raise CalendarError(" ".join([_("No event could be used."), *contents.warnings]))
    return contents


@lru_cache(maxsize=32)
def work_out_repeats(repeating: str, *, since: date, until: date) -> tuple[Occurrence, ...]:
    """The repeats in another span, from the `repeating` of an earlier reading."""
    if not repeating or since > limits.LATEST_REPEAT:
        return ()
    try:
        contents = read_contents(open_feed(repeating.encode()), since=since, until=until)
    except CalendarError:
        return ()
    return tuple(contents.repeats)


def _pace(series: list[list[Lines]], *, contents: Contents) -> Iterator[list[Lines]]:
    # Processor time, so that a busy machine does not turn a good calendar away.
    ends = time.thread_time() + limits.MAX_READING_SECONDS
    for events in series:
        if len(contents.repeats) > limits.MAX_REPEATS or time.thread_time() > ends:
            raise CalendarError(_("That calendar repeats too much to read. Export less of it."))
        yield events


def _unroll(events: list[Lines], *, feed: Feed, since: date, until: date) -> list[Occurrence]:
    calendar = icalendar.Calendar()
    if feed.home:
        calendar["X-WR-TIMEZONE"] = feed.home
    for event in map(_parse, events):
        prepare_repeats(event, home=feed.home_zone)
        calendar.add_component(event)
    found = recurring_ical_events.of(calendar).between(since - _ZONE_MARGIN, until + _ZONE_MARGIN)
    return _read_all(found, feed=feed)


def _keep_latest(events: list[Lines]) -> list[Lines]:
    """Copies of one event differ in SEQUENCE. Without that, an exporter merely reused a UID."""
    revisions = [get_value(event, "SEQUENCE").rjust(9, "0") for event in events]
    latest = max(revisions)
    return [event for event, each in zip(events, revisions, strict=True) if each == latest]


def _parse(event: Lines) -> icalendar.Component:
    return icalendar.Event.from_ical("\r\n".join(["BEGIN:VEVENT", *event, "END:VEVENT"]))


def _read_all(events: Iterable[icalendar.Component], *, feed: Feed) -> list[Occurrence]:
    return [found for event in events if (found := read_occurrence(event, home=feed.home_zone))]


def _write_feed(events: list[Lines], *, feed: Feed) -> str:
    lines = ["BEGIN:VCALENDAR", f"X-WR-TIMEZONE:{feed.home or ''}", *feed.zones.definitions]
    for event in events:
        lines += ["BEGIN:VEVENT", *event, "END:VEVENT"]
    return "\n".join([*lines, "END:VCALENDAR"])


def _warn(*, feed: Feed, unreadable: list[str], frequent: list[str]) -> Iterator[str]:
    if unreadable:
        yield ngettext(
            "%(count)s event has dates that cannot be read, and was left out: %(titles)s.",
            "%(count)s events have dates that cannot be read, and were left out: %(titles)s.",
            len(unreadable),
        ) % {"count": len(unreadable), "titles": _quote(unreadable)}
    if frequent:
        yield ngettext(
            "%(count)s event repeats many times a day, and was left out: %(titles)s.",
            "%(count)s events repeat many times a day, and were left out: %(titles)s.",
            len(frequent),
        ) % {"count": len(frequent), "titles": _quote(frequent)}
    if unknown := feed.zones.unknown:
        yield _("Times in an unknown zone are taken as local: %s.") % _quote(unknown)


def _quote(titles: list[str]) -> str:
    quoted = [f"“{title[:60] or _('Untitled event')}”" for title in titles[:_TITLES_QUOTED]]
    return ", ".join(quoted + ["…"] * (len(titles) > _TITLES_QUOTED))
