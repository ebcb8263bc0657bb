"""The whole way from an upload to an outfit, with the real models and real photos."""

import csv
from itertools import islice

import pytest
from PIL import Image

from tests.wardrobe.photos.pictures import as_file, decode, encode
from wardrobe.models import Item, Job, Photo
from wardrobe.services import worker
from wardrobe.vision.models.weights import ModelUnavailableError

pytestmark = pytest.mark.slow

PHOTOS_PER_LABEL = 6


@pytest.fixture
def send(api):
    """Upload a photo and read it. Any refinement is left owing."""

    def post(data):
        uid = api.post("/api/v1/items/", {"photo": as_file(data)}, format="multipart").data["id"]
        # The pieces of an earlier photo of a person come first.
        while Item.objects.get(uid=uid).classification_status == "pending":
            assert worker.work_on_next_photo()
        return api.get(f"/api/v1/items/{uid}/").data

    return post


@pytest.fixture
def pick(shared):
    with (shared / "garments" / "labels.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["kids"] == "false"]

    def read(label, count=1):
        chosen = islice((row for row in rows if row["label"] == label), count)
        return [(shared / "garments" / "photos" / row["photo"]).read_bytes() for row in chosen]

    return read


def test_a_closet_of_untouched_photos_dresses_for_every_usual_occasion(api, send, pick):
    for label in ("T-Shirt", "Shirt", "Pants", "Shorts", "Shoes", "Outwear"):
        for data in pick(label, PHOTOS_PER_LABEL):
            send(data)
    for words in ("work", "dinner", "the gym", "a casual day"):
        asked = {"everyday_request": words, "weather": {"temp_c": 21}}
        result = api.post("/api/v1/suggestions/", asked).data
        assert (words, result["error"], result["gaps"]) == (words, None, [])


def test_every_sample_file_becomes_a_small_picture_without_metadata(api, send, shared):
    for path in sorted((shared / "samples" / "images").iterdir()):
        picture = decode(api.get(send(path.read_bytes())["image_url"]).content)
        assert max(picture.size) <= 2048, path.name
        assert not picture.getexif(), path.name


def test_a_retaken_photo_is_offered_as_another_picture(api, send, pick):
    (data,) = pick("Shirt")
    first, picture = send(data), decode(data)
    again = send(encode(picture.crop((8, 8, picture.width, picture.height - 8)), "JPEG"))
    assert api.get(f"/api/v1/photos/{again['photo_id']}/").data["same_as"] == first["id"]


def test_a_correction_carries_over_to_the_next_photo_like_it(api, send, pick):
    (data,) = pick("T-Shirt")
    api.post(f"/api/v1/items/{send(data)['id']}/confirm/", {"kind": "sports top"})
    assert (
        send(encode(decode(data).transpose(Image.Transpose.FLIP_LEFT_RIGHT), "JPEG"))["kind"]
        == "sports top"
    )


def test_refinement_replaces_the_cut_out_and_keeps_the_picture(send, pick):
    try:
        worker.get_models().load_remover()
    except ModelUnavailableError:
        pytest.skip("rembg's weights are absent; `make test-slow` fetches them.")
    send(*pick("Dress"))
    quick = Photo.objects.get()
    assert quick.job == Job.REFINE
    worker.work_on_next_photo()
    refined = Item.objects.get().cover
    assert (refined.status, refined.files["picture"]) == ("done", quick.files["picture"])
    assert refined.files["mask"] != quick.files["mask"]
    assert "refine_rembg" in refined.timings
