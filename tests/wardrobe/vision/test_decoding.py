import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image, ImageCms

from tests.wardrobe.vision.drawn import RED, draw_photo, encode
from wardrobe.vision.pictures.decoding import (
    MAX_BYTES,
    MAX_SIDE,
    PictureError,
    check_picture,
    decode_picture,
)
from wardrobe.vision.pictures.renditions import encode_picture

SMALL = draw_photo().resize((60, 80))


def encode_as(format):
    if format == "HEIF":
        pillow_heif.register_heif_opener()
    return encode(SMALL, format)


def differ(first, second):
    return np.abs(np.asarray(first, int) - np.asarray(second, int)).mean()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_each_format_is_known_by_its_content(format):
    assert differ(decode_picture(encode_as(format)), SMALL) < 6


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
def test_a_file_cut_short_is_refused_before_decoding(format):
    data = encode_as(format)
    with pytest.raises(PictureError, match="cut short"):
        check_picture(data[: len(data) * 9 // 10])


ENDINGS = {"none": b"", "zeros": bytes(20_000), "Samsung": bytes(99) + b"SEFH\1\2\3\4SEFT"}


@pytest.mark.parametrize("ending", ENDINGS.values(), ids=ENDINGS)
def test_a_jpeg_with_no_end_marker_is_accepted_only_with_every_pixel(ending):
    data = encode_as("JPEG")
    assert decode_picture(data[:-2] + ending).tobytes() == decode_picture(data).tobytes()
    for missing in range(16, len(data) - 700, 7):
        with pytest.raises(PictureError, match="cut short"):
            check_picture(data[:-missing] + ending)


def test_a_samsung_photo_is_accepted_unless_it_is_cut_short(shared):
    data = (shared / "samples/field/samsung-no-eoi.jpg").read_bytes()
    assert decode_picture(data).size == (320, 400)
    with pytest.raises(PictureError, match="cut short"):
        check_picture(data[: len(data) // 2])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "empty"),
        (b"a shopping list", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40) + b"IEND\xaeB`\x82", "damaged"),
    ],
)
def test_a_bad_file_is_told_what_is_wrong(data, complaint):
    with pytest.raises(PictureError, match=complaint):
        decode_picture(data)


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(PictureError, match="32 MB"):
        check_picture(encode_as("JPEG") + bytes(MAX_BYTES))


def test_a_small_file_that_would_decode_hugely_is_refused():
    data = encode_as("PNG")
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + data[24:29]
    with pytest.raises(PictureError, match="too many pixels"):
        check_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


@pytest.mark.parametrize(
    ("orientation", "stored_as"),
    [
        (2, Image.Transpose.FLIP_LEFT_RIGHT),
        (3, Image.Transpose.ROTATE_180),
        (4, Image.Transpose.FLIP_TOP_BOTTOM),
        (5, Image.Transpose.TRANSPOSE),
        (6, Image.Transpose.ROTATE_90),
        (7, Image.Transpose.TRANSVERSE),
        (8, Image.Transpose.ROTATE_270),
    ],
)
def test_every_orientation_comes_out_upright(orientation, stored_as):
    upright = SMALL.copy()
    upright.paste(RED, (0, 0, 30, 24))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = encode(upright.transpose(stored_as), "JPEG", exif=exif, quality=95)
    assert differ(decode_picture(data), upright) < 4


def test_a_stored_picture_is_small_and_says_nothing_of_its_place():
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    picture = decode_picture(encode(SMALL.resize((1500, 2000)), "JPEG", exif=exif))
    assert max(picture.size) <= MAX_SIDE
    assert b"EXIF" not in encode_picture(picture)


def test_an_embedded_profile_is_applied():
    # Swapping the names of two primaries makes a profile in which "red" numbers mean green.
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"gXYZ", b"rXYZ").replace(b"????", b"gXYZ")
    data = encode(Image.new("RGB", (8, 8), (200, 0, 0)), icc_profile=swapped)
    assert decode_picture(data).getpixel((4, 4)) == pytest.approx((0, 200, 0), abs=4)


def test_sixteen_bit_grey_is_scaled_and_not_clipped():
    data = encode(Image.fromarray(np.full((8, 8), 0x8000, np.uint16)))
    assert decode_picture(data).getpixel((4, 4)) == pytest.approx((128, 128, 128), abs=1)


def test_what_a_web_process_imports_brings_no_heavy_library():
    script = (
        "import sys, wardrobe.vision.findings, wardrobe.vision.findings, wardrobe.vision.pictures;"
        "print(*{'cv2', 'numpy', 'onnxruntime', 'rembg'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
