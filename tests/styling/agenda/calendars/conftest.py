import pytest

from tests.servers import serve


@pytest.fixture
def provider(settings):
    with serve() as server:
        settings.FETCH_ALLOWED_HOSTS = [server.host]
        yield server
