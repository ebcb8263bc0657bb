"""No file leaves with the place where it was taken, read or not."""

import pillow_heif
import pytest
from django.core.management import call_command
from PIL import ExifTags, Image

from tests.people import connect
from tests.transfer.files import export, pack, post_file, send_file, unpack
from tests.wardrobe.photos.pictures import NAVY, RED, decode, draw_photo, encode
from wardrobe.models import Item, Photo
from wardrobe.services import queue
from wardrobe.services.uploads import add_item_from_photo
from wardrobe.vision.pictures.decoding import decode_picture

PLACE = b"my own street"


def take_photo(format="JPEG"):
    """Held sideways, with its place in the EXIF and the XMP."""
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: PLACE.decode()}
    sideways = decode(draw_photo(NAVY, lower=RED)).transpose(Image.Transpose.ROTATE_90)
    data = encode(sideways, format, exif=exif.tobytes(), xmp=b"<x>%s</x>" % PLACE)
    assert PLACE in data
    return data


def export_files(closet):
    files = unpack(export(closet))
    assert not [path for path, data in files.items() if PLACE in data]
    return files


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_an_unread_photo_is_exported_upright_and_without_its_place(closet, format):
    data = take_photo(format)
    add_item_from_photo(closet=closet, data=data)
    (sent,) = (each for path, each in export_files(closet).items() if path.startswith("uploads/"))
    assert (decode(sent).size, decode(sent).info) == ((120, 160), {})
    assert decode(sent).tobytes() == decode_picture(data).tobytes()


def test_a_backup_holds_neither_an_upload_s_place_nor_an_import_s(closet, api, tmp_path):
    data = take_photo()
    item, _ = add_item_from_photo(closet=closet, data=data)
    assert post_file(api, take_photo("PNG"), "coat.png", preview="true").status_code == 201
    call_command("backup", str(tmp_path / "site.zip"))
    files = unpack((tmp_path / "site.zip").read_bytes())
    assert not [path for path, each in files.items() if PLACE in each]
    saved = decode(files[f"pictures/{item.cover.upload}"])
    assert saved.tobytes() == decode_picture(data).tobytes()


def test_a_failed_photo_is_restored_and_its_original_is_still_known(closet, stranger, work):
    data = take_photo()
    add_item_from_photo(closet=closet, data=data)
    queue.give_up(queue.claim(list(queue.Job)), error="The worker kept stopping.")
    send_file(connect(stranger), pack(export_files(closet)), "wearly.zip")
    restored = Photo.objects.of(stranger).get()
    assert queue.retry_photo(photo=restored)
    work()
    item, is_new = add_item_from_photo(closet=stranger, data=data)
    assert (is_new, item.kind, item.cover.height) == (False, "t-shirt", 160)


def test_a_file_too_damaged_to_read_stays_behind_and_its_item_goes(closet, stranger, work):
    data = take_photo("PNG")
    start = data.index(b"IDAT") + 4
    damaged = data[:start] + bytes(20) + data[start + 20 :]
    add_item_from_photo(closet=closet, data=damaged, changes={"name": "Old shirt"})
    work()
    assert Item.objects.get().classification_status == "failed"
    send_file(connect(stranger), pack(export_files(closet)), "wearly.zip")
    assert Item.objects.of(stranger).get().name == "Old shirt"


def test_a_picture_put_into_an_export_by_hand_is_served_without_its_place(
    closet, stranger, photograph
):
    photograph()
    files, api = export_files(closet), connect(stranger)
    (path,) = (path for path in files if path.startswith("pictures/"))
    send_file(api, pack(files | {path: take_photo("WEBP")}), "wearly.zip")
    served = api.get(api.get("/api/v1/items/").data["results"][0]["image_url"]).content
    assert (decode(served).size, PLACE in served) == ((120, 160), False)
