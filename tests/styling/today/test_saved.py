import pytest

from tests.clothes import add
from tests.styling.outfits import save, undo


@pytest.fixture
def ids(closet):
    return [str(add(closet, name).uid) for name in ("red shirt", "blue jeans", "white trainers")]


def test_the_same_pieces_are_saved_once_and_name_the_outfit(api, ids):
    first, again, fewer = save(api, ids), save(api, ids[::-1]), save(api, ids[:2])
    assert [each.status_code for each in (first, again, fewer)] == [201, 200, 201]
    assert first.data["title"] == "red shirt and blue jeans"
    assert len(api.get("/api/v1/outfits/").data["results"]) == 2


def test_a_saved_outfit_is_renamed_and_changed(api, ids):
    url = f"/api/v1/outfits/{save(api, ids).data['id']}/"
    api.patch(url, {"name": "Fridays"}, format="json")
    changed = api.patch(url, {"item_ids": ids[:2]}, format="json").data
    assert (changed["title"], changed["item_ids"]) == ("Fridays", ids[:2])


@pytest.mark.parametrize(
    "names",
    [
        ("white vest", "green shirt", "navy cardigan", "grey sweater"),
        ("black dress",),
        ("gold necklace", "silver necklace", "red scarf", "tan belt", "black hat", "black tights"),
    ],
)
def test_any_pieces_are_saved_worn_and_shown_on_today(pages, api, closet, ids, names):
    pieces = {*ids, *(str(add(closet, name).uid) for name in names)}
    page = pages.post("/outfits/new/", {"item": list(pieces), "name": "Layers"}, follow=True)
    assert all(f'data-item-id="{id}"' in page.text for id in pieces)

    pages.post(f"/journal/{closet.profile.today}/add/", {"item": list(pieces)})

    assert set(api.get("/api/v1/wears/").data["results"][0]["item_ids"]) == pieces
    today = pages.get("/")
    assert set(today.context["result"].item_ids) == pieces
    assert "You are wearing this" in today.text


def test_an_outfit_of_nothing_is_refused_and_keeps_its_name(pages, ids):
    page = pages.post("/outfits/new/", {"name": "Loud"}).text
    assert 'value="Loud"' in page
    assert "Choose at least one piece" in page


def test_a_deleted_outfit_comes_back_with_its_name(pages, api, ids):
    outfit = save(api, ids, name="Fridays").data["id"]
    page = pages.post(f"/outfits/{outfit}/delete/", follow=True)
    assert api.get("/api/v1/outfits/").data["results"] == []
    undo(pages, page)
    assert api.get("/api/v1/outfits/").data["results"][0]["name"] == "Fridays"


def test_a_binned_piece_leaves_its_saved_outfits(api, ids):
    save(api, ids)
    save(api, ids[:1])
    api.delete(f"/api/v1/items/{ids[0]}/")
    assert [each["item_ids"] for each in api.get("/api/v1/outfits/").data["results"]] == [ids[1:]]


def test_saving_teaches_taste_until_it_is_reset(api, ids):
    for pieces in (ids, ids[:2], ids[1:]):
        save(api, pieces)
    assert api.get("/api/v1/taste/").data["sentences"]
    api.delete("/api/v1/taste/")
    assert not api.get("/api/v1/taste/").data["sentences"]
