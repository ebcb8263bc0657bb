from datetime import UTC, date, datetime

import pytest

from accounts.services.profile import update_profile
from tests.clothes import add
from tests.people import connect
from wardrobe.queries.wears import Tally, tally_wears

WEARS = "/api/v1/wears/"


def wear(api, *items, **fields):
    return api.post(WEARS, {"item_ids": [str(item.uid) for item in items], **fields})


def test_one_item_on_one_date_is_one_wear(api, closet):
    shoes, shirt = add(closet, "White trainers"), add(closet, "White shirt")
    assert wear(api, shoes, shirt, date="2026-03-01").status_code == 201
    assert wear(api, shirt, shoes, date="2026-03-01").status_code == 200
    wear(api, shoes, date="2026-03-01")
    wear(api, shoes, date="2026-02-01")
    assert tally_wears(closet) == {
        shoes.pk: Tally(count=2, last_worn=date(2026, 3, 1)),
        shirt.pk: Tally(count=1, last_worn=date(2026, 3, 1)),
    }


def test_a_wear_late_in_a_denver_evening_has_that_local_date(api, closet, monkeypatch):
    update_profile(closet=closet, changes={"timezone": "America/Denver"})
    monkeypatch.setattr(
        "django.utils.timezone.now", lambda: datetime(2026, 1, 2, 6, 30, tzinfo=UTC)
    )
    assert wear(api, add(closet, "Blue jeans")).json()["date"] == "2026-01-01"


@pytest.mark.parametrize("day", ["9999-12-31", "0001-01-01", "soon"])
def test_an_impossible_date_is_named(api, closet, day):
    response = wear(api, add(closet, "Blue jeans"), date=day)
    assert (response.status_code, list(response.json())) == (400, ["date"])


def test_a_wear_holds_only_the_person_s_own_items(api, closet, stranger):
    for response in (wear(api), wear(api, add(closet, "Blue jeans"), add(stranger, "Red dress"))):
        assert (response.status_code, list(response.json())) == (400, ["item_ids"])
    assert tally_wears(closet) == tally_wears(stranger) == {}


def test_a_wear_can_be_listed_and_taken_back_by_its_owner_alone(api, closet, stranger):
    recorded = wear(api, add(closet, "Blue jeans"), date="2026-03-01").json()
    url = f"{WEARS}{recorded['id']}/"
    assert api.get(WEARS, {"since": "2026-03-01"}).json()["results"] == [recorded]
    assert api.get(WEARS, {"until": "2026-02-28"}).json()["results"] == []

    assert connect(stranger).delete(url).status_code == 404
    assert api.delete(url).status_code == 204
    assert tally_wears(closet) == {}
