import uuid

import pytest

from styling.engine.edge.requests import read_request
from styling.today.queries.request import load_stock
from tests.clothes import add
from tests.routes.furnishing import ID
from tests.routes.inventing import list_body_shapes
from tests.routes.walking import API, is_in_schema, list_operations
from tests.wardrobe.photos.pictures import as_file, draw_photo
from wardrobe.queries.vocabulary import load_vocabulary

ITEMS, PROFILE, SUGGESTIONS = (f"/{API}{name}/" for name in ("items", "profile", "suggestions"))
SHIRT = {"name": "Shirt", "type": "top"}
LEEDS = {"name": "Leeds", "latitude": 53.8, "longitude": -1.5}


def list_values(data):
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from list_values(each)
    else:
        yield data


def test_what_a_route_answers_can_be_sent_back_and_has_no_empty_string(calls, api):
    for call in calls:
        if call.method == "PATCH" and "imports" not in call.route:
            is_entry = "entries" in call.route
            listing = api.get(call.path.removesuffix(f"{ID}/") if is_entry else call.path).json()
            shown = listing["results"][0] if is_entry else listing
            path = f"/{API}trips/{ID}/entries/{shown['id']}/" if is_entry else call.path
            assert "" not in list_values(shown), call
            assert api.patch(path, shown).status_code == 200, call


def test_a_late_retry_brings_nothing_back(closet, api):
    pieces, today = {"item_ids": [add(closet, "White shirt").uid]}, closet.profile.today
    for route, body in {
        "items": SHIRT,
        "wears": pieces,
        "outfits": pieces,
        "events": {"title": "Lunch", "date": today},
        "routine": {"title": "Gym", "weekdays": ["Monday"]},
        "trips": {"place": LEEDS, "start": today, "end": today},
        "wishes": {"name": "Coat"},
        "stores": {"name": "Alder"},
    }.items():
        url, body = f"/{API}{route}/", body | {"id": ID}
        assert [api.post(url, body).status_code for _ in range(2)] == [201, 200], route
        api.delete(f"{url}{ID}/")
        assert list(api.post(url, body).json()) == ["id"], route


def test_an_item_s_words_mean_what_they_mean_to_the_command(closet, api):
    sent = {
        "name": "Dress",
        "type": "Dress",
        "formality": "business casual",
        "season": "autumn",
        "sleeve": "3/4",
        "neckline": "V",
        "hem": "maxi",
        "fit": "slim",
        "pattern": "plaid",
        "comfort": ["soft", "stretchy"],
        "warmth": 2,
        "availability": "laundry",
    }
    item = api.post(ITEMS, sent).json()
    document = read_request(
        {"wardrobe": [sent]}, vocabulary=load_vocabulary(closet), today=closet.profile.today
    )

    stored, (given,) = load_stock(closet).by_id[item["id"]], document.request.closet
    names = ("formality", "sleeve", "neckline", "hem", "fit", "pattern", "traits", "availability")
    assert [getattr(stored, name) for name in names] == [getattr(given, name) for name in names]
    assert (item["season"], item["hem"], item["fit"]) == (["fall"], "full", "slim")


def test_an_error_names_the_field_and_says_what_to_send(api):
    stray = str(uuid.uuid4())
    for answer, field, advice in [
        (api.post(ITEMS, SHIRT | {"colour": "red"}), "colour", "“color”"),
        (api.post(ITEMS, SHIRT | {"warmth": "warm"}), "warmth", "0 to 5"),
        (api.post(ITEMS, SHIRT | {"price": "€5"}), "price", "49.90"),
        (api.post(ITEMS, SHIRT | {"linked_id": stray}), "linked_id", stray),
        (api.post(ITEMS, {"file": as_file(b"")}, "multipart"), "file", "photo"),
        (api.post(ITEMS, {"photo": [as_file(b""), as_file(b"")]}, "multipart"), "photo", "one"),
        (api.get(ITEMS, {"cursor": "cD1hYmM="}), "cursor", "next"),
        (api.patch(PROFILE, {"place": "Leeds"}), "place", "places/"),
        (api.patch(PROFILE, {"place": LEEDS | {"latitude": "NaN"}}), "place", "latitude"),
        (api.patch(PROFILE, {"workdays": [7]}), "workdays", "0 is Monday"),
        (api.post(SUGGESTIONS, {"everyday_request": "wo\0rk"}), "everyday_request", "Null"),
        (api.post(f"/{API}today/reject/", {"item_id": stray}), "item_id", stray),
        (api.post(f"/{API}appraisals/", {"wish_id": stray}), "wish_id", "no such entry"),
    ]:
        assert (answer.status_code, list(answer.json())) == (400, [field])
        assert advice in str(answer.json()[field])


def test_a_request_with_no_body_is_told_what_it_lacks(calls, api):
    for call in calls:
        if is_in_schema(call.route):
            shapes = list_body_shapes(list_operations(call.route)[call.method.lower()])
            if shapes and all("required" in shape for shape in shapes.values()):
                assert api.generic(call.method, call.path).status_code == 400, call
    assert list(api.post(f"/{API}photos/{ID}/same-garment/").json()) == ["is_same"]


def test_a_patch_ignores_the_id(closet, api):
    uid = str(add(closet, "White shirt").uid)
    assert api.patch(f"{ITEMS}{uid}/", {"id": "C001"}).json()["id"] == uid


@pytest.mark.parametrize("tags", ["work, gym", '["work", "gym"]', ["work", "gym"]])
def test_a_form_can_send_a_list_in_any_usual_way(api, tags):
    sent = {"photo": as_file(draw_photo()), "tags": tags}
    assert api.post(ITEMS, sent, "multipart").json()["tags"] == ["work", "gym"]


def test_a_found_place_can_become_the_profile_s(api):
    found = LEEDS | {"region": "England", "timezone": "Europe/London"}
    profile = api.patch(PROFILE, {"place": found}).json()
    assert (profile["place"]["name"], profile["timezone"]) == ("Leeds, England", "Europe/London")


def test_an_id_in_capitals_is_still_rejected(closet, api):
    shirt = str(add(closet, "White shirt").uid)
    result = api.post(SUGGESTIONS, {"rejected_ids": [shirt.upper()]}).json()
    assert result["rejected_context"]["ids"] == [shirt]


def test_a_request_that_goes_astray_is_told_so_in_json(api):
    slashless = api.post(ITEMS.rstrip("/"), SHIRT)
    assert (slashless.status_code, slashless["Location"]) == (308, ITEMS)
    assert "UUID" in api.get(f"{ITEMS}C001/").json()["detail"]
    plain = api.post(SUGGESTIONS, "{}", content_type="application/x-www-form-urlencoded")
    assert "application/json" in plain.json()["detail"]
