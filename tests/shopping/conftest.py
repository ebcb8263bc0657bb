import pytest

from tests.servers import serve
from tests.shopping.things import draw_picture, write_product_page


@pytest.fixture
def shop(settings):
    """A shop on loopback that sells a coat at `/coat`."""
    with serve() as server:
        settings.FETCH_ALLOWED_HOSTS = [server.host]
        server.answer("/coat.jpg", draw_picture(), headers={"Content-Type": "image/jpeg"})
        server.answer("/coat", write_product_page(image="/coat.jpg"))
        yield server
