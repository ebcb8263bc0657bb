import pytest
from PIL import Image

from tests.clothes import add
from tests.wardrobe.photos.pictures import FLOOR, GREEN, NAVY, RED, encode
from tests.wardrobe.photos.stand_in import guess
from wardrobe.models import Item, Photo
from wardrobe.services import worker
from wardrobe.services.items import update_item
from wardrobe.services.store import read_file
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.vision.findings import ReviewReason
from wardrobe.vision.pictures.renditions import Box

BOXES = [Box(left, 0, left + 80, 100) for left in (0, 80, 160)]
JEANS, SHIRT = guess("jeans", type="bottom"), guess("shirt")
SEVERAL = {"proposed_boxes": tuple(BOXES), "review_reasons": (ReviewReason.SEVERAL_GARMENTS,)}


@pytest.fixture
def whole(photograph):
    picture = Image.new("RGB", (240, 100), FLOOR)
    for box, color in zip(BOXES, (NAVY, RED, GREEN), strict=True):
        picture.paste(color, (box.left + 10, 10, box.right - 10, 90))
    return photograph(encode(picture), **SEVERAL).cover


@pytest.fixture
def split(api, whole):
    return lambda boxes: api.post(f"/api/v1/photos/{whole.uid}/split/", {"boxes": boxes})


def test_one_tap_makes_an_item_of_each_proposed_box(whole, pages, work):
    assert "Add 3 pieces" in pages.get("/closet/review/").text
    pages.post(f"/photos/{whole.uid}/split/")
    work()
    items = Item.objects.order_by("id")
    assert [item.colors[0]["basic"] for item in items] == ["blue", "red", "green"]
    assert {item.classification_status for item in items} == {"done"}


def test_the_whole_picture_stays_with_the_first_item(whole, split, work):
    first = split(BOXES[:2]).data["items"][0]
    work()
    assert first["id"] == str(whole.item.uid)
    assert [photo.width for photo in whole.item.photos.order_by("id")] == [240, 80]


def test_the_same_boxes_again_add_nothing_and_a_forgotten_one_adds_its_item(split):
    before = [item["id"] for item in split(BOXES[:2]).data["items"]]
    after = [item["id"] for item in split(BOXES).data["items"]]
    assert after[:2] == before
    assert Item.objects.count() == 3


def test_a_drawn_box_is_never_proposed_for_splitting_again(split, models, work):
    split(BOXES[:1])
    models.sees = SEVERAL
    work()
    assert Item.objects.get().classification_status == "done"


@pytest.mark.parametrize(
    "boxes", [[], [BOXES[0], [0, 0, 5, 5]], [[90, 90, 10, 10]], [[1, 2, 3]], BOXES * 7]
)
def test_unusable_boxes_are_refused_and_add_nothing(whole, split, stored, boxes):
    answer = split(boxes)
    assert (answer.status_code, list(answer.data)) == (400, ["boxes"])
    assert stored() == whole.storage_keys


def test_a_proposal_can_be_waved_away_as_one_piece(whole, pages):
    pages.post(f"/photos/{whole.uid}/whole/")
    assert "Confirm" in pages.get("/closet/review/").text
    pages.post(f"/closet/{whole.item.uid}/confirm/")
    assert "All caught up" in pages.get("/closet/review/").text


def test_a_cover_that_is_still_being_read_can_be_neither_replaced_nor_removed(whole, split, api):
    part = split(BOXES[:1]).data["items"][0]["photo_id"]
    assert api.post(f"/api/v1/photos/{whole.uid}/cover/").status_code == 400
    assert api.delete(f"/api/v1/photos/{part}/").status_code == 400


def test_a_sliver_too_small_to_crop_is_not_proposed(photograph):
    item = photograph(**SEVERAL | {"proposed_boxes": (BOXES[0], Box(90, 0, 100, 100))})
    assert (item.cover.proposed_boxes, item.classification_status) == ([], "done")


@pytest.fixture
def read_as(models):
    """Read the waiting boxes in turn, and see these guesses in them."""

    def read(*guesses):
        for each in guesses:
            models.sees = {"guesses": each}
            assert worker.work_on_next_photo()

    return read


def list_names():
    return [item.name for item in Item.objects.kept().order_by("id")]


@pytest.mark.parametrize(
    ("said", "seen", "names"),
    [
        ({"kind": "shirt"}, (JEANS, SHIRT), ["Red shirt", "Navy jeans"]),
        ({"kind": "shirt"}, (SHIRT, JEANS), ["Navy shirt", "Red jeans"]),
        ({"kind": "blouse", "name": "Gran's"}, (JEANS, SHIRT), ["Gran's", "Navy jeans"]),
        ({"name": "Best jeans"}, (SHIRT, JEANS), ["Best jeans", "Navy shirt"]),
        ({"name": "My red shirt"}, (SHIRT, SHIRT), ["My red shirt", "Navy shirt"]),
    ],
)
def test_what_the_person_said_stays_with_the_box_that_shows_it(
    whole, split, read_as, said, seen, names
):
    update_item(item=whole.item, changes=said | {"brand": "Acme"})
    split(BOXES[:2])
    read_as(*seen)
    assert list_names() == names
    old, new = Item.objects.order_by("id")
    assert (old.brand, old.photos.count(), new.brand, new.photos.count()) == ("Acme", 2, "", 1)
    assert (old.cover.item, new.cover.item) == (old, new)
    assert {old.classification_status, new.classification_status} == {"done"}


@pytest.mark.parametrize("route", ["wears", "outfits"])
def test_history_stays_with_the_garment_that_was_recognised(
    closet, api, whole, split, read_as, route
):
    update_item(item=whole.item, changes={"kind": "t-shirt"})
    Item.objects.update(set_by_person=[])
    ids = [str(each.uid) for each in (whole.item, add(closet, "Grey trousers"))]
    assert api.post(f"/api/v1/{route}/", {"item_ids": ids}).status_code == 201
    split(BOXES[:2])
    read_as(JEANS, guess("t-shirt"))
    assert Item.objects.get(pk=whole.item_id).name == "Red T-shirt"


def test_a_kind_that_no_box_shows_is_asked_again(whole, split, read_as):
    update_item(item=whole.item, changes={"kind": "dress"})
    split(BOXES[:2])
    read_as(JEANS, SHIRT)
    assert list_names() == ["Navy jeans", "Red shirt"]
    assert Item.objects.get(pk=whole.item_id).classification_status == "needs_review"


def test_a_single_box_and_an_answer_given_since_keep_their_kind(whole, split, read_as):
    update_item(item=whole.item, changes={"kind": "dress"})
    split(BOXES[:1])
    read_as(JEANS)
    assert list_names() == ["Navy dress"]
    update_item(item=whole.item, changes={"kind": "hat"})
    split(BOXES[:2])
    read_as(SHIRT)
    assert list_names() == ["Navy hat", "Red shirt"]


@pytest.mark.parametrize("seen", [(), (JEANS,), (JEANS, SHIRT)], ids=["unread", "half", "read"])
def test_undo_gives_back_the_item_as_it_was(whole, pages, undo, read_as, work, stored, seen):
    before = update_item(item=whole.item, changes={"kind": "shirt"})
    Photo.objects.update(proposed_boxes=BOXES[:2])
    answer = pages.post(f"/photos/{whole.uid}/split/")
    read_as(*seen)
    assert "Undo the split" in pages.get(f"/closet/{before.uid}/").text
    undo(answer)
    work()
    after = Item.objects.kept().get()
    assert (after, after.name, after.cover) == (before, before.name, whole)
    assert (after.classification_status, after.photos.count()) == ("done", 1)
    assert stored() == {key for photo in Photo.objects.all() for key in photo.storage_keys}
    assert "Undo the split" not in pages.get(f"/photos/{whole.uid}/").text


def test_undoing_a_proposed_split_asks_again_and_the_same_answer_gives_the_same(
    whole, pages, undo, models, work
):
    answer = pages.post(f"/photos/{whole.uid}/split/")
    work()
    undo(answer)
    models.sees = SEVERAL
    work()
    assert "Add 3 pieces" in pages.get("/closet/review/").text
    pages.post(f"/photos/{whole.uid}/split/")
    assert (Item.objects.count(), Item.objects.binned().count()) == (3, 0)


def test_undo_takes_back_a_box_within_a_box_and_spares_a_twin_of_the_file(
    closet, whole, split, api, pages, work
):
    data = read_file(whole.files["picture"])
    bought, _ = add_item_from_photo(closet=closet, data=data, sha256=whole.sha256, region="a" * 32)
    part = split(BOXES[:2]).data["items"][0]["photo_id"]
    work()
    api.post(f"/api/v1/photos/{part}/split/", {"boxes": [[0, 0, 40, 90], [40, 0, 80, 90]]})
    pages.post(f"/photos/{whole.uid}/split/undo/")
    assert [item.cover for item in Item.objects.kept().order_by("id")] == [whole, bought.cover]
    assert whole.item.photos.count() == 1


def test_one_piece_stays_one_piece_after_a_turn(whole, pages, models, work):
    pages.post(f"/photos/{whole.uid}/whole/")
    pages.post(f"/photos/{whole.uid}/turn/")
    models.sees = SEVERAL
    work()
    page = pages.get("/closet/review/").text
    assert ("Confirm" in page, "Several pieces" in page) == (True, False)
