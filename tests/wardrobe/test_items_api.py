import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.services.profile import update_profile
from tests.clothes import add
from tests.people import connect
from wardrobe.services.bin import empty_bin
from wardrobe.services.starters import load_demo

ITEMS = "/api/v1/items/"


def post(api, **fields):
    response = api.post(ITEMS, fields)
    assert response.status_code == 201, response.json()
    return response.json()


def patch(api, item, **fields):
    response = api.patch(f"{ITEMS}{item['id']}/", fields)
    assert response.status_code == 200, response.json()
    return response.json()


def pick(item, *names):
    return tuple(item[name] for name in names)


def test_a_name_and_a_type_are_enough(api):
    item = post(api, name="Navy wool blazer", type="outerwear")
    assert pick(item, "kind", "slot", "color", "availability", "classification_status") == (
        *("blazer", "jacket", "navy", "available", "done"),
    )
    assert item["colors"][0]["basic"] == "blue"
    assert "work" in item["tags"]
    assert item["image_url"] is None
    assert api.get(item["thumbnail_url"])["Content-Type"] == "image/svg+xml"


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("colour", "red"),
        ("type", "hat"),
        ("type", None),
        ("name", ""),
        ("name", "x" * 201),
        ("name", "nul\0"),
        ("formality", "fancy"),
        ("season", ["monsoon"]),
        ("tags", [["work"]]),
        ("availability", "lost"),
        ("price", "-1"),
        ("price", "NaN"),
        ("currency", "euro"),
        ("purchased_on", "yesterday"),
        ("source_url", "javascript:alert(1)"),
        ("warmth", 9),
        ("kind", "boots"),
        ("kind", "!!!"),
        ("id", "C001"),
    ],
)
def test_bad_input_is_a_400_that_names_the_field(api, field, value):
    response = api.post(ITEMS, {"name": "Tee", "type": "top", field: value})
    assert (response.status_code, list(response.json())) == (400, [field])
    assert api.get(ITEMS).json()["results"] == []


@pytest.mark.parametrize("body", [b"[]", b"null", b"{", b'{"name": "\\ud800"}', b"[" * 100_000])
def test_a_body_that_is_no_object_is_a_400(api, body):
    assert api.post(ITEMS, body, content_type="application/json").status_code == 400


def test_a_misspelt_field_in_a_patch_is_named_and_changes_nothing(api):
    item = post(api, name="Tee", type="top")
    response = api.patch(f"{ITEMS}{item['id']}/", {"size": "M", "colur": "red"})
    assert (response.status_code, list(response.json())) == (400, ["colur"])
    assert api.get(f"{ITEMS}{item['id']}/").json() == item


def test_an_item_can_be_sent_back_as_it_came(api):
    item = post(api, name="Scarf", type="accessory", color="white/gold", price=49.9, currency="eur")
    assert pick(item, "color", "price", "currency") == ("white", "49.90", "EUR")
    assert patch(api, item, **item | {"classification_status": "failed"}) == item


def test_values_are_read_as_people_write_them(api):
    item = post(
        api,
        name="Tee",
        type="Top",
        formality="smart casual",
        season="Autumn",
        availability="in laundry",
    )
    assert pick(item, "type", "formality", "season", "availability") == (
        *("top", "smart_casual", ["fall"], "in_laundry"),
    )


@pytest.mark.parametrize(
    ("color", "basic"),
    [("Gray", "grey"), ("dark navy", "blue"), ("orchid", "purple"), ("zzz", None)],
)
def test_any_colour_word_is_kept(api, color, basic):
    (stored,) = post(api, name="Tee", type="top", color=color)["colors"]
    assert stored["name"] == color.lower()
    assert stored["basic"] in ({basic, "pink"} if color == "orchid" else {basic})


def test_default_tags_follow_the_item_and_the_dress_code_until_the_person_gives_some(api, closet):
    jeans = post(api, name="Jeans", type="bottom")
    assert "work" not in jeans["tags"]
    update_profile(closet=closet, changes={"dress_code": "casual"})
    assert "work" in patch(api, jeans)["tags"]

    assert patch(api, jeans, tags=["Garden"])["tags"] == ["garden"]
    assert patch(api, jeans, formality="formal")["tags"] == ["garden"]
    assert "formal" in patch(api, jeans, tags=None)["tags"]


def test_an_inferred_kind_follows_the_name_but_a_chosen_one_stays(api):
    item = post(api, name="Blue jeans", type="bottom")
    assert pick(patch(api, item, name="Red skirt"), "kind", "color") == ("skirt", "red")
    patch(api, item, kind="shorts", color="green")
    assert pick(patch(api, item, name="Blue jeans"), "kind", "color") == ("shorts", "green")


def test_type_and_kind_stay_in_step(api):
    item = post(api, name="Thing", type="top", kind="shirt")
    assert pick(patch(api, item, kind="boots"), "type", "slot") == ("shoes", "shoes")
    assert pick(patch(api, item, type="dress"), "kind", "slot") == ("dress", "one_piece")


def test_a_new_kind_gets_a_slot_and_belongs_to_one_closet(api, stranger):
    post(api, name="Silk happi", type="outerwear", kind="Happi", slot="mid_layer")
    again = post(api, name="Cotton happi", type="outerwear")
    assert pick(again, "kind", "slot") == ("happi", "mid_layer")
    assert post(connect(stranger), name="Cotton happi", type="outerwear")["slot"] != "mid_layer"


def test_the_type_says_which_kind_a_word_means(api):
    kinds = [post(api, name="Red", type=e, kind="kimono")["kind"] for e in ("dress", "outerwear")]
    assert kinds == ["kimono", "cardigan"]
    assert "kind" in api.post(ITEMS, {"name": "Red", "type": "shoes", "kind": "kimono"}).json()


def test_a_retry_with_the_same_id_adds_nothing_and_another_closet_may_use_it(api, stranger):
    fields = {"id": str(uuid.uuid4()), "name": "Tee", "type": "top"}
    assert post(api, **fields)["id"] == fields["id"]
    assert api.post(ITEMS, fields).status_code == 200
    assert post(connect(stranger), **fields | {"name": "Other"})["name"] == "Other"
    assert [item["name"] for item in api.get(ITEMS).json()["results"]] == ["Tee"]


def test_a_retry_does_not_bring_a_deleted_item_back(api, closet):
    fields = {"id": str(uuid.uuid4()), "name": "Tee", "type": "top"}
    api.delete(f"{ITEMS}{post(api, **fields)['id']}/")
    assert api.post(ITEMS, fields).status_code == 400
    empty_bin(closet=closet)
    assert api.post(ITEMS, fields).status_code == 400


def test_a_binned_item_is_a_404_until_it_is_restored(api):
    item = post(api, name="Tee", type="top")
    url = f"{ITEMS}{item['id']}/"
    assert api.delete(url).status_code == 204
    assert (api.get(url).status_code, api.get(ITEMS).json()["results"]) == (404, [])
    assert api.post(f"{url}restore/").json() == item


@pytest.mark.parametrize(
    ("method", "tail"),
    [("get", ""), ("patch", ""), ("delete", ""), ("post", "restore/"), ("post", "confirm/")],
)
def test_someone_else_s_item_is_a_404(api, stranger, method, tail):
    theirs = add(stranger, "Red dress")
    assert getattr(api, method)(f"{ITEMS}{theirs.uid}/{tail}").status_code == 404


def test_lists_come_fifty_to_a_page_in_a_fixed_number_of_queries(api, closet):
    def count_queries():
        api.get(ITEMS)
        with CaptureQueriesContext(connection) as queries:
            api.get(ITEMS)
        return len(queries)

    add(closet, "Blue jeans")
    few = count_queries()
    load_demo(closet=closet)
    for number in range(10):
        add(closet, f"Number {number} shirt")

    first = api.get(ITEMS).json()
    second = api.get(first["next"]).json()
    assert (len(first["results"]), second["next"]) == (50, None)
    assert second["results"][-1]["name"] == "Blue jeans"
    assert count_queries() == few


def test_the_list_can_be_searched_and_filtered(api, closet):
    add(closet, "Crème blouse")
    add(closet, "Navy jeans")

    def find(**query):
        return [item["name"] for item in api.get(ITEMS, query).json()["results"]]

    assert find(q="creme blo") == find(tag="work") == find(type="top") == ["Crème blouse"]
    assert find(color="blue") == ["Navy jeans"]
    assert list(api.get(ITEMS, {"type": "hat"}).json()) == ["type"]
