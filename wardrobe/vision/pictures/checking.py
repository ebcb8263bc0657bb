"""Refuses a file that cannot become a picture, from its structure and without decoding it."""

import struct
from io import BytesIO

from PIL import Image
from PIL.ImageFile import ImageFile

from wardrobe.vision.pictures.formats import detect_format

_MEGABYTE = 1024 * 1024
_MEGAPIXEL = 1_000_000

MAX_BYTES = 32 * _MEGABYTE
# A baseline JPEG decodes at an eighth of its size, so a 200-megapixel phone photo is cheap.
MAX_PIXELS = 210 * _MEGAPIXEL
# Anything else, a progressive JPEG included, is held whole in memory while it decodes.
MAX_FULL_DECODE_PIXELS = 65 * _MEGAPIXEL

# What Pillow, libavif and libheif raise between them on meeting bad data.
DECODER_ERRORS = (
    EOFError,
    Image.DecompressionBombError,
    OSError,
    RuntimeError,
    SyntaxError,
    ValueError,
    struct.error,
)
DAMAGED = "This picture is damaged and cannot be read. Try the original file or a new photo."


class PictureError(ValueError):
    """Its text tells the person what is wrong with their file."""


def check_picture(data: bytes) -> None:
    """Raise `PictureError` unless this looks like a whole picture within the limits."""
    open_picture(data).close()


def open_picture(data: bytes) -> ImageFile:
    """Check the file and read its header, leaving the pixels undecoded."""
    if not data:
        raise PictureError("This file is empty. Choose the photo again.")
    if len(data) > MAX_BYTES:
        raise PictureError(
            f"This file is too large: the limit is {MAX_BYTES // _MEGABYTE} MB. "
            "Send a smaller copy."
        )
    file_format = detect_format(data)
    if file_format is None:
        raise PictureError(
            "This file is not a picture that Wearly can read. Use JPEG, HEIC, PNG, WebP or AVIF."
        )
    if not file_format.is_whole(data):
        raise PictureError("This picture is cut short: the file is incomplete. Send it again.")
    try:
        image = file_format.open(BytesIO(data))
    except DECODER_ERRORS as error:
        raise PictureError(DAMAGED) from error
    _check_pixels(image)
    return image


def _check_pixels(image: ImageFile) -> None:
    decodes_small = image.format == "JPEG" and not image.info.get("progressive")
    limit = MAX_PIXELS if decodes_small else MAX_FULL_DECODE_PIXELS
    if image.width * image.height > limit:
        raise PictureError(
            f"This picture has too many pixels ({image.width:,} × {image.height:,}): the limit "
            f"for this format is {limit // _MEGAPIXEL} megapixels. Send a smaller copy."
        )
