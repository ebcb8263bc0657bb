"""A piece in the bin keeps its place wherever it was listed, and is shown as being there."""

import re

import pytest

from styling.today.models import SavedOutfit
from tests.clothes import add
from tests.days import LAST_FRIDAY, MONDAY, TUESDAY, move_to
from tests.styling.outfits import undo
from wardrobe.models import Item, Wear
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.items import link_as_suit, update_item


@pytest.fixture
def pieces(closet, monkeypatch):
    move_to(monkeypatch, MONDAY)
    return [add(closet, name) for name in ("red shirt", "blue jeans", "white trainers")]


@pytest.fixture
def outfit(pages, pieces):
    """Saved whole, before its jeans went to the bin."""
    pages.post("/outfits/save/", {"item": list_ids(pieces)})
    bin_item(item=pieces[1])
    return SavedOutfit.objects.get()


def list_ids(items):
    return [str(item.uid) for item in items]


def test_renaming_an_outfit_keeps_its_binned_piece(pages, pieces, outfit):
    path = f"/outfits/{outfit.uid}/edit/"
    ticked = re.findall(r'name="item" value="([^"]+)"[^>]* checked', pages.get(path).text)
    pages.post(path, {"item": ticked, "name": "Friday"})
    assert (SavedOutfit.objects.get().name, {*outfit.items.all()}) == ("Friday", {*pieces})
    pages.post(path, {"item": list_ids(pieces[::2])})
    assert {*outfit.items.all()} == {*pieces[::2]}


def test_the_api_keeps_a_binned_piece_until_another_takes_its_place(api, closet, pieces, outfit):
    path = f"/api/v1/outfits/{outfit.uid}/"
    seen = api.get(path).json()["item_ids"]
    assert seen == list_ids(pieces[::2])
    api.patch(path, {"item_ids": seen, "name": "Friday"}, format="json")
    assert {*outfit.items.all()} == {*pieces}
    chinos = add(closet, "beige chinos")
    api.patch(path, {"item_ids": [*seen, chinos.uid]}, format="json")
    assert {*outfit.items.all()} == {*pieces[::2], chinos}


def test_the_rest_of_an_outfit_can_be_saved_as_another(pages, pieces, outfit):
    pages.post("/outfits/save/", {"item": list_ids(pieces[::2]), "name": "Half"})
    assert sorted(SavedOutfit.objects.values_list("name", flat=True)) == ["", "Half"]


def test_undoing_a_deleted_outfit_brings_back_its_binned_piece(pages, pieces, outfit):
    undo(pages, pages.post(f"/outfits/{outfit.uid}/delete/", follow=True))
    assert {*SavedOutfit.objects.get().items.all()} == {*pieces}


@pytest.mark.parametrize("on", [LAST_FRIDAY, MONDAY])
def test_undoing_a_removed_wear_brings_back_its_binned_piece(pages, pieces, on):
    pages.post(f"/journal/{on}/add/", {"item": list_ids(pieces)})
    bin_item(item=pieces[1])
    undo(pages, pages.post(f"/journal/{Wear.objects.get().uid}/remove/", follow=True))
    assert {*Wear.objects.get().items.all()} == {*pieces}


def test_outfits_and_days_say_what_is_binned_or_retired(pages, pieces, outfit):
    pages.post(f"/journal/{LAST_FRIDAY}/add/", {"item": list_ids(pieces)})
    update_item(item=pieces[2], changes={"availability": "retired"})
    saved = f"/outfits/{outfit.uid}/"
    for path in ("/outfits/", saved, f"{saved}edit/", f"/journal/{LAST_FRIDAY}/"):
        text = pages.get(path).text
        assert all(each in text for each in ("blue jeans", "In the bin", "Retired")), path
    assert f"/closet/{pieces[1].uid}/restore/" in pages.get(saved).text
    assert "blue jeans" not in pages.get("/outfits/new/").text


def test_a_planned_day_says_that_a_piece_was_deleted_and_takes_it_back(api, pieces):
    api.post("/api/v1/plan/choose/", {"date": TUESDAY, "item_ids": list_ids(pieces)}, format="json")
    bin_item(item=pieces[1])
    assert "planned has been deleted" in api.get("/api/v1/plan/").text
    restore_item(item=pieces[1])
    week = api.get("/api/v1/plan/").text
    assert "deleted" not in week
    assert str(pieces[1].uid) in week


def test_a_suit_shows_its_binned_half_and_never_gets_a_third(pages, closet):
    blazer, old, new = (add(closet, e) for e in ("navy blazer", "old trousers", "new trousers"))
    link_as_suit(item=old, partner=blazer)
    bin_item(item=old)
    assert "selected>old trousers (in the bin)" in pages.get(f"/closet/{blazer.uid}/edit/").text
    for partner in (old, new):
        pages.post(f"/closet/{blazer.uid}/suit/", {"partner": partner.uid})
        links = Item.objects.exclude(linked_id=None).values_list("uid", "linked_id")
        assert list(links) == [(blazer.uid, partner.uid)]
