"""Turns any accepted file into a small, upright sRGB picture with no metadata."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms

from wardrobe.vision.pictures.checking import DAMAGED, PictureError, open_picture
from wardrobe.vision.pictures.formats import DECODER_ERRORS

MAX_SIDE = 1024
# JPEG decodes at a half, a quarter or an eighth. Settling for a little under MAX_SIDE lets a
# 12-megapixel photo decode at a quarter and skip resizing altogether.
_ENOUGH_SIDE = 960
_OPAQUE = 255
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_picture(data: bytes) -> Image.Image:
    """Return RGB, or RGBA if any pixel is see-through. Raise `PictureError` for a bad file."""
    source = open_picture(data)
    try:
        scale = min(1, _ENOUGH_SIDE / max(source.size))
        source.draft(None, (max(1, int(source.width * scale)), max(1, int(source.height * scale))))
        source.load()
        picture = _widen_mode(source)
        turn, profile = _read_turn(source), source.info.get("icc_profile")
        picture.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.BICUBIC)
    except DECODER_ERRORS as error:
        raise PictureError(DAMAGED) from error
    picture = _convert_to_srgb(picture, profile=profile)
    if turn is not None:
        picture = picture.transpose(turn)
    picture.info = {}
    return picture


def _read_turn(source: Image.Image) -> Image.Transpose | None:
    """Broken EXIF is no reason to lose a photo."""
    with suppress(*DECODER_ERRORS):
        return _TURNS.get(source.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _widen_mode(source: Image.Image) -> Image.Image:
    """Move to a mode that resamples well, and that an embedded profile still describes."""
    if source.mode.startswith("I"):
        # Converting 16-bit grey directly would clip it instead of scaling it.
        return source.point(lambda level: level / 257).convert("L")
    if source.has_transparency_data:
        return source if source.mode == "RGBA" else source.convert("RGBA")
    return source if source.mode in {"RGB", "L", "CMYK"} else source.convert("RGB")


def _convert_to_srgb(picture: Image.Image, *, profile: bytes | None) -> Image.Image:
    alpha = picture.getchannel("A") if picture.mode == "RGBA" else None
    colors = picture.convert("RGB") if alpha else picture
    if profile:
        # With an unusable profile, sRGB is the best guess left.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB")
            colors = converted or colors
    colors = colors.convert("RGB")
    if alpha and alpha.getextrema() != (_OPAQUE, _OPAQUE):
        colors.putalpha(alpha)
    return colors
