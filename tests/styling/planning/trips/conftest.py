from datetime import timedelta

import pytest

from styling.agenda.forecast import Place
from styling.planning.services.trips import add_trip
from tests.clothes import add
from tests.forecasts import write_forecast
from tests.servers import serve


@pytest.fixture
def tomorrow(closet):
    return closet.profile.today + timedelta(days=1)


@pytest.fixture
def forecaster(settings, closet):
    """Mild, and reaching only as far as the day after tomorrow."""
    with serve() as server:
        settings.WEATHER_URL = server.url
        mild = write_forecast(closet.profile.today, days=3, apparent_temperature=19)
        server.answer("/v1/forecast", mild)
        yield server


@pytest.fixture
def clothes(closet, forecaster):
    names = ["White t-shirt", "Grey t-shirt", "Navy t-shirt", "Blue jeans", "White trainers"]
    return {name: add(closet, name) for name in names}


@pytest.fixture
def trip(closet, clothes, tomorrow):
    place = Place(name="Lisbon", latitude=38.7, longitude=-9.1)
    values = {"place": place, "start": tomorrow, "end": tomorrow + timedelta(days=1)}
    return add_trip(closet=closet, values=values)[0]
