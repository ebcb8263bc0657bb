"""Which of a feed's events the person will be at."""

from datetime import date

import pytest

from styling.agenda.feeds import open_feed, read_contents
from styling.agenda.services.calendars import add_file
from tests.feeds import add_feed, read_day, upload, write_event, write_feed

AT_SEVEN = "DTSTART:20270109T190000Z"
HOST = "ORGANIZER:mailto:host@example.com"
I_DECLINE = "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.com"
MINE = "X-WR-CALNAME:Me@Example.com"


def read(*parts):
    feed = open_feed(write_feed(*parts))
    return read_contents(feed, since=date(2027, 1, 1), until=date(2027, 1, 21))


@pytest.mark.parametrize(
    ("home", "start", "until", "count"),
    [
        ("", ";TZID=Europe/Amsterdam:20270105T130000", "20270119", 3),
        ("", ";TZID=Europe/Amsterdam:20270105T003000", "20270118", 2),
        ("", ";TZID=America/Los_Angeles:20270105T230000", "20270119", 3),
        ("", ";TZID=America/Los_Angeles:20270105T130000", "20270119T130000", 3),
        ("", ";TZID=America/Los_Angeles:20270105T130000", "99991231", 3),
        ("", ";TZID=Asia/Tokyo:20270105T130000", "20270119T120000", 2),
        ("", ";TZID=Asia/Tokyo:20270105T130000", "20270119T040000Z", 3),
        ("", ":20270105T130000", "20270119", 3),
        ("", ":20270105T130000Z", "20270105", 1),
        ("", ";VALUE=DATE:20270105", "20270119", 3),
        ("America/Los_Angeles", ":20270105T200000", "20270119", 3),
        ("America/Los_Angeles", ":20270106T040000Z", "20270119", 3),
    ],
)
def test_a_series_ends_by_its_own_clock_and_takes_in_its_last_day(home, start, until, count):
    yoga = write_event("Yoga", f"DTSTART{start}", f"RRULE:FREQ=WEEKLY;UNTIL={until}")
    assert len(read(f"X-WR-TIMEZONE:{home}", yoga).repeats) == count


@pytest.mark.parametrize(
    ("header", "guest", "is_kept"),
    [
        (MINE, I_DECLINE, False),
        (MINE, 'attendee;EMAIL="me@example.com";partstat="declined":urn:uuid:1', False),
        (MINE, I_DECLINE.replace("DECLINED", "DELEGATED"), False),
        ('X-OWNER;CN="Me":mailto:me@example.com', I_DECLINE, False),
        (MINE, I_DECLINE.replace("DECLINED", "TENTATIVE"), True),
        (MINE, I_DECLINE.replace("me@", "sam@"), True),
        ("X-WR-CALNAME:Family", I_DECLINE, True),
    ],
)
def test_an_event_is_left_out_if_the_calendars_owner_declined_it(header, guest, is_kept):
    gala = write_event("Gala", AT_SEVEN, "STATUS:CONFIRMED", guest, HOST)
    assert len(read(header, gala).singles) == is_kept


@pytest.mark.parametrize(("hosts", "kept"), [("abc", 0), ("aaa", 3), ("ab", 2)])
def test_the_owner_of_any_calendar_is_the_one_person_in_every_meeting(hosts, kept):
    meetings = (
        write_event(f"Call {n}", AT_SEVEN, HOST.replace("host", host), I_DECLINE)
        for n, host in enumerate(hosts)
    )
    assert len(read(*meetings).singles) == kept


def test_one_declined_instance_leaves_the_series_and_no_guest_is_stored():
    series = write_event("Call", AT_SEVEN, "RRULE:FREQ=WEEKLY", HOST)
    once = write_event("Call", AT_SEVEN, "RECURRENCE-ID:20270109T190000Z", HOST, I_DECLINE)
    contents = read(MINE, series, once)
    assert [each.start.day for each in contents.repeats] == [16]
    assert "example.com" not in contents.repeating.lower()


def test_a_title_that_calls_the_event_off_leaves_it_out(closet):
    off = [
        *("Canceled: Gala", "Canceled event: Gala", "[CANCELLED] Gala", "**Postponed** Gala"),
        *("CANCELLED - Gala", "CANCELLED Gala", "Gala (cancelled)", "Gala - CANCELLED!"),
        *("Abgesagt: Gala", "Annulé : Gala", "Geannuleerd: Gala", "Отменено: Gala"),
        *("已取消\uff1aGala", "Declined: Gala"),
    ]
    on = [
        *("Cancel the gym", "Cancelled flights review", "CANCELLED TRAINS REVIEW"),
        *("Gala (not cancelled)", "Gala (cancelled?)", "Cancelled-order meeting"),
    ]
    add_feed(closet, *(write_event(title, "DTSTART;VALUE=DATE:20270109") for title in off + on))
    assert sorted(read_day(closet, "2027-01-09")) == sorted(on)


@pytest.mark.parametrize(
    ("name", "days"), [("until-date", [5, 12, 19]), ("declined", []), ("canceled-prefix", [])]
)
def test_files_as_people_keep_them(closet, shared, name, days):
    add_file(closet=closet, file=upload((shared / f"samples/field/{name}.ics").read_bytes()))
    assert [day for day in range(1, 32) if read_day(closet, date(2027, 1, day))] == days
