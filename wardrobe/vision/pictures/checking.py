"""Refuses a file that cannot become a picture, as far as possible without decoding it."""

from io import BytesIO

from PIL.ImageFile import ImageFile

from wardrobe.vision.pictures.formats import DECODER_ERRORS, MAX_PIXELS, detect_format

_MEGABYTE = 1024 * 1024
_MEGAPIXEL = 1_000_000

MAX_BYTES = 32 * _MEGABYTE
# Anything but a baseline JPEG is held whole in memory while it decodes.
MAX_FULL_DECODE_PIXELS = 65 * _MEGAPIXEL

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
    if not data.endswith(file_format.ending):
        data += file_format.ending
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
