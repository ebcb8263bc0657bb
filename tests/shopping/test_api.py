import uuid

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from shopping.queries.wishes import list_searches
from tests.people import connect
from tests.shopping.things import draw_picture, favor, wish_for

WISHES, STORES = "/api/v1/wishes/", "/api/v1/stores/"


def test_a_wish_is_added_once_edited_removed_and_restored(api):
    sent = {"id": str(uuid.uuid4()), "name": "Boots", "price": "120", "priority": "High"}
    path = f"{WISHES}{sent['id']}/"

    assert [api.post(WISHES, sent).status_code for _ in range(2)] == [201, 200]
    edited = api.patch(path, {"priority": None, "tags": ["Work"]}).json()
    assert (edited["price"], edited["priority"], edited["tags"]) == ("120.00", "medium", ["work"])
    assert api.patch(path, edited).json() == edited
    api.delete(path)
    assert api.get(WISHES).json() == {"results": [], "next": None}
    api.post(f"{path}restore/")
    assert api.get(WISHES).json()["results"] == [edited]


def test_a_purchase_answers_the_item_and_can_be_taken_back(api, closet):
    path = f"{WISHES}{wish_for(closet, 'Boots').uid}/"

    item = api.post(f"{path}purchase/", {"price": "99.50", "size": "41"}).json()

    assert (item["kind"], item["price"], item["size"]) == ("boots", "99.50", "41")
    assert api.get(WISHES).json()["results"] == []
    assert api.get(WISHES, {"bought": "true"}).json()["results"][0]["item_id"] == item["id"]
    assert api.delete(f"{path}purchase/").json()["bought_on"] is None
    assert api.get(f"/api/v1/items/{item['id']}/").status_code == 404


def test_a_picture_is_fetched_served_by_a_signed_link_and_removed(api, shop):
    wish = api.post(WISHES, {"name": "Coat", "photo_url": f"{shop.url}/coat.jpg"}).json()

    assert Client().get(wish["image_url"])["Content-Type"] == "image/webp"
    assert Client().get(wish["image_url"].replace("signature=", "signature=x")).status_code == 404
    assert api.patch(f"{WISHES}{wish['id']}/", {"photo_url": None}).json()["image_url"] is None


@pytest.mark.parametrize(
    ("data", "status"), [(draw_picture(), 201), (b"text", 400)], ids=["jpeg", "text"]
)
def test_only_a_real_picture_can_be_uploaded(api, data, status):
    sent = {"name": "Coat", "photo": SimpleUploadedFile("coat.jpg", data)}

    assert api.post(WISHES, sent, format="multipart").status_code == status


def test_bad_input_is_refused_by_its_name(api, shop):
    for route, field, value in [
        (WISHES, "prize", "1"),
        (WISHES, "price", "-1"),
        (WISHES, "source_url", "javascript:void(0)"),
        (WISHES, "photo_url", f"{shop.url}/coat"),
        (STORES, "url", "the high street"),
        (STORES, "search_url", f"{shop.url}/search"),
    ]:
        answer = api.post(route, {"name": "Alder", field: value})

        assert (answer.status_code, list(answer.json())) == (400, [field])


def test_a_stranger_finds_nothing(closet, stranger):
    wish, store = f"{WISHES}{wish_for(closet, 'Boots').uid}/", f"{STORES}{favor(closet, 'A').uid}/"
    api = connect(stranger)

    answers = [call(path) for path in (wish, store) for call in (api.get, api.patch, api.delete)]
    answers += map(api.post, (f"{wish}purchase/", f"{wish}restore/", f"{store}restore/"))

    assert {answer.status_code for answer in answers} == {404}
    assert api.get(WISHES).json()["results"] == api.get(STORES).json()["results"] == []


def test_a_store_is_known_by_its_name_and_counts_its_wishes(api, closet):
    store = api.post(STORES, {"name": "H&M", "url": "hm.example"}).json()
    wish_for(closet, "Boots", store="h & m")
    wish_for(closet, "Belt", source_url="https://www2.hm.example/belt")

    again = api.post(STORES, {"name": "h&m"})

    assert (again.status_code, again.json()) == (200, store | {"times_chosen": 2})
    assert store["url"] == "https://hm.example"


def test_a_new_name_carries_over_to_wishes_unless_it_is_taken(api, closet):
    path = f"{STORES}{favor(closet, 'Alder').uid}/"
    favor(closet, "Birch")
    wish_for(closet, "Boots", store="Alder")

    assert list(api.patch(path, {"name": "birch"}).json()) == ["name"]
    api.patch(path, {"name": "Cedar"})
    assert api.get(WISHES).json()["results"][0]["store"] == "Cedar"


def test_searches_use_a_stores_own_pattern_or_the_usual_one(closet):
    favor(closet, "Alder", url="https://alder.example/women/")
    favor(closet, "Birch", search_url="https://birch.example/shirts/find?text=shirt&page=1")
    favor(closet, "The market")
    wish_for(closet, "Boots", store="Birch")

    assert [each.url for each in list_searches(closet, words="tan & white")] == [
        "https://birch.example/shirts/find?text=tan%20%26%20white&page=1",
        "https://alder.example/search?q=tan%20%26%20white",
    ]
