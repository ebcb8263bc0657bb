"""Zermatt lies at 1,608 m, and the point that it rounds to is far up the valley's side."""

from dataclasses import replace
from datetime import UTC, timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.services.profile import update_profile
from styling.agenda import tasks
from styling.agenda.models import StoredForecast, StoredTerrain
from styling.agenda.queries.weather import Moment, Place, find_outlooks, search_places
from tests.clothes import add
from tests.forecasts import write_forecast
from tests.people import connect
from tests.servers import Answer
from tests.transfer.files import export, send_file

ZERMATT = {"name": "Zermatt", "latitude": 46.01998, "longitude": 7.74863, "elevation": 1608}


def measure_ground(latitude, longitude):
    return 1608 + 20_000 * (7.74863 - longitude) + 5_000 * (46.01998 - latitude)


def survey(call):
    points = (map(float, call.query[name].split(",")) for name in ("latitude", "longitude"))
    return Answer({"elevation": [measure_ground(*each) for each in zip(*points, strict=True)]})


@pytest.fixture
def alps(meteo):
    """It is 20 °C at sea level, and a degree colder for each 200 m."""

    def forecast(call):
        metres = float(call.query.get("elevation", measure_ground(46, 7.7)))
        start = timezone.now().date() - timedelta(1)
        return Answer(write_forecast(start, temperature_2m=20 - metres / 200))

    meteo.answers |= {"/v1/forecast": forecast, "/v1/elevation": survey}
    meteo.answer("/v1/search", {"results": [ZERMATT]})
    return meteo


def read_temperature(api):
    return api.get("/api/v1/weather/").json()["temp_c"]


def test_a_place_chosen_on_the_page_gets_the_forecast_for_its_own_height(alps, pages, api):
    ((_, packed),) = pages.get(reverse("place"), {"q": "Zermatt"}).context["matches"]
    pages.post(reverse("place"), {"place": packed})
    assert read_temperature(api) == 12
    assert [call.query.get("elevation") for call in alps.received] == [None, "1600"]


def test_a_trip_keeps_its_height_and_is_planned_for_it(alps, api, closet):
    (place,) = api.get("/api/v1/places/?q=Zermatt").json()["results"]
    day = str(closet.profile.today)
    trip = api.post("/api/v1/trips/", {"place": place, "start": day, "end": day}).json()
    assert trip["place"]["elevation"] == 1608
    assert [call.query.get("elevation") for call in alps.received] == [None, "1600"]


def test_a_valley_and_a_peak_share_no_forecast_even_when_renewed(alps, closet):
    def find(metres):
        place = replace(Place(**ZERMATT), elevation=metres)
        (outlook,) = find_outlooks(place=place, zone=UTC, moments=[Moment(closet.profile.today)])
        return outlook.weather.temp_f

    assert [find(2000), find(0), find(2010), len(alps.received)] == [50, 68, 50, 2]
    StoredForecast.objects.update(fetched_at=F("fetched_at") - timedelta(hours=3))
    tasks.renew_forecasts()
    assert [find(2000), find(0), len(alps.received)] == [50, 68, 4]


def test_a_place_without_a_height_gets_it_and_tells_only_its_rounded_location(alps, api, closet):
    stored = {"place_name": "12 Bahnhofstrasse", "latitude": 46.01998, "longitude": 7.74863}
    update_profile(closet=closet, changes=stored)
    assert [read_temperature(api), read_temperature(api)] == [12, 12]
    asked, _forecast = alps.received
    StoredTerrain.objects.all().delete()
    update_profile(closet=closet, changes={"latitude": 45.96, "longitude": 7.66})
    assert read_temperature(api) == 1.5
    assert alps.received[2].query == asked.query
    assert "Bahnhof" not in str([call.query for call in alps.received])


@pytest.mark.parametrize("body", [{}, {"elevation": [5]}, {"elevation": [None] * 100}])
def test_heights_that_fail_are_fetched_in_the_background_and_forgotten(alps, api, closet, body):
    alps.answer("/v1/elevation", body)
    update_profile(closet=closet, changes={"latitude": 46.01998, "longitude": 7.74863})
    assert [read_temperature(api), read_temperature(api), len(alps.received)] == [6.6, 6.6, 2]
    alps.answers["/v1/elevation"] = survey
    tasks.renew_forecasts()
    assert read_temperature(api) == 12
    StoredForecast.objects.update(wanted_at=F("wanted_at") - timedelta(days=17))
    tasks.renew_forecasts()
    assert not StoredTerrain.objects.exists()


def test_the_searchs_mark_for_an_unknown_height_is_no_height(meteo):
    meteo.answer("/v1/search", {"results": [ZERMATT | {"elevation": 9999}]})
    assert search_places("Zermatt")[0].elevation is None


@pytest.mark.parametrize("metres", ["NaN", "high", 9999])
def test_an_impossible_height_is_refused(api, metres):
    answer = api.patch("/api/v1/profile/", {"place": ZERMATT | {"elevation": metres}})
    assert "elevation" in answer.json()["place"]


def test_sync_and_an_export_carry_the_height_but_not_to_another_place(api, closet, stranger):
    api.patch("/api/v1/profile/", {"place": ZERMATT})
    assert '"elevation":1608' in api.get("/api/v1/sync/changes/").text
    archive, other = export(closet), connect(stranger)
    send_file(other, archive, "wearly.zip")
    assert other.get("/api/v1/profile/").json()["place"] == ZERMATT

    add(closet, "Blue shirt")
    api.patch("/api/v1/profile/", {"place": {"latitude": 53.8, "longitude": -1.5}})
    send_file(api, archive, "wearly.zip")
    assert api.get("/api/v1/profile/").json()["place"]["elevation"] is None
