import hashlib

import pytest
from PIL import ExifTags, Image

from tests.people import connect
from tests.wardrobe.photos.pictures import NAVY, RED, as_file, decode, draw_photo, encode
from wardrobe.models import Item, Photo
from wardrobe.services.bin import bin_item


def send(api, data, **fields):
    return api.post("/api/v1/items/", {"photo": as_file(data), **fields}, format="multipart")


def test_an_upload_is_a_pending_item_that_a_worker_completes(api, work, nudges):
    answer = send(api, draw_photo())
    assert (answer.status_code, answer.data["classification_status"]) == (201, "pending")
    assert nudges == ["wardrobe.tasks.work_on_photo"]
    work()
    item = api.get(f"/api/v1/items/{answer.data['id']}/").data
    assert (item["name"], item["type"], item["classification_status"]) == (
        "Navy T-shirt",
        "top",
        "done",
    )
    assert decode(api.get(item["processed_image_url"]).content).size == (80, 80)


def test_the_same_file_again_is_the_same_item(api, work, stored):
    first = send(api, draw_photo())
    while_waiting = send(api, draw_photo())
    work()
    once_read = send(api, draw_photo())
    assert [each.status_code for each in (first, while_waiting, once_read)] == [201, 200, 200]
    assert first.data["id"] == while_waiting.data["id"] == once_read.data["id"]
    assert stored() == Photo.objects.get().storage_keys


def test_a_shrunk_copy_and_its_original_are_one_item(api):
    original = draw_photo(mark=1)
    copy = send(api, draw_photo(), original_sha256=hashlib.sha256(original).hexdigest())
    assert send(api, original).data["id"] == copy.data["id"]


def test_two_people_may_own_the_same_file(api, stranger):
    assert send(api, draw_photo()).status_code == 201
    assert send(connect(stranger), draw_photo()).status_code == 201


def test_sending_a_binned_photo_again_brings_its_item_back(api, photograph):
    item = photograph(draw_photo())
    bin_item(item=item)
    answer = send(api, draw_photo())
    assert (answer.data["id"], answer["X-Restored"]) == (str(item.uid), "true")
    assert Item.objects.kept().count() == 1
    assert "X-Restored" not in send(api, draw_photo())


def test_sending_a_photo_again_mends_one_whose_file_went_missing(api, work, store, stored):
    send(api, draw_photo())
    (store / stored().pop()).unlink()
    work()
    assert Item.objects.get().classification_status == "failed"
    send(api, draw_photo())
    work()
    assert Item.objects.get().classification_status == "done"


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"", "empty"), (b"Dear diary", "not a picture"), (draw_photo()[:-40], "cut short")],
    ids=["empty", "text", "half"],
)
def test_a_bad_file_is_refused_with_the_reason(api, stored, data, words):
    answer = send(api, data)
    assert answer.status_code == 400
    assert words in answer.data["photo"][0]
    assert not stored()


def test_a_refused_field_leaves_no_file_behind(api, stored):
    assert send(api, draw_photo(), kind="boots", type="dress").status_code == 400
    assert not stored()


def test_a_bad_file_leaves_the_rest_of_its_batch_alone(pages):
    files = [as_file(draw_photo()), as_file(b"Dear diary", "diary.jpg"), as_file(draw_photo(RED))]
    page = pages.post("/closet/add/", {"photos": files})
    assert "diary.jpg" in page.text
    assert Item.objects.count() == 2


def test_an_upload_while_the_store_is_down_says_to_try_again(api, store):
    store.write_text("A file stands where the folder should be.")
    assert send(api, draw_photo()).status_code == 503
    assert not Item.objects.exists()


def test_where_a_photo_was_taken_is_neither_served_nor_kept(api, pages, work, store, stored):
    exif = Image.Exif()
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "my own street"}
    data = encode(decode(draw_photo(NAVY)), "JPEG", exif=exif)
    assert b"my own street" in data
    pending = send(api, data).data
    assert pending["image_url"] is None
    assert pages.get(f"/pictures/{pending['photo_id']}/upload.webp").status_code == 404
    work()
    assert len(stored()) == 4
    assert not any(b"my own street" in (store / key).read_bytes() for key in stored())


def test_the_add_page_polls_only_while_photos_are_being_read(api, pages, work):
    send(api, draw_photo())
    assert "every 1500ms" in pages.get("/closet/add/progress/").text
    work()
    done = pages.get("/closet/add/progress/").text
    assert "Navy T-shirt" in done
    assert "every 1500ms" not in done
