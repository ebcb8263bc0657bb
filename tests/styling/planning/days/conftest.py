import pytest

from tests.days import MONDAY, move_to
from tests.styling.planning.days.person import HOME, SINGAPORE, Person
from wardrobe.services.starters import load_demo


@pytest.fixture
def me(api, closet, monkeypatch):
    """With the demo wardrobe, early on a mild Monday."""
    move_to(monkeypatch, MONDAY, hour=6)
    load_demo(closet=closet)
    person = Person(api, closet)
    person.send("profile/", "patch", place=HOME)
    person.forecast(18)
    person.forecast(31, place=SINGAPORE)
    return person
