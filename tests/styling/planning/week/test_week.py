from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.profile import update_profile
from tests.clothes import add
from tests.days import FRIDAY, LAST_FRIDAY, MONDAY, SUNDAY, TUESDAY, WEDNESDAY, move_to
from tests.people import connect
from wardrobe.services.starters import load_demo

COLORS = ("white", "blue", "grey", "navy", "cream", "black", "olive", "beige")


@pytest.fixture(autouse=True)
def _monday(monkeypatch):
    move_to(monkeypatch, MONDAY)


def stock(closet, *, shirts=8):
    """Return the shirts' ids."""
    for name in ("navy chinos", "beige chinos", "brown loafers"):
        add(closet, name)
    return [str(add(closet, f"{color} shirt").uid) for color in COLORS[:shirts]]


def send(api, action="", **body):
    return api.post(f"/api/v1/plan/{action and action + '/'}", body, format="json")


def list_outfits(answer):
    return [frozenset(day["outfits"][0]["item_ids"]) for day in answer.data["days"]]


def list_notes(answer):
    return [note for day in answer.data["days"] for note in day["outfits"][0]["notes"]]


def ask_today(api, **query):
    return {item["id"] for item in api.get("/api/v1/today/", query).data["recommendation"]}


def test_reading_a_week_plans_nothing(api, closet):
    stock(closet, shirts=1)
    assert list_outfits(api.get("/api/v1/plan/")) == [frozenset()] * 7


def test_a_week_has_seven_different_outfits_that_today_opens_as_planned(api, closet):
    stock(closet)
    week = send(api)
    assert len(set(list_outfits(week))) == 7
    assert list_notes(week) == []
    assert ask_today(api, date=FRIDAY) == list_outfits(week)[4]


def test_each_engagement_of_a_day_gets_an_outfit_for_its_weather(api, closet):
    load_demo(closet=closet)
    api.post("/api/v1/events/", {"title": "Gym", "date": TUESDAY, "time": "18:00"}, format="json")
    api.post(f"/api/v1/today/weather/?date={WEDNESDAY}", {"pick": "cold"}, format="json")
    days = send(api).data["days"]
    gym, work = days[1]["outfits"]
    assert (gym["occasion"], work["occasion"]) == ("gym", "work")
    assert ask_today(api, date=TUESDAY, event=gym["event_id"]) == set(gym["item_ids"])
    assert "outerwear" in {
        api.get(f"/api/v1/items/{id}/").data["type"] for id in days[2]["outfits"][0]["item_ids"]
    }


def test_a_small_closet_repeats_with_a_note_and_leaves_no_day_blank(api, closet):
    stock(closet, shirts=1)
    api.patch("/api/v1/profile/", {"tracks_laundry": True}, format="json")
    week = send(api)
    assert all(len(outfit) == 3 for outfit in list_outfits(week))
    assert {"Repeats Monday’s outfit.", "Wash first: white shirt."} <= set(list_notes(week))


def test_no_shirt_is_planned_twice_before_wash_day_even_around_a_locked_day(api, closet):
    shirts = stock(closet, shirts=6)
    api.patch("/api/v1/profile/", {"tracks_laundry": True}, format="json")
    send(api, "choose", date=FRIDAY, item_ids=list(ask_today(api)))
    until_saturday = Counter(id for outfit in list_outfits(send(api))[:6] for id in outfit)
    assert [until_saturday[id] for id in shirts] == [1] * 6


def test_what_is_in_the_basket_is_planned_from_wash_day_on(api, closet):
    (shirt,) = stock(closet, shirts=1)
    api.patch("/api/v1/profile/", {"tracks_laundry": True}, format="json")
    api.post("/api/v1/laundry/put-in/", {"item_ids": [shirt]}, format="json")
    week = send(api)
    assert [shirt in outfit for outfit in list_outfits(week)] == [False] * 6 + [True]
    assert "Missing: a top." in list_notes(week)
    assert shirt in ask_today(api, date=SUNDAY)


def test_planning_again_leaves_locked_and_worn_days(api, closet):
    stock(closet)
    before = list_outfits(send(api))
    send(api, "wear", date=MONDAY)
    send(api, "lock", date=WEDNESDAY, is_locked=True)
    assert list_outfits(send(api)) == before
    after = list_outfits(send(api, again=True))
    assert [day for day in range(7) if before[day] == after[day]] == [0, 2]
    assert len(set(after)) == 7
    assert "Wednesday is locked" in send(api, "another", date=WEDNESDAY).data["date"][0]


def test_another_outfit_keeps_moving_on_and_repeats_no_other_day(api, closet):
    stock(closet)
    week = list_outfits(send(api))
    offered = [list_outfits(send(api, "another", date=TUESDAY))[1] for _ in range(3)]
    assert len(set(offered) - {week[0], *week[2:]}) == 3
    assert offered[0] != week[1]


def test_two_days_exchange_their_outfits(api, closet):
    stock(closet, shirts=2)
    before = list_outfits(send(api))
    after = list_outfits(send(api, "exchange", date=TUESDAY, with_date=FRIDAY))
    assert (after[1], after[4]) == (before[4], before[1])


def test_a_rejection_on_today_shows_in_the_week(api, closet):
    shirts = stock(closet, shirts=2)
    (shirt,) = list_outfits(send(api))[1] & set(shirts)
    api.post(f"/api/v1/today/reject/?date={TUESDAY}", {"item_id": shirt}, format="json")
    tuesday = list_outfits(api.get("/api/v1/plan/"))[1]
    assert shirt not in tuesday
    assert tuesday == ask_today(api, date=TUESDAY)


def test_a_worn_outfit_stays_on_today_though_its_shirt_is_in_the_basket(api, closet):
    stock(closet, shirts=2)
    api.patch("/api/v1/profile/", {"tracks_laundry": True}, format="json")
    monday = list_outfits(send(api))[0]
    assert send(api, "wear", date=MONDAY).data["days"][0]["outfits"][0]["wear_id"]
    assert api.get("/api/v1/laundry/").data["basket"][0]["item_id"] in monday
    assert ask_today(api) == monday


def test_a_worn_outfit_stays_worn_when_one_of_its_pieces_is_deleted(api, closet):
    shirts = stock(closet, shirts=2)
    monday = list_outfits(send(api, "another", date=MONDAY))[0]
    send(api, "wear", date=MONDAY)
    (shirt,) = monday & set(shirts)
    api.delete(f"/api/v1/items/{shirt}/")
    assert api.get("/api/v1/plan/").data["days"][0]["outfits"][0]["wear_id"]
    assert ask_today(api) == monday - {shirt}


def test_the_one_right_dress_is_washed_first_rather_than_the_code_broken(api, closet):
    update_profile(closet=closet, changes={"tracks_laundry": True, "wash_day": 6})
    for name in ("white shirt", "beige chinos", "black flats"):
        add(closet, name)
    dress = str(add(closet, "black dress", wears_between_washes=1, tags=["formal"]).uid)
    for on in (TUESDAY, FRIDAY):
        api.post("/api/v1/events/", {"title": "Funeral", "date": on}, format="json")
    friday = send(api).data["days"][4]["outfits"][0]
    assert dress in friday["item_ids"]
    assert "Wash first: black dress." in friday["notes"]


def test_bad_input_is_refused_by_its_fields_name(api, closet, stranger):
    shirts = stock(closet, shirts=2)
    lent = add(closet, "pink shirt", availability="loaned_out").uid
    refusals = [
        ("start", api.get("/api/v1/plan/?start=9999-12-31")),
        ("days", send(api, days=3)),
        ("date", send(api, "another", date=LAST_FRIDAY)),
        ("key", send(api, "another", date=TUESDAY, key="ball")),
        ("date", send(api, "wear", date=TUESDAY)),
        ("date", send(api, "lock", date=TUESDAY, is_locked=True)),
        ("with_date", send(api, "exchange", date=TUESDAY, with_date=TUESDAY)),
        ("item_ids", send(api, "choose", date=TUESDAY, item_ids=[lent])),
        ("item_ids", send(connect(stranger), "choose", date=TUESDAY, item_ids=shirts[:1])),
    ]
    assert [(each.status_code, *each.data) for _, each in refusals] == [
        (400, field) for field, _ in refusals
    ]


def test_the_page_plans_a_week_and_undoes_it(pages, api, closet):
    shirts = stock(closet, shirts=4)
    page = pages.post("/plan/fill/", follow=True)
    assert sum(f'data-item-id="{id}"' in page.text for id in shirts) > 1
    (toast,) = page.context["messages"]
    assert "Plan my week" in pages.post(toast.extra_tags, follow=True).text


def test_a_future_day_is_locked_from_today_as_it_was_shown(pages, api, closet):
    stock(closet, shirts=2)
    shown = ask_today(api, date=FRIDAY)
    pages.post(f"/plan/{FRIDAY}/lock/", {"item": shown, "occasion": "work"})
    assert "Unlock this day" in pages.get(f"/?date={FRIDAY}").text
    assert f'href="/plan/?start={MONDAY}#day-{FRIDAY}"' in pages.get(f"/?date={FRIDAY}").text
    assert list_outfits(send(api, again=True))[4] == shown


def test_a_full_week_takes_as_many_queries_as_one_day(pages, api, closet):
    def count_queries():
        pages.get("/plan/")
        with CaptureQueriesContext(connection) as queries:
            pages.get("/plan/")
        return len(queries)

    stock(closet, shirts=2)
    api.patch("/api/v1/profile/", {"tracks_laundry": True}, format="json")
    send(api, "another", date=MONDAY)
    one_day = count_queries()
    load_demo(closet=closet)
    send(api)
    assert count_queries() == one_day


def test_a_planned_outfit_says_when_the_weather_has_turned_against_it(api, closet):
    ids = [add(closet, name).uid for name in ("red shirt", "blue jeans", "grey parka", "tan boots")]
    api.post("/api/v1/plan/choose/", {"date": TUESDAY, "item_ids": ids}, format="json")
    said = []
    for pick in ("cold", "hot"):
        api.post(f"/api/v1/today/weather/?date={TUESDAY}", {"pick": pick}, format="json")
        said.append([note for note in list_notes(api.get("/api/v1/plan/")) if "weather" in note])
    assert said[0] == []
    assert "grey parka" in said[1][0]
