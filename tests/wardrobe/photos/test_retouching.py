import pytest
from PIL import Image

from tests.wardrobe.photos.pictures import (
    NAVY,
    RED,
    SIZE,
    as_file,
    decode,
    draw_mask,
    draw_photo,
    encode,
)
from tests.wardrobe.photos.stand_in import guess
from wardrobe.models import Item, Job, Photo
from wardrobe.services.items import update_item
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.vision.findings import ReviewReason
from wardrobe.vision.pictures.renditions import Box

LOWER_PART = draw_mask((20, 100, 100, 120))


@pytest.fixture
def item(photograph):
    return photograph(draw_photo(NAVY, lower=RED))


@pytest.fixture
def act(api):
    def post(item, action, data=None, **options):
        return api.post(f"/api/v1/photos/{item.cover.uid}/{action}/", data, **options)

    return post


@pytest.fixture
def send_mask(act):
    return lambda item, data: act(item, "mask", {"mask": as_file(data)}, format="multipart")


@pytest.fixture
def measure(api):
    return lambda url: decode(api.get(url).content).size


def test_a_mask_shows_at_once_and_a_worker_names_the_new_colours(item, send_mask, measure, work):
    photo = send_mask(item, LOWER_PART).data
    assert (measure(photo["processed_image_url"]), photo["colors_are_stale"]) == ((80, 20), True)
    work()
    assert Item.objects.get().colors[0]["basic"] == "red"


def test_a_mask_never_changes_a_colour_that_the_person_chose(item, send_mask, work):
    update_item(item=item, changes={"color": "olive"})
    send_mask(item, LOWER_PART)
    work()
    assert Item.objects.get().color == "olive"


def test_the_plain_photo_can_be_kept_and_the_automatic_cut_out_had_back(
    item, act, send_mask, measure, work, stored
):
    send_mask(item, LOWER_PART)
    plain = act(item, "plain").data
    assert (plain["processed_image_url"], measure(plain["thumbnail_url"])) == (None, SIZE)
    automatic = act(item, "automatic").data
    assert measure(automatic["processed_image_url"]) == (80, 80)
    work()
    photo = Photo.objects.get()
    assert (photo.item.color, photo.job) == ("navy", Job.REFINE)
    assert photo.files["picture"] == item.cover.files["picture"]
    assert stored() == photo.storage_keys


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (encode(Image.new("L", SIZE)), "Everything has been erased"),
        (draw_mask((0, 0, 9, 9), size=(160, 120)), "120 × 160"),
        (draw_mask((0, 0, 9, 9), size=(2400, 3200)), "at most"),
        (encode(Image.new("L", SIZE, 255), "JPEG"), "PNG or WebP"),
        (b"Dear diary", "not a picture"),
    ],
    ids=["blank", "sideways", "huge", "jpeg", "text"],
)
def test_an_unusable_mask_is_refused_and_changes_nothing(item, send_mask, data, words):
    assert words in send_mask(item, data).data["mask"][0]
    assert Photo.objects.get().files == item.cover.files


def test_mending_a_cut_out_ends_the_doubt_about_it(photograph, send_mask):
    item = photograph(review_reasons=(ReviewReason.DOUBTFUL_CUTOUT,))
    assert send_mask(item, LOWER_PART).data["review_reasons"] == []


def test_turning_takes_the_masks_and_the_boxes_along(photograph, act, send_mask, measure, api):
    item = photograph(proposed_boxes=(Box(0, 0, 60, 40), Box(0, 40, 120, 160)))
    send_mask(item, LOWER_PART)
    turned = act(item, "turn").data
    assert measure(turned["image_url"]) == (turned["width"], turned["height"]) == (160, 120)
    assert decode(api.get(turned["mask_url"]).content).getbbox() == (40, 20, 60, 100)
    assert turned["proposed_boxes"] == [[120, 0, 160, 60], [0, 0, 120, 120]]
    assert measure(act(item, "automatic").data["mask_url"]) == (160, 120)


def test_a_turned_garment_is_recognised_afresh_and_stays_in_review(photograph, pages, models, work):
    item = photograph(review_reasons=(ReviewReason.UNSURE_TYPE,))
    pages.post(f"/photos/{item.cover.uid}/turn/", {"way": "left"})
    models.sees = {"guesses": guess("jeans", type="bottom")}
    work()
    item.refresh_from_db()
    assert (item.name, item.classification_status) == ("Navy jeans", "needs_review")


def test_a_doubtful_second_look_leaves_a_settled_item_alone(item, act, models, work):
    act(item, "turn", {"quarter_turns": 2})
    models.sees = {"guesses": guess("hat"), "review_reasons": (ReviewReason.UNSURE_TYPE,)}
    work()
    item.refresh_from_db()
    assert (item.kind, item.classification_status) == ("t-shirt", "done")


def test_a_photo_that_has_not_been_read_cannot_be_edited_yet(closet, act, pages):
    item, _ = add_item_from_photo(closet=closet, data=draw_photo())
    assert "not been read yet" in act(item, "turn").data["photo"][0]
    assert pages.get(f"/photos/{item.cover.uid}/cut-out/").status_code == 404


def test_a_page_waits_for_the_new_colours_and_then_reloads(item, send_mask, pages, work):
    send_mask(item, LOWER_PART)
    url = f"/photos/{item.cover.uid}/await/"
    assert url in pages.get(f"/closet/{item.uid}/edit/").text
    assert pages.get(url).status_code == 204
    work()
    assert pages.get(url).headers["HX-Refresh"] == "true"
