import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Profile, Tombstone
from styling.agenda.models import StoredForecast
from styling.agenda.trips import PackingEntry, Trip
from styling.planning.services.trips import UNDO_LIFE, forget_removed_trips
from tests.clothes import add
from tests.forecasts import write_forecast
from tests.people import connect
from wardrobe.models import Item

TRIPS = "/api/v1/trips/"
SINGAPORE = {"name": "Singapore", "latitude": 1.3, "longitude": 103.8}


def list_entries(api, trip):
    return {each["name"]: each for each in api.get(f"{TRIPS}{trip.uid}/entries/").json()["results"]}


def change_entry(api, trip, name, **changes):
    return api.patch(f"{TRIPS}{trip.uid}/entries/{list_entries(api, trip)[name]['id']}/", changes)


def test_a_trip_is_planned_on_the_forecast_and_beyond_it_on_the_estimate(api, clothes, tomorrow):
    last = str(tomorrow + timedelta(days=2))
    sent = {"id": uuid.uuid4(), "place": SINGAPORE, "start": tomorrow, "end": last}
    sent["activities"] = [{"date": last, "occasions": ["Gym"]}]
    assert [api.post(TRIPS, sent).status_code for _ in range(2)] == [201, 200]
    assert len(api.get(TRIPS).json()["results"]) == 1
    outfits = api.get(f"{TRIPS}{sent['id']}/plan/").json()["outfits"]
    assert [(each["occasion"], each["weather"]["source"]) for each in outfits] == [
        *[("casual", "forecast")] * 2,
        ("gym", "seasonal"),
        ("casual", "seasonal"),
    ]
    assert "Open-Meteo" in outfits[0]["weather"]["attribution"]
    assert outfits[3]["weather"]["temp_f"] > 80
    assert outfits[0]["gaps"] == []
    assert "bottom" in outfits[2]["gaps"]


def test_bad_input_names_its_field_and_changes_nothing(api, trip, tomorrow):
    before = api.get(f"{TRIPS}{trip.uid}/").json()
    for field, changes in [
        ("end", {"end": tomorrow - timedelta(days=1)}),
        ("end", {"end": tomorrow + timedelta(days=28)}),
        ("end", {"start": "2001-01-01", "end": "2001-01-02"}),
        ("start", {"start": "9999-12-30", "end": "9999-12-31"}),
        ("wash_on", {"wash_on": trip.end}),
        ("place", {"place": {"name": "Half a place"}}),
        ("place", {"place": SINGAPORE | {"timezone": "Mars/Olympus"}}),
        ("activities", {"activities": [{"date": "2001-01-01", "occasions": ["work"]}]}),
        ("activities", {"activities": [{"date": tomorrow, "occasions": ["blorp"]}]}),
        ("activities", {"activities": [{"occasions": ["work"]}]}),
        ("strat", {"strat": tomorrow}),
    ]:
        answer = api.patch(f"{TRIPS}{trip.uid}/", changes)
        assert (answer.status_code, list(answer.json())) == (400, [field])
    assert api.get(f"{TRIPS}{trip.uid}/").json() == before


def test_activities_and_the_wash_move_with_the_dates(api, trip, tomorrow):
    work = [{"date": tomorrow, "occasions": ["work"]}]
    api.patch(f"{TRIPS}{trip.uid}/", {"activities": work, "wash_on": tomorrow})
    start = tomorrow + timedelta(days=7)
    moved = api.patch(f"{TRIPS}{trip.uid}/", {"start": start, "end": start + timedelta(2)}).json()
    assert [day["occasions"] for day in moved["activities"]] == [["work"], ["casual"], ["casual"]]
    assert moved["wash_on"] == str(start)


def test_ticks_and_own_entries_survive_a_new_plan(api, trip, tomorrow):
    shirts = [name for name in list_entries(api, trip) if "t-shirt" in name]
    for name in shirts:
        change_entry(api, trip, name, is_packed=True)
    added = [api.post(f"{TRIPS}{trip.uid}/entries/", {"text": t}) for t in ("Passport", "passport")]
    assert [each.status_code for each in added] == [201, 200]
    api.patch(f"{TRIPS}{trip.uid}/", {"end": tomorrow})
    entries = list_entries(api, trip)
    assert [entries[name]["is_packed"] for name in shirts] == [True, True]
    assert sorted(entries[name]["outfit_count"] for name in shirts) == [0, 1]
    assert entries["Passport"]["is_own"]


def test_a_tick_is_a_change_that_a_device_can_follow(api, trip, closet):
    closet.refresh_from_db()
    change_entry(api, trip, "Blue jeans", is_packed=True)
    assert PackingEntry.objects.get(change__gt=closet.last_change).item.name == "Blue jeans"


def test_a_piece_left_at_home_is_planned_around_and_stays_out(api, trip):
    shirt = next(name for name in list_entries(api, trip) if "t-shirt" in name)
    left = change_entry(api, trip, shirt, is_left_out=True).json()
    plan = api.post(f"{TRIPS}{trip.uid}/plan/").json()
    assert all(left["item_id"] not in each["item_ids"] for each in plan["outfits"])
    assert [each["gaps"] for each in plan["outfits"]] == [[], []]


def test_laundry_is_packed_only_when_there_is_time_to_wash_it(api, trip, clothes, closet):
    jeans = clothes["Blue jeans"]
    api.patch(f"/api/v1/items/{jeans.uid}/", {"availability": "in_laundry"})
    assert str(jeans.uid) in api.post(f"{TRIPS}{trip.uid}/plan/").json()["outfits"][0]["item_ids"]
    api.patch(f"{TRIPS}{trip.uid}/", {"start": closet.profile.today})
    assert api.get(f"{TRIPS}{trip.uid}/plan/").json()["outfits"][0]["gaps"] == ["bottom"]


def test_a_turn_in_the_weather_is_reported_and_unpacks_nothing(api, trip, forecaster, tomorrow):
    before = api.get(f"{TRIPS}{trip.uid}/plan/").json()
    forecaster.answer("/v1/forecast", write_forecast(tomorrow, apparent_temperature=0))
    StoredForecast.objects.all().delete()
    after = api.get(f"{TRIPS}{trip.uid}/plan/").json()
    assert (before["stale_note"], "weather" in after["stale_note"]) == (None, True)
    assert after["outfits"][0]["item_ids"] == before["outfits"][0]["item_ids"]
    assert after["outfits"][0]["gaps"] == ["outerwear"]


def test_rain_that_was_not_forecast_asks_for_a_new_plan(api, trip, forecaster, tomorrow):
    wet = write_forecast(tomorrow, apparent_temperature=19, precipitation_probability=90)
    forecaster.answer("/v1/forecast", wet)
    StoredForecast.objects.all().delete()
    assert "weather" in api.get(f"{TRIPS}{trip.uid}/plan/").json()["stale_note"]


def test_a_trip_that_is_over_shows_what_was_planned(api, trip, forecaster, monkeypatch):
    forecaster.answer("/v1/forecast", status=500)
    StoredForecast.objects.all().delete()
    monkeypatch.setattr(Profile, "today", trip.end + timedelta(days=1))
    plan = api.get(f"{TRIPS}{trip.uid}/plan/").json()
    assert plan["stale_note"] is None
    assert {(each["weather"]["temp_c"], *each["gaps"]) for each in plan["outfits"]} == {(19,)}


@pytest.mark.parametrize("change", [{"availability": "loaned_out"}, None])
def test_a_piece_that_is_lent_or_deleted_asks_for_a_new_plan(api, trip, clothes, change):
    item = f"/api/v1/items/{clothes['Blue jeans'].uid}/"
    assert (api.patch(item, change) if change else api.delete(item)).status_code < 300
    plan = api.get(f"{TRIPS}{trip.uid}/plan/").json()
    assert "piece" in plan["stale_note"]
    assert plan["outfits"][0]["gaps"] == ["bottom"]


def test_a_deleted_trip_can_be_restored_until_it_is_forgotten(api, trip):
    api.delete(f"{TRIPS}{trip.uid}/")
    forget_removed_trips()
    assert api.get(f"{TRIPS}{trip.uid}/").status_code == 404
    assert api.post(f"{TRIPS}{trip.uid}/restore/").status_code == 200
    Trip.objects.update(removed_at=timezone.now() - UNDO_LIFE)
    forget_removed_trips()
    assert not PackingEntry.objects.exists()
    assert Tombstone.objects.filter(uid=trip.uid).exists()
    assert Item.objects.count() == 5


def test_a_stranger_reaches_nothing_and_lends_nothing(api, trip, stranger):
    other, path = connect(stranger), f"{TRIPS}{trip.uid}/"
    entry = f"{path}entries/{trip.entries.first().uid}/"
    answers = [
        *(other.get(path + end) for end in ("", "plan/", "entries/")),
        *(other.post(path + end) for end in ("plan/", "restore/", "entries/")),
        *(call(target) for call in (other.patch, other.delete) for target in (path, entry)),
    ]
    assert {each.status_code for each in answers} == {404}
    assert other.get(TRIPS).json() == {"results": [], "next": None}
    theirs = add(stranger, "Red scarf")
    assert list(api.post(f"{path}entries/", {"item_id": theirs.uid}).json()) == ["item_id"]
