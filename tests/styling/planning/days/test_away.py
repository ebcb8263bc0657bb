"""A trip's days are days like any other, spent somewhere else with less to wear."""

from datetime import time, timedelta

import pytest
from django.utils import timezone

from styling.agenda.trips import Trip
from styling.planning.models import Packing
from styling.planning.services.packing import pack_in_background
from styling.today.queries.days import load_day
from tests.days import FRIDAY, MONDAY, THURSDAY, TUESDAY, WEDNESDAY, move_to
from tests.feeds import upload, write_event, write_feed
from tests.styling.outfits import undo
from tests.styling.planning.days.person import SINGAPORE
from wardrobe.models import Item


@pytest.fixture
def trip(me):
    """Its path. It runs from Tuesday to Friday, over a week that was planned for home."""
    me.forecast(3)
    me.send("plan/")
    return "trips/{id}/".format(**me.send("trips/", place=SINGAPORE, start=TUESDAY, end=FRIDAY))


def list_bag(me, trip):
    entries = me.read(f"{trip}entries/")["results"]
    return {each["item_id"] for each in entries if not each["is_left_out"]}


def list_planned(me, trip):
    return [each["item_ids"] for each in me.read(f"{trip}plan/")["outfits"]]


def test_today_and_the_week_have_the_trip_s_weather_and_only_its_bag(me, trip, monkeypatch):
    planned, bag = list_planned(me, trip), list_bag(me, trip)
    me.send("routine/", title="Standup", time="09:00", weekdays=["wednesday"])
    move_to(monkeypatch, WEDNESDAY)
    me.forecast(31, place=SINGAPORE)
    today = me.today()
    assert today["item_ids"] == me.outfit(WEDNESDAY)["item_ids"] == planned[1]
    assert today["weather"]["feels_like_f"] == me.day(WEDNESDAY)["feels_like_f"] > 85
    assert set(me.today(occasion="dinner")["item_ids"]) <= bag
    assert {each["id"] for each in me.send("suggestions/")["recommendation"]} <= bag


def test_the_plan_for_home_comes_back_when_the_trip_is_deleted(me, trip):
    me.send(trip, "delete")
    home = me.outfit(WEDNESDAY)
    assert (home["title"], home["state"], home["notes"]) == ("Work", "planned", [])
    assert me.find(home["item_ids"], "outerwear")


def test_a_day_of_a_trip_is_swapped_locked_and_worn_and_then_left_alone(me, trip, monkeypatch):
    top = list_planned(me, trip)[2][0]
    me.send(f"today/swap/?date={THURSDAY}", item_id=top)
    me.send("plan/lock/", date=FRIDAY, is_locked=True)
    move_to(monkeypatch, WEDNESDAY)
    me.send("today/wear/")
    before = list_planned(me, trip)
    me.forecast(2, place=SINGAPORE)
    me.send(f"{trip}plan/")
    assert top not in before[2]
    assert list_planned(me, trip) == before
    states = [each["state"] for each in me.read(f"{trip}plan/")["outfits"]]
    assert states == ["planned", "worn", "chosen", "locked"]


def test_an_outfit_that_was_locked_for_home_is_packed(me):
    me.send("plan/")
    me.send("plan/lock/", date=WEDNESDAY, is_locked=True)
    locked = me.outfit(WEDNESDAY)["item_ids"]
    trip = "trips/{id}/".format(**me.send("trips/", place=SINGAPORE, start=TUESDAY, end=FRIDAY))
    assert me.outfit(WEDNESDAY)["item_ids"] == locked
    assert set(locked) <= list_bag(me, trip)


def test_a_piece_that_is_chosen_before_leaving_goes_on_the_list(me, trip):
    ids = me.outfit(MONDAY)["item_ids"]
    assert not set(ids) <= list_bag(me, trip)
    me.send("plan/choose/", date=WEDNESDAY, item_ids=ids)
    assert set(ids) <= list_bag(me, trip)


def test_planning_a_trip_again_can_be_undone(me, trip, pages):
    before = list_planned(me, trip), list_bag(me, trip)
    me.forecast(2, place=SINGAPORE)
    page = pages.post(f"/{trip}plan/", follow=True)
    assert list_bag(me, trip) != before[1]
    undo(pages, page)
    me.forecast(31, place=SINGAPORE)
    assert (list_planned(me, trip), list_bag(me, trip)) == before


def test_a_long_trip_is_planned_in_the_background_with_progress(me, pages):
    days = [TUESDAY + timedelta(days=n) for n in range(16)]
    activities = [{"date": on, "occasions": ["casual", "dinner"]} for on in days]
    sent = me.send("trips/", place=SINGAPORE, start=days[0], end=days[-1], activities=activities)
    trip = f"trips/{sent['id']}/"
    assert (me.read(f"{trip}plan/")["progress"], list_planned(me, trip)) == (0, [])
    assert all("<progress" in pages.get(f"/{trip}{path}").text for path in ("", "progress/"))
    pack_in_background(Packing.objects.get().pk)
    assert me.read(f"{trip}plan/")["progress"] is None
    assert [bool(each) for each in list_planned(me, trip)] == [True] * 32
    assert pages.get(f"/{trip}progress/")["HX-Refresh"]


def test_a_trip_is_packed_for_the_calendar_s_events_too(me):
    me.add_event("Wedding", WEDNESDAY, "14:00", "23:00")
    me.add_event("Gym", THURSDAY, "07:00")
    path = "trips/{id}/".format(**me.send("trips/", place=SINGAPORE, start=TUESDAY, end=FRIDAY))
    outfits = {each["title"]: each for on in (WEDNESDAY, THURSDAY) for each in me.outfits(on)}
    for title in ("Wedding", "Gym"):
        assert (outfits[title]["state"], outfits[title]["notes"]) == ("planned", [])
        assert set(outfits[title]["item_ids"]) <= set(list_bag(me, path))
    assert me.read(path + "plan/")["stale_note"] is None


def test_an_event_that_comes_after_the_packing_asks_for_a_new_plan(me, trip, pages):
    before = list_bag(me, trip)
    me.add_event("Black tie gala", WEDNESDAY, "19:00")
    me.add_event("Wedding", THURSDAY, "14:00", "23:00")
    wedding = me.outfit(THURSDAY)
    assert len(wedding["item_ids"]) > 1, "a mend never strips an outfit that is only out of place"
    assert len(set(wedding["notes"])) == len(wedding["notes"])
    assert me.read(trip + "plan/")["stale_note"] == "The list has too little for “Black tie gala”."
    page = pages.post(f"/{trip}plan/", follow=True)
    assert me.read(trip + "plan/")["stale_note"] is None
    assert me.outfit(THURSDAY)["notes"] == []
    undo(pages, page)
    assert list_bag(me, trip) == before


def test_a_new_plan_under_way_uses_only_what_came_along(me, trip, monkeypatch):
    before = list_bag(me, trip)
    Item.objects.update(created_at=timezone.now() - timedelta(days=9))
    move_to(monkeypatch, WEDNESDAY)
    me.forecast(8, place=SINGAPORE)
    me.send(trip + "plan/")
    assert list_bag(me, trip) == before


def test_a_trip_that_is_added_afterwards_leaves_past_days_their_outfits(me, monkeypatch):
    me.forecast(3)
    me.send("plan/")
    had = me.outfit(MONDAY)
    move_to(monkeypatch, WEDNESDAY)
    me.forecast(31, place=SINGAPORE)
    path = "trips/{id}/".format(**me.send("trips/", place=SINGAPORE, start=MONDAY, end=FRIDAY))
    kept = [(each["title"], each["item_ids"]) for each in me.outfits(MONDAY) if each["item_ids"]]
    assert kept == [("Work", had["item_ids"])]
    assert not me.find(list_bag(me, path), "outerwear")


def test_an_imported_event_is_at_its_time_where_the_trip_is(me):
    me.send("trips/", place=SINGAPORE, start=TUESDAY, end=FRIDAY)
    Trip.objects.update(timezone="Asia/Singapore")
    dinner = write_event("Dinner with Wei", "DTSTART;TZID=Asia/Singapore:20260507T193000")
    me.api.post("/api/v1/calendars/", {"file": upload(write_feed(dinner))}, format="multipart")
    evening = load_day(me.closet, THURSDAY).outfits[-1]
    assert (evening.title, evening.starts) == ("Dinner with Wei", time(19, 30))


def test_what_is_in_the_basket_is_washed_before_the_trip_starts(me):
    me.send("trips/", place=SINGAPORE, start=WEDNESDAY, end=FRIDAY)
    (name,) = me.name(ids := me.outfit(FRIDAY)["item_ids"][:1])
    me.send("laundry/put-in/", item_ids=ids)
    (washing,) = me.read("plan/")["washing"]
    assert f"{name.lower()} by wednesday" in washing["text"].lower()
