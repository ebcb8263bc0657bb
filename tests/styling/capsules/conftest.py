import pytest

from tests.clothes import add
from tests.days import MONDAY, move_to

INSIDE = ("white shirt", "blue shirt", "navy chinos", "brown loafers")
OUTSIDE = ("pink shirt", "grey trousers", "black loafers", "black dress shoes")


@pytest.fixture
def ids(closet, monkeypatch):
    """By name."""
    move_to(monkeypatch, MONDAY)
    return {
        name: str(add(closet, name, kind=name.partition(" ")[2]).uid)
        for name in (*INSIDE, *OUTSIDE)
    }


@pytest.fixture
def capsule(api, ids):
    body = {"name": "Few <b>", "item_ids": [ids[name] for name in INSIDE]}
    answer = api.post("/api/v1/capsules/", body)
    assert answer.status_code == 201
    return answer.json()


@pytest.fixture
def use(api, capsule):
    def switch(is_in_use=True):
        answer = api.patch(f"/api/v1/capsules/{capsule['id']}/", {"is_in_use": is_in_use})
        assert answer.json()["is_in_use"] is is_in_use

    return switch
