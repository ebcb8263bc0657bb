import json
from datetime import date, datetime, time, timedelta

import pytest

from accounts.services.profile import update_profile
from styling.agenda.models import RoutineEvent, TypedEvent
from styling.agenda.queries import calendars
from styling.agenda.queries.calendars import list_events, list_events_between
from styling.agenda.services.calendars import add_event, add_file
from tests.feeds import add_feed, read_day, upload, write_event
from tests.people import open_closet

WEEKLY = ("DTSTART;TZID=Europe/Berlin:20240304T090000", "RRULE:FREQ=WEEKLY")


def move_to(closet, zone):
    update_profile(closet=closet, changes={"timezone": zone})


def test_a_repeat_keeps_its_own_clock_across_a_clock_change(closet):
    add_feed(closet, write_event("Office", *WEEKLY))
    assert read_day(closet, "2024-03-25") == ["08:00 Office"]
    assert read_day(closet, "2024-04-01") == ["07:00 Office"]


def test_a_moved_instance_counts_once_on_its_new_day(closet):
    moved = ("RECURRENCE-ID;TZID=Europe/Berlin:20240311T090000", "DTSTART:20240313T140000Z")
    add_feed(closet, write_event("Office", *moved), write_event("Office", *WEEKLY))
    days = list_events_between(closet, since=date(2024, 3, 10), until=date(2024, 3, 18))
    assert [day.day for day, events in days.items() for _ in events] == [13, 18]


def test_cancelled_and_excluded_events_are_left_out(closet):
    second = ("RECURRENCE-ID:20240311T080000Z", "DTSTART:20240311T080000Z", "STATUS:CANCELLED")
    add_feed(
        closet,
        write_event("Office", *WEEKLY, "EXDATE:20240318T080000Z"),
        write_event("Office", *second),
        write_event("Canceled: Lunch", "DTSTART:20240311T120000Z"),
    )
    assert read_day(closet, "2024-03-11") == read_day(closet, "2024-03-18") == []


def test_only_the_latest_revision_of_an_event_counts(closet):
    add_feed(
        closet,
        write_event("Lunch", "DTSTART:20240311T130000Z", "SEQUENCE:10"),
        write_event("Lunch", "DTSTART:20240311T120000Z", "SEQUENCE:9"),
    )
    assert read_day(closet, "2024-03-11") == ["13:00 Lunch"]


def test_moving_shifts_zoned_times_but_not_floating_or_all_day_ones(closet):
    add_feed(
        closet,
        write_event("Call", "DTSTART:20240312T020000Z"),
        write_event("Run", "DTSTART:20240311T070000"),
        write_event("Holiday", "DTSTART;VALUE=DATE:20240311"),
    )
    move_to(closet, "America/Denver")
    assert read_day(closet, "2024-03-11") == ["Holiday", "07:00 Run", "20:00 Call"]
    move_to(closet, "Pacific/Kiritimati")
    assert read_day(closet, "2024-03-11") == ["Holiday", "07:00 Run"]


def test_a_long_event_fills_its_days_but_a_late_night_does_not(closet):
    add_feed(
        closet,
        write_event("Trip", "DTSTART;VALUE=DATE:20240311", "DTEND;VALUE=DATE:20240313"),
        write_event("Summit", "DTSTART:20240311T090000Z", "DTEND:20240313T170000Z"),
        write_event("Party", "DTSTART:20240311T210000Z", "DURATION:PT5H"),
    )
    assert [event.end for event in list_events(closet, date(2024, 3, 11))] == [None, None, time(2)]
    assert read_day(closet, "2024-03-12") == ["Summit", "Trip"]
    assert read_day(closet, "2024-03-13") == ["Summit"]


def test_sources_merge_and_what_was_typed_wins(closet, stranger):
    day = date(2024, 3, 4)
    add_feed(closet, write_event("Office", *WEEKLY), write_event("gala", "DTSTART:20240304T200000"))
    gala = {"title": "Gala", "date": day, "time": time(20), "type": "formal"}
    add_event(table=TypedEvent, closet=closet, values=gala)
    gym = {"title": "Gym", "weekdays": [0], "time": time(0)}
    add_event(table=RoutineEvent, closet=closet, values=gym)
    assert read_day(closet, day) == ["00:00 Gym", "08:00 Office", "20:00 Gala"]
    assert [event.type for event in list_events(closet, day)] == [None, None, "formal"]
    assert read_day(closet, "2024-03-05") == read_day(stranger, day) == []


def test_days_near_today_take_four_queries_and_read_no_feed(
    closet, django_assert_num_queries, monkeypatch
):
    today = closet.profile.today
    for title in ("Walk", "Swim"):
        add_feed(closet, write_event(title, "DTSTART:20240101T070000Z", "RRULE:FREQ=DAILY"))
    monkeypatch.delattr(calendars, "work_out_repeats")
    with django_assert_num_queries(4):
        days = list_events_between(closet, since=today, until=today + timedelta(days=29))
    assert len({event.id for events in days.values() for event in events}) == 60


def test_an_id_is_the_same_whether_its_repeat_was_stored_or_worked_out(closet):
    today = closet.profile.today
    add_feed(closet, write_event("Walk", "DTSTART:20240101T070000Z", "RRULE:FREQ=DAILY"))
    wide = list_events_between(closet, since=today - timedelta(days=100), until=today)
    assert wide[today] == list_events(closet, today) != []


@pytest.mark.parametrize("day", [date.min, date.max])
def test_the_ends_of_time_are_empty_days(closet, day):
    add_feed(closet, write_event("Office", *WEEKLY))
    assert list_events(closet, day) == []


def test_real_calendars_come_out_as_expected(db, shared):
    folder = shared / "samples/calendars"
    samples = json.loads((folder / "expected.json").read_text())
    del samples["_about"]
    for name, sample in samples.items():
        closet = open_closet(f"{name}@example.com", timezone=sample["tz"])
        calendar, _ = add_file(closet=closet, file=upload((folder / name).read_bytes()))
        assert calendar.warnings == []
        for day, events in sample["computed"].items():
            expected = [_write(event) for event in events if event.get("status") != "CANCELLED"]
            assert sorted(read_day(closet, day)) == sorted(expected), (name, day)


def _write(event):
    title, start = event["summary"].strip(), event["start"]
    return f"{datetime.fromisoformat(start):%H:%M} {title}" if "T" in start else title
