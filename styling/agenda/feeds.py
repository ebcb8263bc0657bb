"""Reads an iCalendar feed one event at a time, so that a bad event costs only itself."""

import codecs
import hashlib
import math
import re
from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import MAXYEAR, UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from functools import cache, lru_cache
from time import thread_time
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events
from dateutil.rrule import rrulestr
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from icalendar import Component, Timezone, vRecur
from icalendar.timezone.windows_to_olson import WINDOWS_TO_OLSON

from accounts.zones import list_time_zones
from styling.agenda.models import MAX_NOTES_LENGTH, MAX_TITLE_LENGTH

MAX_BYTES = 20 * 1024 * 1024
MAX_EVENTS = 25_000
MAX_REPEATS = 25_000
MAX_REPEATS_A_DAY = 4
MAX_READING_SECONDS = 20
# A rule is walked from its first day, so both ends of that walk need a bound.
EARLIEST_FREQUENT_REPEAT = date(1900, 1, 1)
LATEST_REPEAT = date(2100, 1, 1)
# The walk is widened by the length of an occurrence, and by how far a series was moved.
LONGEST_REPEAT = timedelta(days=366)


class CalendarError(Exception):
    """Its text is a sentence for the person."""


# Leaves room to shift any time into any zone.
_EARLIEST, _LATEST = datetime(2, 1, 1, tzinfo=UTC), datetime(9998, 1, 1, tzinfo=UTC)


class Clock(StrEnum):
    """A floating or all-day time reads the same everywhere. It is only labelled UTC."""

    ZONED = "zoned"
    FLOATING = "floating"
    ALL_DAY = "all_day"


@dataclass(frozen=True, kw_only=True)
class Occurrence:
    """`key` is the same for every occurrence of an event, and outlasts a refresh."""

    key: str
    title: str
    notes: str = ""
    start: datetime
    end: datetime
    clock: Clock


def _read_occurrence(event: Component, *, home: tzinfo | None) -> Occurrence | None:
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
        title=_read_title(event),
        notes=str(event.get("DESCRIPTION", ""))[:MAX_NOTES_LENGTH],
        start=start,
        end=max(start, _pin(ends, zone=zone)),
        clock=clock,
    )


def _read_title(event: Component) -> str:
    summary = event.get("SUMMARY", "")
    text = summary[0] if isinstance(summary, list) else summary
    return " ".join(str(text).split())[:MAX_TITLE_LENGTH] or _("Untitled event")


def _pin(value: date, *, zone: tzinfo | None) -> datetime:
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    moment = moment.replace(tzinfo=(moment.tzinfo or zone) if zone else UTC)
    return min(max(moment, _EARLIEST), _LATEST).astimezone(UTC)


# Splits a feed into events and time zones, keeping only the lines that dressing needs.
# Guests and locations are dropped here, before anything is parsed or stored, and so is all of a
# description but what it says of dress. An event that the calendar's owner has declined is marked
# as cancelled.

DATED_PROPERTIES = frozenset({"DTSTART", "DTEND", "RECURRENCE-ID", "RDATE", "EXDATE"})
_EVENT_PROPERTIES = DATED_PROPERTIES | {"UID", "SUMMARY", "STATUS", "SEQUENCE", "DURATION", "RRULE"}
_ZONE_PROPERTIES = frozenset(
    {"BEGIN", "END", "TZID", "DTSTART", "TZOFFSETFROM", "TZOFFSETTO", "RRULE", "RDATE"}
)
_HEADER_PROPERTIES = frozenset({"X-WR-CALNAME", "X-WR-TIMEZONE", "X-OWNER"})
_FOLD = re.compile(rb"\n[ \t]")
_NAME = re.compile(r"[A-Za-z-]*")
_VALUE = re.compile(r'(?:[^":]|"[^"]*")*+:(.*)')
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ufeff]")
_ADDRESS = re.compile(r'(?:;EMAIL="?|:mailto:)([^";:]+)', re.IGNORECASE)
_NOT_GOING = re.compile(r';PARTSTAT="?(?:DECLINED|DELEGATED)', re.IGNORECASE)
_MEETINGS_THAT_SHOW_AN_OWNER = 3

Lines = list[str]


@dataclass(frozen=True)
class Outline:
    """Each line is unfolded, and starts with its name in capitals."""

    header: Lines = field(default_factory=list)
    zones: list[Lines] = field(default_factory=list)
    events: list[Lines] = field(default_factory=list)


# An invitation says how to dress near its top, and may run on for pages.
_READ_FOR_DRESS = 2000
_SENTENCE_END = re.compile(r"\\[nN]|<[^>]*>|[.!?](?:\s|$)")
_ABOUT_DRESS = re.compile(
    r"\b(dress|attire|wear|clothes|footwear|(black|white) tie|suits?|tux\w*|jackets?|ties"
    r"|(smart|business|semi)[ -](casual|formal|professional)|ppe|boots|trainers|sneakers|wellies"
    r"|swimwear|jeans|heels)\b",
    re.IGNORECASE,
)


def _keep_dress_code(description: str) -> Lines:
    sentences = _SENTENCE_END.split(description[:_READ_FOR_DRESS])
    kept = (e.strip(" .") for e in sentences if _ABOUT_DRESS.search(e) and "://" not in e)
    text = ". ".join(kept)[:MAX_NOTES_LENGTH].rstrip("\\")
    return [f"DESCRIPTION:{text}"] if text else []


def _outline_feed(content: bytes) -> Outline:
    outline = Outline()
    inside: list[str] = []
    guests: dict[int, dict[str, bool]] = defaultdict(dict)
    for name, line in _list_lines(content):
        if name == "BEGIN":
            inside.append(_open(outline, kind=line[6:].strip().upper(), inside=inside))
        if inside[-1:] == ["VEVENT"] and name in _EVENT_PROPERTIES and get_value([line], name):
            outline.events[-1].append(line)
        elif inside[-1:] == ["VEVENT"] and name == "DESCRIPTION":
            outline.events[-1] += _keep_dress_code(get_value([line], name))
        elif inside[-1:] == ["VEVENT"] and name in {"ATTENDEE", "ORGANIZER"}:
            answers, address = guests[len(outline.events) - 1], _read_address(line)
            answers[address] = answers.get(address) or bool(_NOT_GOING.search(line))
        elif "VTIMEZONE" in inside[:3] and name in _ZONE_PROPERTIES:
            outline.zones[-1].append(line)
        elif inside == ["VCALENDAR"] and name in _HEADER_PROPERTIES:
            outline.header.append(line)
        if name == "END" and inside[-1:] == [line[4:].strip().upper()]:
            inside.pop()
    if inside:
        # Taking half a feed would silently drop the events in the other half.
        raise CalendarError(_("That calendar is cut short or damaged. Export or copy it again."))
    _cancel_declined(outline, guests=guests)
    return outline


def get_name(line: str) -> str:
    found = _NAME.match(line)
    return found[0].upper() if found else ""


def get_value(lines: Lines, name: str) -> str:
    """The value of the first line with that name, or nothing."""
    for line in lines:
        if line.startswith((f"{name}:", f"{name};")) and (found := _VALUE.match(line)):
            return found[1].strip()
    return ""


def _read_address(line: str) -> str:
    found = _ADDRESS.search(line)
    return (found[1] if found else line.rpartition(":")[2]).strip().lower()


def _cancel_declined(outline: Outline, *, guests: dict[int, dict[str, bool]]) -> None:
    """`guests` says who has declined, by the event's place and the guest's address.

    Google names a calendar after its owner, and Outlook has X-OWNER. Failing those, the owner is
    the one person who is in every meeting.
    """
    owners = {address for address in map(_read_address, outline.header) if "@" in address}
    if not owners and len(guests) >= _MEETINGS_THAT_SHOW_AN_OWNER:
        always = set.intersection(*map(set, guests.values()))
        owners = always if len(always) == 1 else set()
    for place, answers in guests.items():
        if any(map(answers.get, owners)):
            kept = (line for line in outline.events[place] if get_name(line) != "STATUS")
            outline.events[place] = [*kept, "STATUS:CANCELLED"]


def _open(outline: Outline, *, kind: str, inside: list[str]) -> str:
    if kind == "VTIMEZONE":
        outline.zones.append([])
    elif kind == "VEVENT":
        if inside[-1:] == ["VEVENT"]:
            # The one before it never ended.
            inside.pop()
        outline.events.append([])
        if len(outline.events) > MAX_EVENTS:
            problem = _("That calendar has more than %s events. Export a shorter span of it.")
            raise CalendarError(problem % f"{MAX_EVENTS:,}")
    return kind


def _list_lines(content: bytes) -> Iterator[tuple[str, str]]:
    if len(content) > MAX_BYTES:
        raise CalendarError(_("A calendar can be %s MB at most.") % (MAX_BYTES >> 20))
    text = _decode(content).strip()
    if not text[:15].upper().startswith("BEGIN:VCALENDAR"):
        raise CalendarError(_name_what_came(text))
    for line in text.split("\n"):
        name = get_name(line)
        rest = line[len(name) :].rstrip()
        if name in DATED_PROPERTIES or name == "RRULE":
            # An editor may leave spaces at a fold, and none belongs in a date or a rule.
            parameters, colon, value = rest.rpartition(":")
            rest = parameters + colon + "".join(value.split())
        yield name, name + rest


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", "replace").encode()
    # Unfolded first, because a fold may fall in the middle of a character.
    content = _FOLD.sub(b"", content.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
    return _CONTROLS.sub("", "\n".join(map(_decode_line, content.split(b"\n"))))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def _name_what_came(text: str) -> str:
    if not text:
        return _("That calendar is an empty file. Export or copy it again.")
    if text.startswith("<"):
        return _("That is a web page, not a calendar. Look for the iCal or ICS link.")
    if text.startswith("PK"):
        return _("That is a ZIP archive. Unpack it and add the .ics file inside.")
    return _("That is not a calendar. Wearly reads iCalendar files, which end in .ics.")


_FREQUENCIES = frozenset({"DAILY", "WEEKLY", "MONTHLY", "YEARLY"})
# Dates fall on the same weekdays again after this many years.
_CYCLE_YEARS = 28


class TooFrequentError(Exception):
    """The event repeats more often than anyone changes clothes."""


def _prepare_repeats(event: Component, *, home: tzinfo | None) -> None:
    """Raises `TooFrequentError`, or `ValueError` for an event that cannot be walked."""
    found = event.get("RRULE", [])
    rules = found if isinstance(found, list) else [found]
    if sum(map(_count_times_a_day, rules)) > MAX_REPEATS_A_DAY:
        raise TooFrequentError
    if not all(_is_walkable(rule, start=event.decoded("DTSTART")) for rule in rules):
        raise ValueError("The rule never lands on a day.")
    moves_the_rest = "RECURRENCE-ID" in event and "RANGE" in event["RECURRENCE-ID"].params
    if (rules or moves_the_rest) and _measure_reach(event) > LONGEST_REPEAT:
        raise ValueError("The event is too long to repeat.")
    for rule in (rule for rule in rules if "UNTIL" in rule):
        rule["UNTIL"] = [_pin_end(rule["UNTIL"][0], start=event.decoded("DTSTART"), home=home)]


def _pin_end(until: date, *, start: date, home: tzinfo | None) -> date:
    """An end with no zone is on the event's own clock, and one with no time takes in its day."""
    if not isinstance(start, datetime) or (isinstance(until, datetime) and until.tzinfo):
        return until
    if not isinstance(until, datetime):
        until = datetime.combine(until, time(23, 59, 59))
    # A rule that has no real end may be given the last day of 9999, which cannot be shifted.
    until = min(until, datetime.combine(date(MAXYEAR, 1, 1), time()))
    zone = home if home and start.tzname() in (None, "UTC") else start.tzinfo
    return until.replace(tzinfo=zone).astimezone(UTC) if zone else until


def _count_times_a_day(rule: vRecur) -> float:
    if rule["FREQ"][0] not in _FREQUENCIES:
        return math.inf
    return math.prod(len(rule.get(part, [0])) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))


def _measure_reach(event: Component) -> timedelta:
    names = ("DTSTART", "DTEND", "RECURRENCE-ID")
    days = [event.decoded(name).toordinal() for name in names if name in event]
    length: timedelta = event.decoded("DURATION", timedelta())
    return timedelta(days=max(days) - min(days)) + abs(length)


def _is_walkable(rule: vRecur, *, start: date) -> bool:
    """Whether the rule ever lands on a day, and has a walk of sensible length.

    dateutil looks for "every 30 February" until the year 9999, whatever the rule's own end. So
    the rule is tried from a twin of its first year just short of that, where a search is brief.
    """
    is_birthday = rule["FREQ"] == ["YEARLY"] and "BYDAY" not in rule
    if start.year < EARLIEST_FREQUENT_REPEAT.year and not is_birthday:
        return False
    if rule.get("INTERVAL", [1])[0] < 1:
        return False
    if not any(part.startswith("BY") for part in rule):
        return True
    endless = vRecur({part: rule[part] for part in rule if part not in {"UNTIL", "COUNT"}})
    twin = next(
        year
        for year in range(MAXYEAR - _CYCLE_YEARS, 0, -1)
        if monthrange(year, 2) == monthrange(start.year, 2)
    )
    first = datetime.combine(date(twin, start.month, start.day), datetime.min.time())
    text = endless.to_ical().decode()  # type: ignore[no-untyped-call]
    return next(iter(rrulestr(text, dtstart=first)), None) is not None


# An Outlook label may hold a colon without quotes, so the value starts at the last one.
_TZID = re.compile(r';TZID=(?:"([^"]*)"|([^;]*)(?=;|:[^:]*$))', re.IGNORECASE)
_LABEL = re.compile(r"\(?(?:UTC|GMT)(?:([+-])(\d\d?)(?:[:.]?(\d\d))?)?(?:\)\s*(.*))?")
# iCloud has written 53 minutes and 28 seconds as +5328.
_OFFSET_WITHOUT_HOURS = re.compile(r"^(TZOFFSET(?:FROM|TO):[+-])(2[4-9]|[3-5]\d)\d\d$")
_YEARLY = re.compile(r"RRULE:(?!.*BY(HOUR|MINUTE|SECOND)).*FREQ=YEARLY", re.IGNORECASE)


class Zones:
    """icalendar keeps the first definition of a name for the whole process, and Outlook calls
    many different zones "Customized Time Zone". So a feed's own zone is named after its rules.
    """

    def __init__(self, definitions: list[Lines]) -> None:
        self._given = {get_value(lines, "TZID").replace("\\", ""): lines for lines in definitions}
        self._names: dict[str, str | None] = {}
        self.definitions: Lines = []

    @property
    def unknown(self) -> list[str]:
        return [given for given, name in self._names.items() if name is None]

    def rename(self, line: str) -> str:
        """A time in a zone that cannot be worked out loses it, and so counts as local."""
        found = _TZID.search(line) if get_name(line) in DATED_PROPERTIES else None
        if found is None:
            return line
        given = (found[1] or found[2] or "").strip()
        if given not in self._names:
            self._names[given] = find_zone(given) or self._define(given) or _read_label(given)
        parameter = f";TZID={self._names[given]}" if self._names[given] else ""
        return line[: found.start()] + parameter + line[found.end() :]

    def _define(self, given: str) -> str | None:
        rules = [
            _OFFSET_WITHOUT_HOURS.sub(r"\g<1>00\2", line)
            for line in self._given.get(given, [])[1:]
            if get_name(line) != "TZID"
        ]
        if not rules or not all(_YEARLY.match(line) for line in rules if line.startswith("RRULE")):
            return None
        name = "Own-" + hashlib.sha256("\n".join(rules).encode()).hexdigest()[:24]
        definition = ["BEGIN:VTIMEZONE", f"TZID:{name}", *rules]
        try:
            Timezone.from_ical("\r\n".join(definition))
        except (ValueError, KeyError, TypeError, AttributeError, AssertionError):
            return None
        self.definitions += definition
        return name


def find_zone(given: str) -> str | None:
    """Read an IANA name, with or without a vendor's prefix, or a Windows one."""
    parts = given.lower().split("/")
    endings = ("/".join(parts[start:]) for start in range(max(0, len(parts) - 3), len(parts)))
    return next(filter(None, map(_index_names().get, endings)), None)


def _read_label(given: str) -> str | None:
    """Read what Windows displays: "(UTC+01:00) Amsterdam, Berlin, Bern"."""
    found = _LABEL.fullmatch(given)
    if found is None:
        return None
    sign, hours, minutes, places = found.groups("")
    offset = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * int(f"{sign}1")
    region = places.partition(" (")[0].replace(" Time", " Standard Time")
    cities = (city.strip().lower().replace(" ", "_") for city in re.split("[,:]", places))
    for name in filter(None, [find_zone(region), *map(_index_cities().get, cities)]):
        if offset in _list_offsets(name):
            return name
    # These zones have their signs reversed, and exist for whole hours only.
    return find_zone(f"Etc/GMT{-offset / timedelta(hours=1) + 0:+g}")


def _list_offsets(name: str) -> set[timedelta | None]:
    seasons = (datetime(2025, month, 1, tzinfo=UTC) for month in (1, 7))
    return {moment.astimezone(ZoneInfo(name)).utcoffset() for moment in seasons}


@cache
def _index_names() -> dict[str, str]:
    names = {**WINDOWS_TO_OLSON, **{name: name for name in list_time_zones()}}
    return {given.lower(): name for given, name in names.items() if name in list_time_zones()}


@cache
def _index_cities() -> dict[str, str]:
    return {name.rpartition("/")[2].lower(): name for name in sorted(list_time_zones())}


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
    outline = _outline_feed(content)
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
    if not repeating or since > LATEST_REPEAT:
        return ()
    try:
        contents = read_contents(open_feed(repeating.encode()), since=since, until=until)
    except CalendarError:
        return ()
    return tuple(contents.repeats)


def _pace(series: list[list[Lines]], *, contents: Contents) -> Iterator[list[Lines]]:
    # Processor time, so that a busy machine does not turn a good calendar away.
    ends = thread_time() + MAX_READING_SECONDS
    for events in series:
        if len(contents.repeats) > MAX_REPEATS or thread_time() > ends:
            raise CalendarError(_("That calendar repeats too much to read. Export less of it."))
        yield events


def _unroll(events: list[Lines], *, feed: Feed, since: date, until: date) -> list[Occurrence]:
    calendar = icalendar.Calendar()
    if feed.home:
        calendar["X-WR-TIMEZONE"] = feed.home
    for event in map(_parse, events):
        _prepare_repeats(event, home=feed.home_zone)
        calendar.add_component(event)
    found = recurring_ical_events.of(calendar).between(since - _ZONE_MARGIN, until + _ZONE_MARGIN)
    return _read_all(found, feed=feed)


def _keep_latest(events: list[Lines]) -> list[Lines]:
    """Copies of one event differ in SEQUENCE. Without that, an exporter merely reused a UID."""
    revisions = [get_value(event, "SEQUENCE").rjust(9, "0") for event in events]
    latest = max(revisions)
    return [event for event, each in zip(events, revisions, strict=True) if each == latest]


def _parse(event: Lines) -> Component:
    return icalendar.Event.from_ical("\r\n".join(["BEGIN:VEVENT", *event, "END:VEVENT"]))


def _read_all(events: Iterable[Component], *, feed: Feed) -> list[Occurrence]:
    return [found for event in events if (found := _read_occurrence(event, home=feed.home_zone))]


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
