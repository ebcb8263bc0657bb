"""Today, the week, a trip and the device, while there is a capsule."""

import uuid
from datetime import timedelta

import pytest

from styling.capsules.services import add_capsule
from tests.clothes import add
from tests.days import MONDAY, THURSDAY, TUESDAY
from tests.offline.dressing.device import ask_device, pull, write_result
from tests.offline.dressing.test_records import ask, send
from wardrobe.models import Capsule
from wardrobe.services.items import link_as_suit

ROME = {"name": "Rome", "latitude": 20, "longitude": 12.5}
AWAY = {"place": ROME, "start": THURSDAY, "end": THURSDAY + timedelta(1)}


def show(closet, query=""):
    return set(ask(closet, query).item_ids)


def choose_outside(api, ids):
    outfit = {ids["pink shirt"], ids["grey trousers"], ids["black loafers"]}
    send(api, "post", "today/choose/", {"item_ids": [*outfit]})
    return outfit


def test_today_dresses_from_the_capsule_and_says_why_another_piece_is_out(
    api, closet, ids, capsule, use
):
    use()
    assert len(show(closet)) == 3
    assert show(closet) <= {*capsule["item_ids"]}
    assert api.get("/api/v1/today/").json()["capsule_id"] == capsule["id"]
    why = api.get("/api/v1/today/why-not/", {"item_id": ids["pink shirt"]}).json()
    assert "not in the capsule" in why["reason"]


def test_what_is_always_worn_belongs_to_every_capsule(closet, use):
    hijab = add(closet, "black hijab")
    use()
    assert str(hijab.uid) in show(closet)


def test_half_of_a_set_is_out_when_its_other_half_is_outside_the_capsule(api, closet, capsule, use):
    trousers = add(closet, "striped suit trousers", kind="suit trousers", pattern="striped")
    jacket = add(closet, "striped suit jacket", kind="suit jacket", pattern="striped")
    link_as_suit(item=jacket, partner=trousers)
    Capsule.objects.get().items.add(jacket)
    use()
    asked = {"item_id": jacket.uid, "occasion": "work"}
    assert "other half" in api.get("/api/v1/today/why-not/", asked).json()["reason"]


def test_pins_and_the_person_s_own_outfit_stand_with_no_note(api, closet, ids, use):
    outfit = choose_outside(api, ids)
    use()
    assert (show(closet), ask(closet, "").notes) == (outfit, [])
    assert ids["pink shirt"] in show(closet, f"date={TUESDAY}&pin={ids['pink shirt']}")


def test_wearly_s_plans_follow_the_capsule_and_come_back_after_it(api, closet, capsule, use):
    send(api, "post", "plan/", {"start": MONDAY})
    days = [f"date={MONDAY + timedelta(n)}" for n in range(5)]
    before = [show(closet, day) for day in days]
    moved = next(d for d, ids in zip(days, before, strict=True) if ids - {*capsule["item_ids"]})
    use()
    assert all(show(closet, day) <= {*capsule["item_ids"]} for day in days)
    assert "not in the capsule" in ask(closet, moved).notes[0]
    use(False)
    assert [show(closet, day) for day in days] == before


def test_a_gap_of_the_capsule_is_no_reason_to_shop(api, closet, ids):
    gaps = api.get("/api/v1/gaps/").json()
    add_capsule(closet=closet, name="Bare", item_ids=[ids["white shirt"]], is_in_use=True)
    result = ask(closet, "").result
    assert result.gaps
    assert "The nearest in the capsule" in result.summary
    assert any("but for one thing: not in the capsule" in line.text for line in result.trail)
    assert not ask(closet, "occasion=gym").result.purchases
    assert api.get("/api/v1/gaps/").json() == gaps


def test_a_suggestion_dresses_from_the_capsule_that_it_names(api, closet, ids, use):
    use()
    own = [ids["pink shirt"], ids["grey trousers"], ids["black loafers"]]
    other = send(api, "post", "capsules/", {"name": "Other", "item_ids": own})
    answer = send(api, "post", "suggestions/", {"capsule_id": other["id"]})
    assert {each["id"] for each in answer["recommendation"]} == {*own}
    for bad in (str(uuid.uuid4()), "shirt", 7, [], ""):
        refusal = api.post("/api/v1/suggestions/", {"capsule_id": bad})
        assert (refusal.status_code, "capsule_id" in refusal.content.decode()) == (400, True)


def test_a_trip_packs_from_its_own_capsule_and_not_from_the_one_at_home(api, closet, ids, capsule):
    add_capsule(closet=closet, name="Home", item_ids=[ids["pink shirt"]], is_in_use=True)
    trip = send(api, "post", "trips/", AWAY)
    assert len(show(closet, f"date={THURSDAY}")) == 3
    assert ask(closet, f"date={THURSDAY}").capsule is None
    changed = send(api, "patch", f"trips/{trip['id']}/", {"capsule_id": capsule["id"]})
    assert changed["capsule_id"] == capsule["id"]
    packed = {
        e["item_id"] for e in api.get(f"/api/v1/trips/{trip['id']}/entries/").json()["results"]
    }
    assert len(packed) >= 3
    assert packed <= {*capsule["item_ids"]}
    send(api, "patch", f"capsules/{capsule['id']}/", {"item_ids": [ids["white shirt"]]})
    assert "capsule" in api.get(f"/api/v1/trips/{trip['id']}/plan/").json()["stale_note"]


def test_deleting_a_capsule_keeps_a_trip_s_plan_and_reaches_devices(api, closet, capsule):
    send(api, "post", "trips/", AWAY | {"capsule_id": capsule["id"]})
    (before,) = pull(api)["trips"]
    api.delete(f"/api/v1/capsules/{capsule['id']}/")
    (after,) = pull(api)["trips"]
    assert (after["capsule_id"], after["outfits"]) == (None, before["outfits"])
    assert after["change"] > before["change"]


@pytest.mark.device
def test_the_device_dresses_as_the_server_does_even_with_two_in_use(api, closet, ids, capsule):
    add(closet, "black hijab")
    send(api, "post", "plan/", {"start": MONDAY})
    choose_outside(api, ids)
    bare = send(api, "post", "capsules/", {"name": "Bare", "item_ids": [ids["pink shirt"]]})
    send(api, "post", "trips/", AWAY | {"capsule_id": bare["id"]})
    twin = [*capsule["item_ids"][1:], ids["black loafers"]]
    send(api, "post", "capsules/", {"id": uuid.UUID(int=1), "name": "Twin", "item_ids": twin})
    Capsule.objects.update(is_in_use=True)
    queries = [
        *("", "occasion=formal", "occasion=gym", f"pin={ids['black dress shoes']}"),
        *(f"date={MONDAY + timedelta(n)}" for n in (-1, 1, 3, 20)),
    ]
    records, tables = pull(api), api.get("/api/v1/device/tables/").content.decode()
    cases = [{"records": records, "query": query, "today": MONDAY} for query in queries]
    for query, answer in zip(queries, ask_device(tables, "today", cases), strict=True):
        dressed = ask(closet, query)
        assert answer["result"] == write_result(dressed.result), query
        assert answer["review"]["notes"] == [line.text for line in dressed.review.notes], query
