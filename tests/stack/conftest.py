import pytest

from tests.running import run_site


@pytest.fixture(scope="module")
def site():
    with run_site() as site:
        yield site


@pytest.fixture
def api(site, request):
    with site.connect(f"{request.node.originalname[:60]}@example.com") as api:
        yield api
