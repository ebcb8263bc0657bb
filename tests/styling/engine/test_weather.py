"""Dressing for temperature, rain and wind."""

from datetime import date

import pytest

from styling.engine.request import Profile, Runs, Units, Weather, WeatherPick, estimate_weather
from styling.engine.result import Gap
from tests.styling.engine.wardrobes import BASICS, dress, read_lines, wear

COATS = ("Beige trench coat", "Navy wool coat", "Black parka")


@pytest.mark.parametrize(
    ("temp_f", "advice", "season"),
    [
        (31, "Heavy coat", "winter"),
        (32, "Warm coat", "winter"),
        (40, "Warm coat", "fall"),
        (45, "A jacket", "fall"),
        (58, "Light layers", "spring"),
        (70, "No extra", "spring"),
        (75, "No extra", "summer"),
    ],
)
def test_advice_and_season_follow_the_temperature(temp_f, advice, season):
    result = dress(*BASICS, temp_f=temp_f)
    assert result.layer_advice.startswith(advice)
    assert season in read_lines(result, "weather-rules#R5")


@pytest.mark.parametrize(
    ("temp_f", "coats"), [(15, {"Black parka"}), (59, {"Beige trench coat"}), (60, set())]
)
def test_the_coat_matches_the_cold(temp_f, coats):
    assert wear(*BASICS, *COATS, temp_f=temp_f) - set(BASICS) == coats


def test_a_cold_morning_brings_a_coat_on_a_mild_day():
    assert "Beige trench coat" in wear(
        *BASICS, *COATS, weather=Weather(temp_f=66, felt_low_f=50, felt_high_f=72)
    )


def test_a_blazer_is_no_coat_for_the_cold():
    assert not dress(
        *BASICS, "Navy blazer", temp_f=55, occasion="casual", pinned_ids=("Navy blazer",)
    ).gaps
    assert not dress(*BASICS, "Navy blazer", temp_f=55).gaps
    assert dress(*BASICS, "Navy blazer", temp_f=35).gaps == (Gap.OUTERWEAR,)


def test_a_wool_coat_is_only_mentioned_for_the_way_to_the_gym():
    result = dress(
        "White t-shirt",
        "Black leggings",
        "White trainers",
        "Navy wool coat",
        occasion="gym",
        temp_f=35,
    )
    assert "Navy wool coat" not in result.item_ids
    assert "Navy wool coat" in read_lines(result, "weather-rules#R4")
    assert "windbreaker" in result.shopping_suggestions[0]


def test_rain_brings_waterproofs_and_keeps_suede_at_home():
    closet = ("White shirt", "Navy trousers", "Black suede loafers", "Brown shoes", "Navy raincoat")
    worn = wear(*closet, weather=Weather(temp_f=66, precip_chance_pct=51))
    assert {"Navy raincoat", "Brown shoes"} <= worn


def test_warm_rain_calls_for_an_umbrella_instead_of_a_coat():
    result = dress(*BASICS, "Navy raincoat", weather=Weather(temp_f=75, precip_chance_pct=90))
    assert "Navy raincoat" not in result.item_ids
    assert "umbrella" in read_lines(result, "weather-rules#R2")


def test_possible_rain_and_wind_are_noted_in_the_persons_units():
    weather = Weather(temp_f=68, precip_chance_pct=26, wind_mph=25)
    result = dress(*BASICS, weather=weather, profile=Profile(units=Units.METRIC))
    assert "possible" in read_lines(result, "weather-rules#R2")
    assert "40 km/h" in read_lines(result, "weather-rules#R3")
    assert "20°C" in result.steps[2].output


def test_shorts_stay_home_in_the_cold_even_as_the_only_bottom():
    result = dress("White t-shirt", "Khaki shorts", "White trainers", occasion="casual", temp_f=30)
    assert Gap.BOTTOM in result.gaps
    assert "Khaki shorts" not in result.item_ids


def test_someone_who_runs_cold_gets_a_coat_sooner():
    assert "Beige trench coat" in wear(*BASICS, *COATS, temp_f=63, profile=Profile(runs=Runs.COLD))


def test_a_cold_office_adds_a_mid_layer():
    closet = (*BASICS, "Grey cardigan")
    assert "Grey cardigan" not in wear(*closet, temp_f=85)
    assert "Grey cardigan" in wear(*closet, temp_f=85, profile=Profile(cold_indoors=True))


def test_december_is_warm_in_sydney_and_cold_in_oslo():
    christmas = date(2026, 12, 25)
    assert estimate_weather(-33.9, christmas).temp_f > 70
    assert estimate_weather(59.9, christmas).temp_f < 40


@pytest.mark.parametrize("latitude", [None, 51.5])
def test_an_estimate_is_announced_and_a_pick_offered_only_without_a_place(latitude):
    result = dress(*BASICS, weather=None, profile=Profile(latitude=latitude))
    assert "estimate" in read_lines(result, "weather-rules#R6")
    assert result.needs_weather_pick == (latitude is None)


def test_the_picks_span_every_piece_of_layer_advice():
    assert len({dress(*BASICS, weather=pick.weather).layer_advice for pick in WeatherPick}) == 5
