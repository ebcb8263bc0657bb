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


def test_pieces_that_cannot_be_worn_at_once_are_refused_and_stay_ticked(pages, api, closet, ids):
    two_shirts = [*ids, str(add(closet, "green shirt").uid)]
    assert "cannot be worn at the same time" in save(api, two_shirts).data["item_ids"][0]
    page = pages.post("/outfits/new/", {"item": two_shirts, "name": "Loud"}).text
    assert 'value="Loud"' in page
    assert page.count('data-slot="upper" checked') == 2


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
