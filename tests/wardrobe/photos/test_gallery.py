from datetime import date

import pytest

from tests.clothes import add
from tests.wardrobe.photos.pictures import RED, as_file, draw_photo
from tests.wardrobe.photos.stand_in import embed, guess
from wardrobe.models import Item, Photo
from wardrobe.services.bin import bin_item, empty_bin
from wardrobe.services.wears import record_wear


@pytest.fixture
def add_picture(api, work):
    def post(item, data):
        given = {"item_id": item.uid, "photo": as_file(data)}
        answer = api.post("/api/v1/photos/", given, format="multipart")
        work()
        return answer

    return post


@pytest.fixture
def pair(photograph):
    return photograph(embedding=embed(0)), photograph(embedding=embed(3))


def test_another_picture_says_nothing_of_the_item_until_it_is_the_cover(
    photograph, add_picture, api, models
):
    item = photograph()
    models.sees = {"guesses": guess("hat", type="accessory")}
    added = add_picture(item, draw_photo(RED)).data
    listed = api.get(f"/api/v1/photos/?item_id={item.uid}").data["results"]
    assert [photo["is_cover"] for photo in listed] == [False, True]
    assert Item.objects.get().name == "Navy T-shirt"
    api.post(f"/api/v1/photos/{added['id']}/cover/")
    item.refresh_from_db()
    assert (item.kind, item.colors[0]["basic"]) == ("t-shirt", "red")


def test_an_item_added_by_hand_takes_its_first_picture_as_its_cover(closet, pages, work):
    item = add(closet, "Old hoodie")
    pages.post(f"/closet/{item.uid}/pictures/", {"photos": as_file(draw_photo())})
    work()
    item.refresh_from_db()
    assert (item.kind, item.color, item.cover.has_picture) == ("hoodie", "navy", True)


def test_a_file_that_shows_another_item_is_refused_by_that_item_s_name(
    closet, photograph, add_picture
):
    photograph(draw_photo())
    assert "Navy T-shirt" in add_picture(add(closet, "Old hoodie"), draw_photo()).data["photo"][0]


def test_removing_the_cover_promotes_the_next_and_undo_puts_all_back(
    photograph, add_picture, pages, undo
):
    item = photograph()
    other = add_picture(item, draw_photo(RED)).data["id"]
    answer = pages.post(f"/photos/{item.cover.uid}/remove/")
    assert str(Item.objects.kept().get().cover.uid) == other
    assert Item.objects.binned().get().cover == item.cover
    undo(answer)
    restored = Item.objects.get()
    assert (restored.cover, restored.name, restored.photos.count()) == (item.cover, item.name, 2)


def test_a_removed_picture_returns_when_its_file_is_added_again(photograph, add_picture, api):
    item = photograph(draw_photo())
    assert api.delete(f"/api/v1/photos/{item.cover.uid}/").status_code == 204
    assert "/drawings/" in api.get(f"/api/v1/items/{item.uid}/").data["thumbnail_url"]
    assert add_picture(item, draw_photo()).status_code == 200
    assert Item.objects.get().cover == item.cover


@pytest.mark.parametrize("way", ["page", "api", "file"])
@pytest.mark.parametrize("is_item_binned", [False, True])
def test_a_removed_picture_is_restored_to_its_item(photograph, api, pages, way, is_item_binned):
    item = photograph(draw_photo())
    api.delete(f"/api/v1/photos/{item.cover.uid}/")
    holder = Item.objects.binned().get()
    assert "A picture of “" in pages.get("/closet/bin/").text
    if is_item_binned:
        bin_item(item=item)
    if way == "page":
        pages.post(f"/closet/{holder.uid}/restore/")
    elif way == "api":
        assert api.post(f"/api/v1/items/{holder.uid}/restore/").data["id"] == str(item.uid)
    else:
        api.post("/api/v1/items/", {"photo": as_file(draw_photo())}, format="multipart")
    restored = Item.objects.get()
    assert (restored, restored.cover, restored.binned_at) == (item, item.cover, None)


def test_a_deleted_look_alike_is_restored_as_itself(pair, pages):
    bin_item(item=pair[1])
    pages.post(f"/closet/{pair[1].uid}/restore/")
    assert [item.photos.count() for item in Item.objects.kept()] == [1, 1]


def test_a_removed_picture_goes_for_good_with_the_bin(closet, photograph, api, stored):
    api.delete(f"/api/v1/photos/{photograph().cover.uid}/")
    empty_bin(closet=closet)
    assert (stored(), Item.objects.count()) == (set(), 1)


def test_a_second_photo_of_a_garment_is_offered_as_another_picture(pair, api, pages):
    old, new = pair
    assert api.get(f"/api/v1/photos/{new.cover.uid}/").data["same_as"] == str(old.uid)
    assert new.classification_status == "done"
    for url in ("/closet/review/", f"/closet/{new.uid}/"):
        assert "Is this “Navy T-shirt” again?" in pages.get(url).text
    assert "already have" in pages.get("/closet/add/").text


def test_unlike_binned_and_other_people_s_garments_are_not_offered(photograph, stranger):
    photograph(embedding=embed(90))
    photograph(into=stranger, embedding=embed(0))
    bin_item(item=photograph(embedding=embed(0)))
    assert photograph(embedding=embed(0)).cover.same_as is None


def test_the_same_cut_in_another_colour_is_not_offered(photograph):
    photograph(embedding=embed(0))
    assert photograph(draw_photo(RED), embedding=embed(0)).cover.same_as is None


def test_saying_yes_gives_the_older_item_the_picture_and_the_wears(closet, pair, api):
    old, new = pair
    record_wear(closet=closet, items=[new], on=date(2024, 5, 1))
    answer = api.post(f"/api/v1/photos/{new.cover.uid}/same-garment/", {"is_same": True})
    assert answer.data["photo_id"] == str(old.cover.uid)
    assert list(Item.objects.kept()) == [old]
    assert (old.photos.count(), old.wears.get().date) == (2, date(2024, 5, 1))


def test_saying_yes_can_be_undone(pair, pages, undo):
    old, new = pair
    undo(pages.post(f"/photos/{new.cover.uid}/twin/", {"same": ""}))
    assert [item.cover for item in Item.objects.kept().order_by("id")] == [old.cover, new.cover]
    assert Photo.objects.get(pk=new.cover_id).item == new


def test_saying_no_keeps_both_and_is_not_asked_again(pair, pages, work):
    _, new = pair
    pages.post(f"/photos/{new.cover.uid}/twin/")
    pages.post(f"/photos/{new.cover.uid}/turn/")
    work()
    assert Item.objects.kept().count() == 2
    assert "All caught up" in pages.get("/closet/review/").text


def test_the_offer_lapses_when_the_older_item_is_deleted(pair, api):
    old, new = pair
    bin_item(item=old)
    answer = api.post(f"/api/v1/photos/{new.cover.uid}/same-garment/", {"is_same": True})
    assert (answer.status_code, list(Item.objects.kept())) == (400, [new])
