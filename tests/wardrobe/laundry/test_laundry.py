from datetime import timedelta

import pytest

from tests.clothes import add
from tests.days import LAST_FRIDAY, MONDAY, NEXT_MONDAY, SATURDAY, SUNDAY, TUESDAY, move_to
from tests.people import connect, open_closet
from wardrobe.queries.wears import Cycle, list_unwashed_dates
from wardrobe.tasks import keep_wash_days


@pytest.fixture(autouse=True)
def _monday(monkeypatch):
    move_to(monkeypatch, MONDAY)


@pytest.fixture
def shirt(closet):
    return add(closet, "white shirt")


def configure(api, **settings):
    return api.patch("/api/v1/profile/", {"tracks_laundry": True, **settings}, format="json")


def send(api, route, *items, **more):
    body = {"item_ids": [item.uid for item in items]} if items else {}
    return api.post(f"/api/v1/{route}/", body | more, format="json")


def list_names(api, part):
    return [each["name"] for each in api.get("/api/v1/laundry/").data[part]]


def test_laundry_is_off_until_it_is_switched_on(api, shirt):
    send(api, "wears", shirt)
    assert api.get("/api/v1/laundry/").data == {
        "next_wash_day": None,
        "basket": [],
        "due": [],
        "worn": [],
    }


def test_switching_on_counts_only_the_wears_since_the_last_wash_day(api, closet, shirt):
    send(api, "wears", shirt)
    send(api, "wears", add(closet, "blue shirt"), date=LAST_FRIDAY)
    assert configure(api, wash_day="sun").data["wash_day"] == 6
    assert list_names(api, "due") == ["white shirt"]


def test_a_piece_goes_to_the_basket_after_its_kinds_wears(api, closet, shirt):
    configure(api)
    send(api, "wears", shirt, add(closet, "blue jeans"), add(closet, "white trainers"))
    assert list_names(api, "basket") == ["white shirt"]
    assert list_names(api, "worn") == ["blue jeans"]


def test_an_items_own_number_wins_and_a_date_counts_once(api, closet, monkeypatch):
    configure(api)
    shirt = add(closet, "wool shirt", wears_between_washes=2)
    send(api, "wears", shirt)
    send(api, "wears", shirt, add(closet, "blue jeans"))
    assert list_names(api, "basket") == []
    move_to(monkeypatch, TUESDAY)
    send(api, "wears", shirt)
    assert list_names(api, "basket") == ["wool shirt"]


def test_a_wash_empties_the_basket_and_a_wear_after_it_counts_again(api, shirt, closet):
    configure(api)
    send(api, "wears", shirt)
    washed = send(api, "laundry/wash").data
    assert (washed["basket"], washed["due"]) == ([], [])
    send(api, "wears", shirt, add(closet, "blue jeans"))
    assert list_names(api, "basket") == ["white shirt"]


def test_undoing_a_wear_takes_out_only_what_it_put_in(api, closet, shirt):
    configure(api)
    stained = add(closet, "stained t-shirt")
    send(api, "laundry/put-in", stained)
    wear = send(api, "wears", shirt, stained).data
    api.delete(f"/api/v1/wears/{wear['id']}/")
    assert list_names(api, "basket") == ["stained t-shirt"]


def test_a_piece_stays_in_the_basket_while_another_wear_keeps_it_due(api, closet, shirt):
    configure(api)
    first = send(api, "wears", shirt).data
    send(api, "wears", shirt, add(closet, "blue jeans"))
    api.delete(f"/api/v1/wears/{first['id']}/")
    assert list_names(api, "basket") == ["white shirt"]


def test_a_wear_from_before_the_last_wash_day_fills_no_basket(api, shirt, monkeypatch):
    configure(api)
    move_to(monkeypatch, NEXT_MONDAY)
    send(api, "wears", shirt, date=TUESDAY)
    assert list_names(api, "basket") == []


def test_the_basket_comes_back_when_wash_day_begins_in_the_persons_zone(db, monkeypatch):
    closet = open_closet("denver@example.com", timezone="America/Denver")
    api = connect(closet)
    configure(api)
    send(api, "wears", add(closet, "white shirt"))
    move_to(monkeypatch, SUNDAY, hour=5)
    keep_wash_days()
    assert list_names(api, "basket") == ["white shirt"]
    move_to(monkeypatch, SUNDAY, hour=7)
    keep_wash_days()
    assert list_names(api, "basket") == list_names(api, "due") == []


def test_wash_day_leaves_what_is_worn_on_it(api, closet, shirt, monkeypatch):
    configure(api)
    send(api, "wears", shirt)
    move_to(monkeypatch, SUNDAY)
    send(api, "wears", add(closet, "blue shirt"))
    keep_wash_days()
    assert list_names(api, "basket") == ["blue shirt"]


def test_a_missed_wash_day_is_made_up_for(api, shirt, monkeypatch):
    configure(api)
    send(api, "wears", shirt)
    move_to(monkeypatch, NEXT_MONDAY + timedelta(days=9))
    keep_wash_days()
    assert list_names(api, "basket") == []


def test_switching_off_returns_what_wearing_put_in_the_basket(api, closet, shirt):
    configure(api)
    send(api, "wears", shirt)
    send(api, "laundry/put-in", add(closet, "stained t-shirt"))
    configure(api, tracks_laundry=False)
    assert list_names(api, "basket") == ["stained t-shirt"]


def test_a_piece_taken_out_unwashed_is_still_due(api, shirt):
    configure(api)
    send(api, "wears", shirt)
    assert send(api, "laundry/take-out", shirt).data["due"][0]["wears_since_wash"] == 1


def test_bad_input_is_refused_by_its_fields_name(api, closet, stranger):
    lent = add(closet, "lent shirt", availability="loaned_out")
    assert "wash_day" in configure(api, wash_day=7).data
    assert "lent, stored or retired" in send(api, "laundry/put-in", lent).data["item_ids"][0]
    assert "item_ids" in send(api, "laundry/wash", add(stranger, "their shirt")).data
    assert "items" in send(api, "laundry/wash", items=[]).data


def test_a_finished_wash_can_be_undone_from_its_toast(api, pages, shirt):
    pages.post("/laundry/", {"tracks_laundry": "on", "wash_day": 2})
    send(api, "wears", shirt)
    (_switched_on, toast) = pages.post("/laundry/wash/", follow=True).context["messages"]
    assert list_names(api, "basket") == []
    page = pages.post(toast.extra_tags, follow=True)
    assert list_names(api, "basket") == ["white shirt"]
    assert f'data-item-id="{shirt.uid}"' in page.text


def test_a_plan_finds_a_piece_in_the_basket_until_wash_day():
    cycle = Cycle(wears=1, limit=2, is_in_basket=False)
    planned = [TUESDAY, SATURDAY, SUNDAY, NEXT_MONDAY]
    assert list_unwashed_dates(cycle, planned=planned, today=MONDAY, weekday=6) == [SATURDAY]
