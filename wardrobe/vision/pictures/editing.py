"""Turns, crops and strips stored pictures, cheaply enough to do within a request."""

from io import BytesIO

from PIL import Image

from wardrobe.vision.pictures.checking import PictureError
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.pictures.renditions import Box, Renditions, decode_mask, encode_renditions

# Less than two of the backbone's patches shows nothing that it could recognise.
MIN_CROP_SIDE = 24


def turn_renditions(*, picture: bytes, mask: bytes | None, quarter_turns: int) -> Renditions:
    """Make every rendition afresh, turned clockwise; a negative number turns the other way."""
    return encode_renditions(
        _turn(decode_picture(picture), quarter_turns),
        mask=_turn(decode_mask(mask), quarter_turns) if mask else None,
    )


def crop_picture(picture: bytes, *, box: Box) -> bytes:
    """A file to read as a photo of its own. What lies outside the picture is left out."""
    image = decode_picture(picture)
    left, top = max(box.left, 0), max(box.top, 0)
    right, bottom = min(box.right, image.width), min(box.bottom, image.height)
    if min(right - left, bottom - top) < MIN_CROP_SIDE:
        raise PictureError("This box is too small. Draw it round the whole garment.")
    return _encode_for_reading(image.crop((left, top, right, bottom)))


def strip_picture(data: bytes) -> bytes:
    """A file that reads exactly as this one does, and holds nothing but its upright pixels."""
    return _encode_for_reading(decode_picture(data))


def _encode_for_reading(image: Image.Image) -> bytes:
    """Lossless, since it is compressed again when it is stored."""
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _turn(image: Image.Image, quarter_turns: int) -> Image.Image:
    return image.rotate(-90 * quarter_turns, expand=True)
