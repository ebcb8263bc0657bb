"""Answers in the shape of Open-Meteo's."""

from datetime import timedelta

LEEDS = {
    "name": "Leeds",
    "latitude": 53.79648,
    "longitude": -1.54785,
    "feature_code": "PPLA2",
    "timezone": "Europe/London",
    "admin1": "England",
    "country": "United Kingdom",
}


def write_forecast(start, *, days=7, zone="GMT", offset_hours=0, **columns):
    """A dry 10 °C throughout, but for `columns`: each a value, or a function of the hour."""
    usual = {
        "temperature_2m": 10,
        "apparent_temperature": 10,
        "precipitation_probability": 0,
        "weather_code": 0,
        "wind_speed_10m": 8,
    }
    hours = [(start + timedelta(days=day), hour) for day in range(days) for hour in range(24)]
    hourly = {
        name: [value(hour) if callable(value) else value for _, hour in hours]
        for name, value in (usual | columns).items()
    }
    return {
        "timezone": zone,
        "utc_offset_seconds": offset_hours * 3600,
        "hourly": {"time": [f"{day}T{hour:02}:00" for day, hour in hours], **hourly},
    }
