from datetime import date

import pytest

from styling.agenda import feeds
from styling.agenda.feeds import CalendarError, open_feed, read_contents
from tests.feeds import write_event, write_feed

LUNCH = write_event("Café lunch", "DTSTART:20240701T120000Z")
FEED = write_feed(LUNCH)


def read(content):
    return read_contents(open_feed(content), since=date(2024, 7, 1), until=date(2024, 7, 7))


def read_utc_time(tzid, *definition):
    event = write_event("Call", f"DTSTART;TZID={tzid}:20240701T120000")
    return f"{read(write_feed(event, *definition)).singles[0].start:%H:%M}"


def define_zone(offset, *lines):
    start = ("BEGIN:VTIMEZONE", "TZID:Customized Time Zone", "BEGIN:STANDARD")
    rule = ("DTSTART:16010101T000000", f"TZOFFSETFROM:{offset}", f"TZOFFSETTO:{offset}", *lines)
    return (*start, *rule, "END:STANDARD", "END:VTIMEZONE")


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbf\r\n" + FEED,
        FEED.replace(b"\r\n", b"\n"),
        FEED.replace(b"\r\n", b"\r"),
        FEED.replace(b"\r\n", b" \r\n\r\n"),
        FEED.replace(b"\xc3", b"\xc3\r\n "),
        FEED.replace(b"SUMMARY", b"summary").replace(b"END:VEVENT", b"end:vevent"),
        FEED.replace(b"END:VEVENT", b"BEGIN:VALARM\r\nSUMMARY:Ring\r\nEND:VALARM\r\nEND:VEVENT"),
        FEED.replace(b"END:VEVENT", b"RRULE:\r\nDTEND:\r\nEND:VEVENT"),
        FEED.replace(b"202407", b"2024 \r\n 07"),
        FEED.decode().encode("utf-16"),
        FEED.decode().encode("cp1252"),
        write_feed() + FEED,
    ],
    ids=range(12),
)
def test_a_feed_reads_the_same_however_it_was_saved(content):
    contents = read(content)
    (lunch,) = contents.singles
    assert (lunch.title, lunch.start.hour, contents.warnings) == ("Café lunch", 12, [])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"\n<!DOCTYPE html><title>Sign in</title>", "web page"),
        (b"PK\x03\x04", "ZIP"),
        (b"Subject,Start Date", "not a calendar"),
        (FEED[:-20], "cut short"),
        (write_feed(write_event("Lunch", "DTSTART:soon")), "No event could be used.*“Lunch”"),
    ],
)
def test_what_is_not_a_calendar_is_named(content, words):
    with pytest.raises(CalendarError, match=words):
        read(content)


@pytest.mark.parametrize(
    ("tzid", "utc"),
    [
        ("Europe/Berlin", "10:00"),
        ("/mozilla.org/20050126_1/Europe/Berlin", "10:00"),
        ("W. Europe Standard Time", "10:00"),
        ('"(UTC+01:00) Amsterdam, Berlin, Bern"', "10:00"),
        ('"(UTC-05:00) Eastern Time (US & Canada)"', "16:00"),
        ("(UTC-05:00) Eastern Time (US & Canada)", "16:00"),
        ('"(UTC+05:30) Chennai, Kolkata, Mumbai"', "06:30"),
        ("GMT+0300", "09:00"),
    ],
)
def test_zones_are_known_by_every_usual_name(tzid, utc):
    assert read_utc_time(tzid) == utc


def test_one_feeds_own_zone_does_not_shift_anothers():
    assert read_utc_time("Customized Time Zone", *define_zone("-0400")) == "16:00"
    assert read_utc_time("Customized Time Zone", *define_zone("+0200")) == "10:00"


def test_an_offset_written_without_its_hours_is_mended():
    assert read_utc_time("Customized Time Zone", *define_zone("+5328")) == "11:07"


@pytest.mark.parametrize(
    "definition", [(), define_zone("soon"), define_zone("+0100", "RRULE:FREQ=SECONDLY")]
)
def test_an_unusable_zone_is_taken_as_local_with_a_warning(definition):
    event = write_event("Call", "DTSTART;TZID=Customized Time Zone:20240701T120000")
    contents = read(write_feed(*definition, event))
    assert contents.singles[0].clock == "floating"
    assert "“Customized Time Zone”" in contents.warnings[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("RRULE:FREQ=SECONDLY", "many times a day"),
        ("RRULE:FREQ=DAILY;BYHOUR=1,2,3;BYMINUTE=0,30", "many times a day"),
        ("RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "cannot be read"),
        ("RRULE:FREQ=DAILY;INTERVAL=0", "cannot be read"),
        ("RRULE:FREQ=DAILY\nDTEND:00010101T000000Z", "cannot be read"),
        ("RRULE:FREQ=DAILY\n" * 5, "many times a day"),
        ("RRULE:FREQ=SOMETIMES", "cannot be read"),
        ("DTEND:20241345T000000Z", "cannot be read"),
    ],
)
def test_a_runaway_or_broken_event_costs_only_itself(line, words):
    contents = read(write_feed(write_event("Ping", "DTSTART:20240101T000000Z", line), LUNCH))
    assert (len(contents.singles), contents.repeats, contents.repeating) == (1, [], "")
    (warning,) = contents.warnings
    assert words in warning
    assert "“Ping”" in warning


def test_a_change_to_this_and_future_instances_moves_them_all():
    series = write_event("Walk", "DTSTART:20240101T070000Z", "RRULE:FREQ=WEEKLY")
    later = ("RECURRENCE-ID;RANGE=THISANDFUTURE:20240205T070000Z", "DTSTART:20240205T090000Z")
    repeats = read(write_feed(series, write_event("Walk", *later))).repeats
    assert {each.start.hour for each in repeats} == {9}


def test_a_birthday_with_no_known_year_repeats():
    birthday = write_event("Ada", "DTSTART;VALUE=DATE:16040703", "RRULE:FREQ=YEARLY")
    assert [each.start.date() for each in read(write_feed(birthday)).repeats] == [date(2024, 7, 3)]


@pytest.mark.parametrize(
    ("module", "limit", "words"),
    [
        (feeds, "MAX_BYTES", "MB at most"),
        (feeds, "MAX_EVENTS", "more than 1 events"),
        (feeds, "MAX_REPEATS", "repeats too much"),
    ],
)
def test_a_huge_feed_meets_a_limit(monkeypatch, module, limit, words):
    monkeypatch.setattr(module, limit, 1)
    daily = write_event("Walk", "DTSTART:20240101T070000Z", "RRULE:FREQ=DAILY")
    with pytest.raises(CalendarError, match=words):
        read(write_feed(daily, LUNCH))


def test_private_details_are_neither_kept_nor_seen_as_a_change():
    lines = ("DTSTART:20240101T070000Z", "RRULE:FREQ=DAILY")
    plain = write_feed(write_event("Walk", *lines))
    full = write_feed(
        write_event("Walk", *lines, "DESCRIPTION:PIN 1234", "DTSTAMP:20250101T000000Z")
    )
    assert open_feed(full).digest == open_feed(plain).digest
    assert "1234" not in read(full).repeating
