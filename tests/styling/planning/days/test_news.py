"""What a notification says of a day."""

import pytest

from styling.notices.messages import write_morning
from styling.notices.services import watching
from tests.days import MONDAY, TUESDAY, move_to
from tests.pushes import Browser
from tests.servers import serve
from tests.styling.notices.test_sending import run_jobs


@pytest.fixture
def watch(me, pages, closet, settings, monkeypatch):
    """Looks at the forecast at noon, and returns all that a phone has been shown."""
    move_to(monkeypatch, MONDAY)
    monkeypatch.setattr("celery.current_app.send_task", lambda *_, **__: None)
    with serve() as server:
        settings.FETCH_ALLOWED_HOSTS = [server.host]
        phone = Browser(server, public_key=me.read("notifications/")["public_key"])
        pages.post("/notifications/on/", {"endpoint": phone.endpoint, **phone.keys})

        def watch():
            closet.refresh_from_db()
            watching.watch_forecast(closet=closet)
            run_jobs()
            return phone.shown

        yield watch


def test_a_forecast_that_turns_against_a_plan_is_told_once(me, watch):
    me.forecast(24)
    me.send("plan/another/", date=TUESDAY)
    assert watch() == []
    me.forecast(-3)
    (shown,) = watch()
    assert shown["title"] == "Tomorrow’s forecast has changed"
    assert all(note in shown["body"] for note in me.outfit(TUESDAY)["notes"])
    assert watch() == [shown]


def test_going_without_a_coat_by_choice_is_no_news(me, watch):
    ids = me.today(date=TUESDAY)["item_ids"]
    me.forecast(-3)
    me.send("plan/choose/", date=TUESDAY, item_ids=ids)
    assert me.outfit(TUESDAY)["notes"]
    assert watch() == []


def test_the_morning_s_notice_has_each_outfit_as_today_does(me, closet):
    me.add_event("Gym", MONDAY, "18:00")
    closet.refresh_from_db()
    work, gym, *_weather = write_morning(closet, MONDAY).body.splitlines()
    assert (work[:5], gym[:4]) == ("Work:", "Gym:")
    assert all(name in gym for name in me.name(me.today()["item_ids"]))
