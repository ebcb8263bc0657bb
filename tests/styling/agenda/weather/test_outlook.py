from dataclasses import replace
from datetime import UTC, date, timedelta

import pytest
from django.db.models import F

from styling.agenda import tasks
from styling.agenda.models import StoredForecast
from styling.agenda.open_meteo import locate_endpoint
from styling.agenda.queries.weather import Moment, Place, find_outlooks
from styling.agenda.services import weather
from tests.forecasts import write_forecast

DAY = date(2026, 12, 21)
LEEDS = Place(name="Leeds", latitude=53.79648, longitude=-1.54785, elevation=50)
FAULTS = [
    ({"status": 429, "body": {"error": True}}, "too busy"),
    ({"status": 503}, "could not be reached"),
    ({"stalls": True}, "took too long"),
    ({"body": "<html>Sign in to this network</html>"}, "nothing usable"),
    (
        {"body": write_forecast(DAY, temperature_2m=None, apparent_temperature=None)},
        "nothing usable",
    ),
]


def find(place=LEEDS, on=DAY):
    return find_outlooks(place=place, zone=UTC, moments=[Moment(on)])[0]


def let_pass(**duration):
    fields = ("fetched_at", "failed_at", "wanted_at")
    StoredForecast.objects.update(**{name: F(name) - timedelta(**duration) for name in fields})


def break_service(meteo, monkeypatch, fault):
    if "stalls" in fault:
        monkeypatch.setattr(weather, "PAGE_WAIT_SECONDS", 0.05)
    meteo.answer("/v1/forecast", **fault)


def test_no_place_means_no_call(meteo, django_assert_num_queries):
    with django_assert_num_queries(0):
        outlook = find(place=None)
    assert (outlook.weather.source, outlook.age, meteo.received) == ("seasonal", None, [])
    assert "No place is set" in outlook.note


def test_neighbours_share_one_call_that_gives_only_a_rounded_location(meteo):
    meteo.answer("/v1/forecast", write_forecast(DAY, weather_code=63))
    outlook = find()
    assert find(replace(LEEDS, latitude=53.81)).weather == outlook.weather
    assert (outlook.weather.temp_f, outlook.note, outlook.icon) == (50, "", "rain")
    (call,) = meteo.received
    assert (call.query["latitude"], call.query["longitude"]) == ("53.8", "-1.5")


def test_many_days_come_from_one_query_and_the_estimate_takes_over_beyond_them(
    meteo, django_assert_num_queries
):
    meteo.answer("/v1/forecast", write_forecast(DAY, days=2))
    find()
    with django_assert_num_queries(1):
        days = [Moment(DAY + timedelta(days=offset)) for offset in range(3)]
        week = find_outlooks(place=LEEDS, zone=UTC, moments=days)
    assert [day.weather.source for day in week] == ["forecast", "forecast", "seasonal"]
    assert week[2].note == "That day has no forecast. This is an estimate for the season."


@pytest.mark.parametrize(("fault", "words"), FAULTS)
def test_a_failure_keeps_the_last_forecast_and_says_so(meteo, monkeypatch, fault, words):
    meteo.answer("/v1/forecast", write_forecast(DAY))
    before = find()
    let_pass(hours=5)
    break_service(meteo, monkeypatch, fault)
    after = find()
    assert after.weather == before.weather
    assert words in after.note
    assert "from 5\xa0hours ago" in after.note


def test_a_failure_with_nothing_stored_gives_the_estimate_for_that_hemisphere(meteo):
    sydney = find(Place(name="Sydney", latitude=-33.9, longitude=151.2))
    assert sydney.weather.temp_f > 70 > 45 > find().weather.temp_f
    assert "estimate for the season" in sydney.note


def test_a_failure_is_remembered_briefly(meteo):
    find()
    meteo.answer("/v1/forecast", write_forecast(DAY))
    assert (find().is_forecast, len(meteo.received)) == (False, 1)
    let_pass(minutes=3)
    assert (find().is_forecast, find().note) == (True, "")


def test_places_in_use_are_fetched_ahead_and_abandoned_ones_forgotten(meteo):
    meteo.answer("/v1/forecast", write_forecast(DAY))
    find()
    let_pass(hours=3)
    meteo.answer("/v1/forecast", write_forecast(DAY, temperature_2m=20))
    tasks.renew_forecasts()
    assert len(meteo.received) == 2
    assert find().weather.temp_f == 68
    let_pass(days=4)
    tasks.renew_forecasts()
    let_pass(days=13)
    tasks.renew_forecasts()
    assert (len(meteo.received), StoredForecast.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("setting", "endpoint"),
    [
        ("", "/v1/forecast"),
        ("/v1", "/v1/forecast"),
        ("/v1/forecast", "/v1/forecast"),
        ("/meteo/v1/", "/meteo/v1/forecast"),
        ("/own-endpoint", "/own-endpoint"),
        ("?apikey=k", "/v1/forecast?apikey=k"),
    ],
)
def test_the_setting_is_an_origin_or_an_endpoint(setting, endpoint):
    found = locate_endpoint(base=f"http://127.0.0.1{setting}", path="/v1/forecast")
    assert found == f"http://127.0.0.1{endpoint}"
