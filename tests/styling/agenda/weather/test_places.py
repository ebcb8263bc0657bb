import pytest
from django.urls import reverse

from accounts.models import Profile
from styling.agenda.pages.weather import pack_place
from styling.agenda.queries.weather import Place, get_place, search_places
from styling.agenda.services.weather import choose_place
from tests.forecasts import LEEDS, write_forecast
from tests.servers import Answer

DENVER = Place(name="Denver", latitude=39.7, longitude=-105, timezone="America/Denver")


def read_place(closet):
    return get_place(Profile.objects.get(closet=closet))


def test_towns_come_first_and_unusable_results_are_dropped(meteo):
    airport = {"name": "Leeds Airport", "latitude": 53.9, "longitude": -1.7, "timezone": "Nowhere"}
    meteo.answer("/v1/search", {"results": [airport, {"name": "Lost"}, LEEDS, LEEDS]})
    assert [(place.full_name, place.timezone) for place in search_places(" leeds ")] == [
        ("Leeds, England, United Kingdom", "Europe/London"),
        ("Leeds Airport", ""),
    ]


def test_a_region_that_the_service_does_not_know_is_left_off(meteo):
    meteo.answers["/v1/search"] = lambda call: Answer(
        {"results": [LEEDS]} if call.query["name"] == "Leeds" else {}
    )
    assert [place.name for place in search_places("Leeds, Yorks")] == ["Leeds"]


def test_one_letter_is_not_searched_for(meteo):
    assert (search_places("L"), meteo.received) == ([], [])


@pytest.mark.parametrize(
    ("name", "count"), [("enschede", 2), ("missing_fields", 3), ("no_result", 0)]
)
def test_real_searches_are_read(meteo, shared, name, count):
    meteo.answer("/v1/search", (shared / f"samples/weather/geocoding_{name}.json").read_bytes())
    assert len(search_places(name)) == count


def test_choosing_a_match_sets_the_place_and_the_clock_and_shows_its_week(meteo, pages, closet):
    meteo.answer("/v1/search", {"results": [LEEDS]})
    meteo.answer("/v1/forecast", write_forecast(closet.profile.today, apparent_temperature=7))
    ((_, packed),) = pages.get(reverse("place"), {"q": "Leeds"}).context["matches"]
    page = pages.post(reverse("place"), {"place": packed}, follow=True).text
    assert (read_place(closet).name, read_place(closet).timezone) == ("Leeds", "Europe/London")
    assert "7°C" in page
    assert "Weather data by Open-Meteo.com" in page


def test_an_altered_choice_is_refused(pages, closet):
    page = pages.post(reverse("place"), {"place": pack_place(DENVER) + "x"}).text
    assert "choose it from the list" in page
    assert read_place(closet) is None


def test_a_forgotten_place_comes_back_on_undo(pages, closet):
    choose_place(closet=closet, place=DENVER)
    pages.post(reverse("clear_place"))
    assert read_place(closet) is None
    pages.post(reverse("restore_place"))
    assert read_place(closet) == DENVER


def test_the_picker_tells_no_match_from_no_service(meteo, pages):
    def search():
        return pages.get(reverse("place_matches"), {"q": "Leeds"}).text

    assert "Try the search again" in search()
    meteo.answer("/v1/search", {})
    assert "No place is called “Leeds”" in search()
    meteo.answer("/v1/search", {"results": [LEEDS]})
    assert 'type="radio" name="place"' in search()


def test_the_api_searches_for_places(meteo, api):
    assert api.get("/api/v1/places/?q=Leeds").status_code == 503
    assert "q" in api.get("/api/v1/places/").json()
    meteo.answer("/v1/search", {"results": [LEEDS]})
    assert api.get("/api/v1/places/?q=Leeds").json()["results"][0]["latitude"] == 53.79648


def test_the_api_gives_the_weather_for_a_day_or_a_time(meteo, api, closet):
    choose_place(closet=closet, place=DENVER)
    day = closet.profile.today
    meteo.answer("/v1/forecast", write_forecast(day, offset_hours=-7, apparent_temperature=5))
    weather = api.get("/api/v1/weather/", {"date": day, "time": "19:00"}).json()
    assert (weather["source"], weather["feels_like_c"], weather["note"]) == ("forecast", 5, None)
    assert api.get("/api/v1/weather/?date=9999-12-31").json()["source"] == "seasonal"
    assert "date" in api.get("/api/v1/weather/?date=tomorrow").json()
