"""Splits a feed into events and time zones, keeping only the lines that dressing needs.

Descriptions, guests and locations are dropped here, before anything is parsed or stored. An event
that the calendar's owner has declined is marked as cancelled.
"""

import codecs
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from styling.calendars.reading.limits import MAX_BYTES, MAX_EVENTS, CalendarError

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


def outline_feed(content: bytes) -> Outline:
    outline = Outline()
    inside: list[str] = []
    guests: dict[int, dict[str, bool]] = defaultdict(dict)
    for name, line in _list_lines(content):
        if name == "BEGIN":
            inside.append(_open(outline, kind=line[6:].strip().upper(), inside=inside))
        if inside[-1:] == ["VEVENT"] and name in _EVENT_PROPERTIES and get_value([line], name):
            outline.events[-1].append(line)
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
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = "\n".join(map(_decode_line, content.split(b"\n")))
    return _CONTROLS.sub("", text)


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
