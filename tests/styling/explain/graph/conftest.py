from datetime import timedelta

import pytest

from shopping.services.stores import add_store
from shopping.services.wishes import add_wish
from tests.clothes import add
from wardrobe.services.wears import record_wear


@pytest.fixture
def items(closet, api):
    """A closet with no shoes, which puts every type of node in its graph."""
    items = {
        "shirt": add(closet, "White shirt", tags=["work", "dinner", "gardening"]),
        "blouse": add(closet, "Cream blouse", tags=["work"]),
        "polo": add(closet, "Grey polo", kind="shirt", tags=["work"]),
        "chinos": add(closet, "Navy chinos", tags=["work"]),
    }
    for days in range(20, 29):
        worn = [items["chinos"], items["shirt"]] if days < 22 else [items["chinos"]]
        record_wear(closet=closet, items=worn, on=closet.profile.today - timedelta(days))
    add_store(closet=closet, changes={"name": "Boots"})
    for name, category in (("Burgundy loafers", "shoes"), ("Tote", "accessory")):
        add_wish(closet=closet, changes={"name": name, "category": category, "store": "Boots"})
    profile = {"skin_tone": "warm olive", "workdays": list(range(7))}
    assert api.patch("/api/v1/profile/", profile).status_code == 200
    rejection = {"item_id": items["blouse"].uid, "reason": "too formal"}
    assert api.post("/api/v1/today/reject/", rejection).status_code == 200
    return items
