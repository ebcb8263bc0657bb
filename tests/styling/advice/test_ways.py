"""Ways to wear a piece, and the clear-out."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from accounts.models import LastEdit
from styling.advice.queries.clear_out import REPRIEVE
from tests.clothes import add
from wardrobe.models import Item
from wardrobe.services.bin import bin_item
from wardrobe.services.starters import load_demo

FRAGMENT = {"HX-Request": "true"}


def list_ways(api, item):
    return api.get(f"/api/v1/items/{item.uid}/ways-to-wear/").json()["results"]


def add_unworn(closet, name, days=400, **fields):
    return add(closet, name, purchased_on=closet.profile.today - timedelta(days=days), **fields)


def list_undecided(api):
    return [each["name"] for each in api.get("/api/v1/clear-out/").json()["results"]]


def test_a_piece_has_three_different_ways_wherever_it_is(api, closet):
    load_demo(closet=closet)
    away = {"Red shirt": "in_laundry", "Tan loafers": "loaned_out", "Red shorts": "stored"}
    for name, availability in away.items():
        item = add(closet, name, availability=availability)
        ways = list_ways(api, item)
        assert len({frozenset(way["item_ids"]) for way in ways}) == 3
        assert all(str(item.uid) in way["item_ids"] and not way["gaps"] for way in ways)
    assert "cold" not in {way["weather"] for way in ways}


def test_kit_is_shown_where_it_is_worn(api, pages, closet):
    load_demo(closet=closet)
    boots = Item.objects.get(name="Brown hiking boots")
    assert "country walk" in {way["situation"] for way in list_ways(api, boots)}
    assert "A walk" in pages.get(f"/closet/{boots.uid}/outfits/").text


def test_a_small_closet_gets_the_one_way_that_it_has_with_what_that_lacks(api, pages, closet):
    shirt = add(closet, "White t-shirt")
    assert list_ways(api, shirt) == []
    assert "found no outfit" in pages.get(f"/closet/{shirt.uid}/outfits/").text
    jeans = add(closet, "Blue jeans")
    (way,) = list_ways(api, shirt)
    assert (way["item_ids"], way["gaps"]) == ([str(shirt.uid), str(jeans.uid)], ["shoes"])


@pytest.mark.parametrize(
    ("name", "availability"), [("Red socks", "available"), ("Red shirt", "retired")]
)
def test_what_is_never_suggested_has_no_ways(api, pages, closet, name, availability):
    add(closet, "Blue jeans")
    item = add(closet, name, availability=availability)
    assert list_ways(api, item) == []
    assert not pages.get(f"/closet/{item.uid}/outfits/", headers=FRAGMENT).text.strip()


def test_the_fragment_has_the_pieces_saved_outfits_and_a_way_opens_on_today(pages, closet):
    shirt, *rest = (add(closet, n) for n in ("White t-shirt", "Blue jeans", "White trainers"))
    pages.post("/outfits/new/", {"item": [shirt.uid, rest[0].uid], "name": "With it"})
    pages.post("/outfits/new/", {"item": [e.uid for e in rest], "name": "Without"}, follow=True)
    text = pages.get(f"/closet/{shirt.uid}/outfits/", headers=FRAGMENT).text
    assert ("With it" in text, "Without" in text, "<html" in text) == (True, False, False)
    today = pages.get(unescape(re.search(r'href="(/\?occasion[^"]+)"', text)[1])).text
    assert all(f'data-item-id="{each.uid}"' in today for each in (shirt, *rest))


def test_the_clear_out_asks_about_what_is_unworn_and_at_hand(api, closet, stranger):
    add_unworn(stranger, "Red dress")
    add_unworn(closet, "Red shirt", 100)
    add_unworn(closet, "Blue shirt", 300, availability="in_laundry")
    add_unworn(closet, "New shirt", 10)
    bin_item(item=add_unworn(closet, "Binned shirt"))
    for availability in ("stored", "loaned_out", "retired"):
        add_unworn(closet, "Grey shirt", availability=availability)
    assert list_undecided(api) == ["Blue shirt", "Red shirt"]


@pytest.mark.parametrize(
    ("route", "sent"),
    [
        ("/clear-out/{}/keep/", {}),
        ("/closet/{}/keeping/", {"availability": "stored", "place": "Loft"}),
        ("/closet/{}/keeping/", {"parted_as": "sold", "sold_for": ""}),
        ("/closet/{}/keeping/", {"parted_as": "given_away"}),
    ],
)
def test_a_decision_brings_the_next_piece_and_undo_brings_the_last_back(pages, closet, route, sent):
    first, second = add_unworn(closet, "Red shirt"), add_unworn(closet, "Blue shirt", 200)
    assert route.format(first.uid) in pages.get("/clear-out/").text
    page = pages.post(route.format(first.uid), sent | {"next": "/clear-out/"}, follow=True)
    assert page.context["item"] == second
    pages.post(unescape(re.search(r'class="toast".*?action="([^"]+)"', page.text, re.DOTALL)[1]))
    assert pages.get("/clear-out/").context["item"] == first


def test_a_kept_piece_comes_back_only_after_its_reprieve(api, closet):
    url = f"/api/v1/clear-out/{add_unworn(closet, 'Red shirt').uid}/keep/"
    api.post(url)
    LastEdit.objects.update(at=F("at") - REPRIEVE + timedelta(days=1))
    assert list_undecided(api) == []
    LastEdit.objects.update(at=F("at") - timedelta(days=2))
    assert list_undecided(api) == ["Red shirt"]
    api.post(url)
    assert list_undecided(api) == []
    api.delete(url)
    assert list_undecided(api) == ["Red shirt"]


def test_skipping_decides_nothing_and_the_end_offers_another_look(pages, closet):
    assert "Nothing to clear out" in pages.get("/clear-out/?skipped=3").text
    first, second = add_unworn(closet, "Red shirt"), add_unworn(closet, "Blue shirt", 200)
    for skipped, item in (("1", second), ("-1", first), ("x", first)):
        assert pages.get("/clear-out/", {"skipped": skipped}).context["item"] == item
    assert "You skipped 2 pieces." in pages.get("/clear-out/?skipped=9").text


def test_query_counts_stay_flat(pages, closet):
    def count_queries():
        pages.get("/clear-out/")
        with CaptureQueriesContext(connection) as queries:
            pages.get("/clear-out/")
            pages.get(f"/closet/{shirt.uid}/outfits/", headers=FRAGMENT)
        return len(queries)

    shirt, _jeans = add_unworn(closet, "White t-shirt", 900), add(closet, "Blue jeans")
    few = count_queries()
    load_demo(closet=closet)
    Item.objects.filter(is_demo=True).update(purchased_on=shirt.purchased_on + timedelta(days=9))
    assert count_queries() == few
