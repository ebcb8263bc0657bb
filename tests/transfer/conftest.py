import pytest

from tests.transfer.files import send_file
from tests.wardrobe.photos.conftest import models, nudges, photograph, store, stored, work

__all__ = ["models", "nudges", "photograph", "store", "stored", "work"]


@pytest.fixture
def send(api):
    return lambda content, name="closet.csv", **fields: send_file(api, content, name, **fields)
