import pytest

from tests.servers import serve


@pytest.fixture
def meteo(settings, db):
    with serve() as server:
        settings.WEATHER_URL = settings.GEOCODING_URL = server.url
        yield server
