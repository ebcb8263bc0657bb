from datetime import timedelta

import numpy as np
import pytest
from django.urls import reverse

from tests.clothes import add
from wardrobe.models import Item, Photo
from wardrobe.queries.search import Filters, search_items
from wardrobe.services.bin import bin_item
from wardrobe.services.items import update_item
from wardrobe.services.wears import record_wear
from wardrobe.vision.heads import load_head
from wardrobe.vision.sights import number_words, pack_meaning


def find(closet, q="", **filters):
    return [each.item.name for each in search_items(closet, Filters(q=q, **filters))]


@pytest.fixture
def stocked(closet):
    add(closet, "Grey sweater", brand="Uniqlo", size="M", price=40, favorite=True)
    add(closet, "Charcoal trousers", size="32", price=90)
    add(closet, "Navy dress", pattern="floral", place="Loft", availability="stored")
    add(closet, "White shirt", size="m", price=20)
    add(closet, "Black T-shirt")
    add(closet, "Blue jeans", brand="Levi’s")
    add(closet, "White trainers")
    add(closet, "Red dress", availability="retired")


@pytest.mark.parametrize(
    ("q", "names"),
    [
        ("shirts", ["White shirt", "Black T-shirt"]),
        ("dresses", ["Navy dress"]),
        ("gray", ["Grey sweater", "Charcoal trousers"]),
        ("dark gray", ["Charcoal trousers", "Grey sweater"]),
        ("jumper", ["Grey sweater"]),
        ("sneakers", ["White trainers"]),
        ("pants", ["Charcoal trousers", "Blue jeans"]),
        ("blue flowers", ["Navy dress"]),
        ("the white one with a collar", ["White shirt"]),
        ("sweter", ["Grey sweater"]),
        ("traienrs", ["White trainers"]),
        ("blu jea", ["Blue jeans"]),
        ("levis", ["Blue jeans"]),
        ("loft", ["Navy dress"]),
        ("my favourites", ["Grey sweater"]),
        ("snuggly grey jumper", ["Grey sweater"]),
        ("green jumper", []),
        ("xyzzy", []),
        ("'%\"_", []),
    ],
)
def test_a_search_forgives_plurals_spelling_and_other_words(stocked, closet, q, names):
    assert find(closet, q) == names


def test_a_picture_answers_what_the_fields_do_not_say(closet):
    plain, pictured = (add(closet, f"White {n} T-shirt") for n in ("old", "new"))
    for item, word in ((plain, "dog"), (pictured, "butterflie")):
        direction = load_head("siglip/words").layers[0][0][:, number_words()[word]]
        meaning = pack_meaning(0.15 * direction / np.linalg.norm(direction))
        item.cover = Photo.objects.create(
            closet=closet, item=item, sha256=word, meaning=meaning, job=None
        )
        item.save()
    assert find(closet, "tee with butterflies")[0] == pictured.name
    assert find(closet, "dogs") == [plain.name]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"brand": "levis"}, ["Blue jeans"]),
        ({"size": "M"}, ["White shirt", "Grey sweater"]),
        ({"pattern": "floral"}, ["Navy dress"]),
        ({"place": "loft"}, ["Navy dress"]),
        ({"favorite": "true"}, ["Grey sweater"]),
        ({"q": "dresses"}, ["Red dress", "Navy dress"]),
    ],
)
def test_the_api_filters(stocked, api, filters, names):
    assert [each["name"] for each in api.get("/api/v1/items/", filters).data["results"]] == names


def test_pieces_sort_by_their_prices_and_wears(stocked, closet):
    sweater, trousers = Item.objects.order_by("pk")[:2]
    for days, items in (
        (1, [trousers]),
        (2, [trousers, sweater]),
        (3, [trousers]),
        (4, [trousers]),
        (5, [trousers]),
    ):
        record_wear(closet=closet, items=items, on=closet.profile.today - timedelta(days=days))
    firsts = {
        sort: find(closet, sort=sort)[0] for sort in ("name", "added", "-wears", "-last_worn")
    }
    assert list(firsts.values()) == ["Black T-shirt", sweater.name, trousers.name, trousers.name]
    assert find(closet, sort="-price")[:3] == [trousers.name, sweater.name, "White shirt"]
    assert find(closet, sort="price")[:3] == ["White shirt", sweater.name, trousers.name]
    assert find(closet, sort="cost_per_wear")[0] == trousers.name


def test_a_sorted_list_pages_through_everything_once(closet, api):
    names = [add(closet, f"No {number:02} shirt").name for number in range(60)]
    first = api.get("/api/v1/items/", {"sort": "name"}).data
    second = api.get(first["next"]).data
    assert [each["name"] for page in (first, second) for each in page["results"]] == names
    assert second["next"] is None


def test_the_page_mentions_stored_and_retired_matches(stocked, pages):
    page = pages.get(reverse("closet"), {"q": "dress"}).text
    assert "1 is stored" in page
    assert '?q=dress&amp;availability=retired">1 retired piece matches' in page


def test_a_kept_catalog_follows_every_change(stocked, closet, django_capture_on_commit_callbacks):
    sweater = Item.objects.get(name="Grey sweater")
    for change, found in (
        (lambda: None, []),
        (lambda: update_item(item=sweater, changes={"notes": "From Zanzibar"}), [sweater.name]),
        (lambda: bin_item(item=sweater), []),
        (lambda: add(closet, "Zanzibar hat"), ["Zanzibar hat"]),
        (lambda: Item.objects.get(name="Zanzibar hat").delete(), []),
    ):
        change()
        with django_capture_on_commit_callbacks(execute=True):
            assert find(closet, "zanzibar") == found
