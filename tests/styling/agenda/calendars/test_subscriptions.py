from datetime import timedelta

import pytest
from celery import current_app
from django.core.exceptions import ValidationError
from django.db.models import F

from accounts.models import Closet
from styling.agenda import tasks
from styling.agenda.models import Calendar, CalendarEntry
from styling.agenda.queries.calendars import list_events
from styling.agenda.services import calendars
from styling.agenda.services.calendars import refresh_calendar, subscribe
from tests.feeds import add_feed, read_day, write_event, write_feed
from tests.leases import end_leases
from wearly_lib.jobs import sweep_jobs
from wearly_lib.outbound import Download

DAY = "2024-07-01"
LUNCH = write_event("Lunch", "DTSTART:20240701T120000Z")
DINNER = write_event("Dinner", "DTSTART:20240701T190000Z")


@pytest.fixture
def calendar(closet, provider):
    return subscribe(closet=closet, url=provider.answer("/secret.ics", write_feed(LUNCH)))[0]


@pytest.fixture
def tend(monkeypatch):
    """A worker takes each message as it is sent."""
    monkeypatch.setattr(current_app, "send_task", lambda name, **_: current_app.tasks[name]())
    return tasks.tend_calendars


def set_back(field, **duration):
    Calendar.objects.update(**{field: F(field) - timedelta(**duration)})


def test_a_refresh_brings_changes_and_keeps_ids(closet, provider, calendar):
    day = calendar.entries.get().start.date()
    (before,) = list_events(closet, day)
    provider.answer("/secret.ics", write_feed(DINNER, LUNCH))
    refresh_calendar(calendar=calendar)
    assert list_events(closet, day)[0].id == before.id
    provider.answer("/secret.ics", write_feed(DINNER))
    refresh_calendar(calendar=calendar)
    assert read_day(closet, DAY) == ["19:00 Dinner"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"body": "<html>Sign in</html>"}, "web page"),
        ({"body": write_feed(DINNER)[:-16]}, "cut short"),
        ({"status": 429}, "too many requests"),
        ({"stalls": True}, "too long"),
    ],
)
def test_a_failed_refresh_keeps_the_events_until_the_next_success(
    closet, provider, calendar, monkeypatch, fault, words
):
    provider.answer("/secret.ics", **fault)
    with monkeypatch.context() as patch:
        patch.setattr(calendars, "FETCH_SECONDS", 0.05 if "stalls" in fault else 10)
        refresh_calendar(calendar=calendar)
    assert words in Calendar.objects.get().error
    assert read_day(closet, DAY) == ["12:00 Lunch"]
    provider.answer("/secret.ics", write_feed(LUNCH))
    refresh_calendar(calendar=calendar)
    assert Calendar.objects.get().error == ""


def test_the_same_link_or_file_twice_is_one_calendar(closet, calendar):
    assert subscribe(closet=closet, url=f" <{calendar.url}> ") == (calendar, False)
    assert add_feed(closet, DINNER) == add_feed(closet, DINNER)


@pytest.mark.parametrize("link", ["webcal://127.0.0.1/a.ics", "127.0.0.1/a.ics"])
def test_a_webcal_or_bare_link_is_fetched_over_https(closet, monkeypatch, link):
    answer = Download(url="", content_type="", body=write_feed())
    monkeypatch.setattr(calendars, "fetch", lambda url, **caps: answer)
    assert subscribe(closet=closet, url=link)[0].url == "https://127.0.0.1/a.ics"


def test_a_closet_has_a_limited_number_of_calendars(closet, calendar, monkeypatch):
    monkeypatch.setattr(calendars, "MAX_CALENDARS", 1)
    with pytest.raises(ValidationError, match="Remove one first"):
        add_feed(closet, DINNER)


def test_the_periodic_job_refreshes_only_what_is_due(closet, provider, calendar, tend):
    provider.answer("/secret.ics", write_feed(DINNER))
    tend()
    assert read_day(closet, DAY) == ["12:00 Lunch"]
    set_back("tried_at", hours=2)
    tend()
    assert read_day(closet, DAY) == ["19:00 Dinner"]


def test_a_killed_worker_s_refresh_is_taken_up_again(closet, provider, calendar, tend):
    provider.answer("/secret.ics", write_feed(DINNER))
    Calendar.objects.update(status="waiting")
    Calendar.claim()
    sweep_jobs()
    assert read_day(closet, DAY) == ["12:00 Lunch"]
    end_leases()
    sweep_jobs()
    assert read_day(closet, DAY) == ["19:00 Dinner"]


def test_a_link_that_keeps_killing_workers_waits_an_hour(provider, calendar, tend):
    set_back("tried_at", hours=2)
    Calendar.objects.update(status="waiting")
    for _ in range(Calendar.MAX_ATTEMPTS):
        Calendar.claim()
        end_leases()
    sweep_jobs()
    tend()
    assert len(provider.received) == 1
    set_back("tried_at", hours=2)
    tend()
    assert len(provider.received) == 2


def test_a_calendar_removed_while_it_waits_is_not_fetched(provider, calendar, tend):
    Calendar.objects.update(status="waiting")
    calendars.remove(row=calendar)
    sweep_jobs()
    assert (len(provider.received), Calendar.list_owed().count()) == (1, 0)


def test_a_removed_calendar_is_not_fetched_and_is_soon_forgotten(provider, calendar, tend):
    calendars.remove(row=calendar)
    set_back("tried_at", hours=2)
    tend()
    assert (Calendar.objects.count(), len(provider.received)) == (1, 1)
    set_back("removed_at", hours=2)
    tend()
    assert (Calendar.objects.count(), CalendarEntry.objects.count()) == (0, 0)


def test_a_calendar_put_back_while_the_sweep_waits_for_the_lock_stays(calendar, monkeypatch):
    calendars.remove(row=calendar)
    set_back("removed_at", hours=2)
    lock = Closet.lock

    def lock_after_an_undo(closet):
        Calendar.objects.update(removed_at=None)
        return lock(closet)

    monkeypatch.setattr(Closet, "lock", lock_after_an_undo)
    calendars.forget_removed()
    assert Calendar.objects.count() == 1


def test_a_refresh_under_way_does_not_undo_a_removal(closet, provider, calendar):
    calendars.remove(row=Calendar.objects.get())
    provider.answer("/secret.ics", write_feed(DINNER))
    refresh_calendar(calendar=calendar)
    assert read_day(closet, DAY) == []


def test_stored_repeats_move_along_with_today(closet, tend):
    calendar = add_feed(closet, write_event("Walk", "DTSTART:20240101T070000Z", "RRULE:FREQ=DAILY"))
    calendar.entries.all().delete()
    set_back("unrolled_until", days=40)
    tend()
    assert read_day(closet, closet.profile.today + timedelta(days=140)) == ["07:00 Walk"]
    assert calendar.entries.exists()
