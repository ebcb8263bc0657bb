"""Planning again in the middle of a trip."""

import pytest

from styling.agenda.forecast import Place
from styling.planning.services.trips import add_trip
from tests.clothes import add
from tests.days import FRIDAY, MONDAY, NEXT_MONDAY, WEDNESDAY, move_to
from tests.forecasts import write_forecast
from tests.servers import serve

TOPS = [f"{color} t-shirt" for color in ("White", "Grey", "Navy", "Black", "Olive", "Blue", "Red")]


@pytest.fixture
def path(closet, settings, monkeypatch):
    """Of a trip from Monday to Friday, on its Wednesday, when the forecast has turned cold."""
    move_to(monkeypatch, MONDAY)
    for name in (*TOPS, "Blue jeans", "White trainers"):
        add(closet, name)
    with serve() as server:
        settings.WEATHER_URL = server.url
        server.answer("/v1/forecast", write_forecast(MONDAY, apparent_temperature=19))
        place = Place(name="Lisbon", latitude=38.7, longitude=-9.1)
        trip, _is_new = add_trip(
            closet=closet, values={"place": place, "start": MONDAY, "end": FRIDAY}
        )
        move_to(monkeypatch, WEDNESDAY)
        trip.closet.refresh_from_db()
        server.answer("/v1/forecast", write_forecast(WEDNESDAY, apparent_temperature=2))
        yield f"/api/v1/trips/{trip.uid}/"


def list_outfits(answer):
    return [set(each["item_ids"]) for each in answer.json()["outfits"]]


def list_entries(api, path):
    return {each["item_id"]: each for each in api.get(f"{path}entries/").json()["results"]}


def find_top(api, outfit):
    return next(id for id in outfit if api.get(f"/api/v1/items/{id}/").data["type"] == "top")


@pytest.mark.parametrize("route", ["plan", "edit"])
def test_days_that_are_over_keep_their_outfits_weather_and_pieces(api, closet, path, route):
    before = api.get(f"{path}plan/")
    lent = find_top(api, list_outfits(before)[0])
    api.patch(f"/api/v1/items/{lent}/", {"availability": "loaned_out"})
    coat = str(add(closet, "Grey parka").uid)
    assert (api.post(f"{path}plan/") if route == "plan" else api.patch(path, {})).status_code == 200
    after = api.get(f"{path}plan/")
    assert list_outfits(after)[:2] == list_outfits(before)[:2]
    assert [each["weather"]["temp_c"] for each in after.json()["outfits"][:2]] == [19, 19]
    assert [coat in each for each in list_outfits(after)] == [False] * 2 + [True] * 3
    assert set(list_entries(api, path)) == set().union(*list_outfits(after))


@pytest.mark.parametrize("is_the_planned_one", [True, False])
def test_today_stays_once_its_outfit_is_worn(api, closet, path, is_the_planned_one):
    planned = list_outfits(api.get(f"{path}plan/"))[2]
    worn = planned if is_the_planned_one else planned - {find_top(api, planned)}
    assert api.post("/api/v1/wears/", {"item_ids": [*worn]}).status_code == 201
    add(closet, "Grey parka")
    after = api.post(f"{path}plan/")
    assert (list_outfits(after)[2] == planned) == is_the_planned_one
    assert after.json()["stale_note"] is None


def test_what_was_worn_earlier_in_the_trip_is_not_planned_past_its_wash(api, path):
    after = api.post(f"{path}plan/")
    assert len({find_top(api, each) for each in list_outfits(after)}) == 5


def test_a_piece_taken_off_the_list_stays_in_the_day_that_it_was_worn(api, path):
    monday = list_outfits(api.get(f"{path}plan/"))[0]
    entry = list_entries(api, path)[find_top(api, monday)]
    assert api.delete(f"{path}entries/{entry['id']}/").status_code < 300
    assert list_outfits(api.get(f"{path}plan/"))[0] == monday


def test_a_binned_piece_returns_to_its_day_and_to_the_list(api, path):
    monday = list_outfits(api.get(f"{path}plan/"))[0]
    top = find_top(api, monday)
    api.delete(f"/api/v1/items/{top}/")
    api.post(f"{path}plan/")
    assert api.post(f"/api/v1/items/{top}/restore/").status_code == 200
    assert list_outfits(api.get(f"{path}plan/"))[0] == monday
    assert top in list_entries(api, path)


def test_a_trip_that_is_over_is_not_changed_by_planning_it(api, path, monkeypatch):
    before = list_outfits(api.get(f"{path}plan/")), set(list_entries(api, path))
    move_to(monkeypatch, NEXT_MONDAY)
    assert (list_outfits(api.post(f"{path}plan/")), set(list_entries(api, path))) == before
