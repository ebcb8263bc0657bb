import json
from datetime import UTC, date, time
from zoneinfo import ZoneInfo

import pytest

from styling.agenda.forecast import summarise_day
from styling.agenda.open_meteo import read_forecast
from tests.forecasts import write_forecast
from wearly_lib.outbound import FetchError

DAY = date(2026, 3, 8)


def summarise(answer, *, on=DAY, at=None, zone=UTC):
    return summarise_day(read_forecast(answer), on=on, at=at, zone=zone)


def test_the_waking_day_ignores_the_cold_of_the_night():
    weather = summarise(write_forecast(DAY, apparent_temperature=lambda h: 5 if h > 6 else -20))
    assert (weather.temp_f, weather.felt_f, weather.felt_range_f) == (50, 41, (41, 41))
    assert (weather.source, weather.wind_mph) == ("forecast", 5)


def test_an_event_gets_the_weather_on_the_way_there_and_back():
    answer = write_forecast(
        DAY, apparent_temperature=lambda h: h, precipitation_probability=lambda h: 90 * (h == 9)
    )
    evening = summarise(answer, at=time(19))
    assert evening.felt_range_f == (64.4, 71.6)
    assert (evening.precip_chance_pct, summarise(answer).precip_chance_pct) == (0, 90)


def test_hours_follow_the_real_clock_on_the_day_that_it_changes():
    answer = write_forecast(
        DAY, zone="America/Toronto", offset_hours=-5, apparent_temperature=lambda h: h * 5
    )
    # Eight in the morning, summer time, is labelled 07:00.
    assert summarise(answer).felt_low_f == 7 * 5 * 1.8 + 32


@pytest.mark.parametrize(
    ("codes", "condition"),
    [({12: 61}, "clear"), ({12: 51, 13: 63}, "rain"), ({9: 61, 10: 61, 18: 73}, "snow")],
)
def test_the_sky_is_the_worst_that_lasts(codes, condition):
    answer = write_forecast(DAY, weather_code=lambda hour: codes.get(hour, 0))
    assert summarise(answer).condition == condition


def test_nulls_and_placeholders_are_passed_over():
    answer = write_forecast(
        DAY,
        temperature_2m=lambda hour: {9: None, 10: -999, 11: "n/a"}.get(hour, 10),
        apparent_temperature=None,
        precipitation_probability=None,
        weather_code=None,
    )
    weather = summarise(answer)
    assert (weather.felt_range_f, weather.precip_chance_pct, weather.condition) == (
        (50, 50),
        None,
        "",
    )


def test_a_day_without_hours_uses_its_daily_figures():
    answer = write_forecast(DAY, temperature_2m=None, apparent_temperature=None) | {
        "daily_units": {"temperature_2m_max": "°F", "temperature_2m_min": "°F"},
        "daily": {"time": [str(DAY)], "temperature_2m_max": [60], "temperature_2m_min": [40]},
    }
    assert summarise(answer).felt_range_f == (44, 60)


@pytest.mark.parametrize(
    "answer",
    [None, [], {}, {"hourly": 3}, {"hourly": {"time": ["soon"]}}, {"error": True, "reason": "No"}],
)
def test_an_answer_without_a_temperature_is_refused(answer):
    with pytest.raises(FetchError):
        read_forecast(answer)


@pytest.mark.parametrize(
    ("name", "on", "low", "high"),
    [
        ("new_york_celsius", date(2026, 2, 6), 15, 32),
        ("toronto_fahrenheit_dst", date(2026, 3, 5), 18, 36),
        ("day16_nulls", date(2026, 10, 17), 64, 66),
    ],
)
def test_real_answers_are_read_in_their_own_units(shared, name, on, low, high):
    answer = json.loads((shared / f"samples/weather/forecast_{name}.json").read_text())
    weather = summarise(answer, on=on, zone=ZoneInfo(answer["timezone"]))
    assert low <= weather.felt_low_f <= weather.felt_high_f <= high
    assert summarise(answer, on=date(2026, 10, 18)) is None
