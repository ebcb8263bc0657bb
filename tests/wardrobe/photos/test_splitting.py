import pytest
from PIL import Image

from tests.wardrobe.photos.pictures import FLOOR, GREEN, NAVY, RED, encode
from wardrobe.models import Item
from wardrobe.vision.findings import ReviewReason
from wardrobe.vision.pictures import Box

BOXES = [Box(left, 0, left + 80, 100) for left in (0, 80, 160)]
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
    assert "Confirm" in pages.get(f"/closet/review/?item={whole.item.uid}&whole").text
    pages.post(f"/closet/{whole.item.uid}/confirm/")
    assert "All caught up" in pages.get("/closet/review/").text


def test_a_cover_that_is_still_being_read_can_be_neither_replaced_nor_removed(whole, split, api):
    part = split(BOXES[:1]).data["items"][0]["photo_id"]
    assert api.post(f"/api/v1/photos/{whole.uid}/cover/").status_code == 400
    assert api.delete(f"/api/v1/photos/{part}/").status_code == 400


def test_a_sliver_too_small_to_crop_is_not_proposed(photograph):
    item = photograph(**SEVERAL | {"proposed_boxes": (BOXES[0], Box(90, 0, 100, 100))})
    assert (item.cover.proposed_boxes, item.classification_status) == ([], "done")
