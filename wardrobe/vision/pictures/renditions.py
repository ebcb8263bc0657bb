"""Encodes, turns and crops what is stored for each photo, cheaply enough for a request."""

from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageChops

from wardrobe.vision.pictures.decoding import PictureError, decode_picture

CONTENT_TYPE = "image/webp"
EXTENSION = "webp"
THUMBNAIL_SIDE = 384
# Enough for a screen. Only the uncut picture is larger, so that a part cut from it stays sharp.
SHOWN_SIDE = 1024

_WORTH_HALVING = 1400
_QUALITY = 82
# libwebp's quickest method: several times faster than its default, for slightly larger files.
_METHOD = 0
# Fainter pixels than this do not stretch the box.
_VISIBLE_ALPHA = 16
_PIECE_MARGIN = 0.15
_PROPORTION_SLACK = 0.01


class Box(NamedTuple):
    """Pixels of the stored picture; right and bottom are exclusive."""

    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Renditions:
    """WebP files. With no mask there is no cut-out, and the thumbnail shows the whole picture.

    The mask has the picture's shape, and may be smaller.
    """

    picture: bytes
    thumbnail: bytes
    mask: bytes | None = None
    cutout: bytes | None = None


def encode_renditions(
    picture: Image.Image, *, mask: Image.Image | None, stored_picture: bytes | None = None
) -> Renditions:
    """Pass `stored_picture` when only the mask has changed, so that it is not compressed twice."""
    encoded = stored_picture or encode_picture(picture)
    if mask is None:
        return Renditions(picture=encoded, thumbnail=encode_thumbnail(picture))
    cutout = crop_cutout(picture, mask=mask)
    return Renditions(
        picture=encoded,
        thumbnail=encode_thumbnail(cutout),
        mask=encode_mask(mask),
        cutout=encode_picture(cutout),
    )


def cut_piece(picture: Image.Image, *, mask: Image.Image) -> Renditions:
    """One garment as a picture of its own, with enough round it to mend its cut-out."""
    box = find_box(mask)
    margin = round(_PIECE_MARGIN * max(box.right - box.left, box.bottom - box.top))
    around = Box(
        max(box.left - margin, 0),
        max(box.top - margin, 0),
        min(box.right + margin, mask.width),
        min(box.bottom + margin, mask.height),
    )
    part = picture.crop(_enlarge_box(around, by=picture.width / mask.width))
    return encode_renditions(part, mask=mask.crop(around))


def shrink_to_show(picture: Image.Image) -> Image.Image:
    """To `SHOWN_SIDE` at most. Halving is several times quicker, where it loses little."""
    if max(picture.size) > _WORTH_HALVING:
        return picture.reduce(2)
    scale = min(1, SHOWN_SIDE / max(picture.size))
    size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
    return picture.resize(size, Image.Resampling.BOX)


def encode_thumbnail(picture: Image.Image) -> bytes:
    small = picture.copy()
    small.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE), Image.Resampling.HAMMING)
    return encode_picture(small)


def encode_mask(mask: Image.Image) -> bytes:
    """Lossless and full-frame, white on the garment, so that it can be edited again and again."""
    return encode_picture(mask, lossless=True)


def decode_mask(data: bytes) -> Image.Image:
    """White is garment; black or see-through, as a canvas leaves what is erased, is not."""
    picture = decode_picture(data, side=SHOWN_SIDE)
    mask = picture.getchannel("G")
    return ImageChops.darker(mask, picture.getchannel("A")) if picture.mode == "RGBA" else mask


def has_shape(size: tuple[int, int], *, of: tuple[int, int]) -> bool:
    """Whether one is the other at some scale, but for rounding."""
    (width, height), (other_width, other_height) = size, of
    slack = _PROPORTION_SLACK * width * other_height + other_width + other_height
    return all(of) and abs(width * other_height - height * other_width) <= slack


def find_box(mask: Image.Image) -> Box:
    """The tightest box round the garment, or the whole frame if the mask is empty."""
    visible = mask.point(lambda alpha: 255 if alpha >= _VISIBLE_ALPHA else 0)
    return Box(*(visible.getbbox() or (0, 0, *mask.size)))


def crop_cutout(picture: Image.Image, *, mask: Image.Image) -> Image.Image:
    box = find_box(mask)
    cutout = shrink_to_show(picture.crop(_enlarge_box(box, by=picture.width / mask.width)))
    cutout.putalpha(mask.crop(box).resize(cutout.size, Image.Resampling.BILINEAR))
    return cutout


def _enlarge_box(box: Box, *, by: float) -> Box:
    return Box(*(round(edge * by) for edge in box))


def encode_picture(image: Image.Image, *, lossless: bool = False) -> bytes:
    file = BytesIO()
    # In lossless mode "quality" means effort.
    image.save(file, "WEBP", lossless=lossless, quality=0 if lossless else _QUALITY, method=_METHOD)
    return file.getvalue()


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
