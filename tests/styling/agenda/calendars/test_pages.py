from datetime import timedelta

import pytest
from django.urls import reverse

from styling.agenda.models import Calendar, RoutineEvent, TypedEvent
from styling.agenda.services.calendars import add_event
from tests.feeds import add_feed, read_day, upload, write_event, write_feed
from tests.people import sign_in

WALK = write_event("Walk", "DTSTART:20240101T070000Z", "RRULE:FREQ=WEEKLY")
IN_A_SHEET = {"HX-Request": "true"}


@pytest.fixture
def rows(closet):
    gala, gym = {"title": "Gala", "date": closet.profile.today}, {"title": "Gym", "weekdays": [0]}
    return {
        "calendar": add_feed(closet, WALK),
        "event": add_event(table=TypedEvent, closet=closet, values=gala)[0],
        "routine": add_event(table=RoutineEvent, closet=closet, values=gym)[0],
    }


def test_an_empty_page_says_what_to_do(pages):
    assert "Add your routine" in pages.get(reverse("calendars")).text


def test_an_uploaded_file_shows_in_the_week(pages):
    page = pages.post(reverse("add_calendar"), {"file": upload(write_feed(WALK))}, follow=True)
    assert "“Diary” is added, with 1 event." in page.text
    assert [event.title for _, events in page.context["days"] for event in events] == ["Walk"]


def test_a_bad_link_stays_in_the_form_beside_the_reason(pages, provider):
    link = provider.answer("/page", "<html>")
    sheet = pages.post(reverse("add_calendar"), {"url": link}, headers=IN_A_SHEET).text
    assert "web page, not a calendar" in sheet
    assert link in sheet
    assert "Paste a link" in pages.post(reverse("add_calendar"), {"url": ""}).text


def test_a_failed_refresh_is_shown_and_the_link_is_not(pages, provider):
    pages.post(reverse("add_calendar"), {"url": provider.answer("/s3cret", write_feed(WALK))})
    provider.answer("/s3cret", status=500)
    uid = Calendar.objects.get().uid
    pages.post(reverse("refresh_calendar", args=[uid]), follow=True)
    page = pages.get(reverse("calendars")).text
    assert "answered with an error" in page
    assert "s3cret" not in page + pages.get(reverse("edit_calendar", args=[uid])).text


def test_a_far_off_event_can_be_found_and_changed(pages, closet):
    sent = {"title": "Wedding", "date": closet.profile.today + timedelta(days=200)}
    added = pages.post(reverse("add_event"), sent, headers=IN_A_SHEET)
    url = reverse("edit_event", args=[TypedEvent.objects.get().uid])
    assert url in pages.get(added.headers["HX-Redirect"]).text
    pages.post(url, sent | {"time": "14:00"})
    assert read_day(closet, sent["date"]) == ["14:00 Wedding"]


def test_a_routine_needs_a_day(pages):
    assert "Choose at least one day" in pages.post(reverse("add_routine"), {"title": "Office"}).text
    sent = {"title": "Office", "weekdays": [4, 3, 2, 1, 0]}
    assert "Weekdays" in pages.post(reverse("add_routine"), sent, follow=True).text


def test_whatever_is_removed_comes_back_on_undo(pages, rows):
    for noun, row in rows.items():
        edit, undo = (reverse(f"{verb}_{noun}", args=[row.uid]) for verb in ("edit", "restore"))
        page = pages.post(reverse(f"remove_{noun}", args=[row.uid]), follow=True).text
        assert (undo in page, pages.get(edit).status_code) == (True, 404)
        pages.post(undo)
        assert pages.get(edit).status_code == 200


def test_a_stranger_can_change_nothing(rows, stranger):
    urls = [reverse("refresh_calendar", args=[rows["calendar"].uid])] + [
        reverse(f"{verb}_{noun}", args=[row.uid])
        for noun, row in rows.items()
        for verb in ("edit", "remove", "restore")
    ]
    other = sign_in(stranger)
    assert {other.post(url).status_code for url in urls} == {404}
