"""Turns any accepted file into a small, upright sRGB picture with no metadata, or refuses it."""

import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO

from PIL import (
    AvifImagePlugin,
    ExifTags,
    Image,
    ImageCms,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    WebPImagePlugin,
)
from PIL.ImageFile import ImageFile
from pillow_heif import HeifImageFile

# A baseline JPEG decodes at an eighth of its size, so a 200-megapixel phone photo is cheap.
MAX_PIXELS = 210_000_000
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

_JPEG_START = b"\xff\xd8\xff"
_JPEG_END = b"\xff\xd9"
_JPEG_SCAN = 0xDA
_JPEG_PADDING = 0xFF
# libjpeg reads this far ahead of the last pixel.
_JPEG_LOOKAHEAD = bytes(8)
_PNG_START = b"\x89PNG\r\n\x1a\n"
_PNG_END = b"IEND\xaeB`\x82"
_AVIF_BRANDS = frozenset({b"avif", b"avis"})
_HEIF_BRANDS = frozenset({b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"})
# Real files have a few dozen sections ahead of their pixels; the cap keeps a crafted one quick.
_MAX_SECTIONS = 4096


@dataclass(frozen=True, kw_only=True)
class Format:
    """Naming the reader keeps Pillow's other formats, and its global pixel limit, out of play."""

    open: Callable[[BytesIO], ImageFile]
    is_whole: Callable[[bytes], bool]
    # Its reader waits for this, though a whole file may lack it.
    ending: bytes = b""


def detect_format(data: bytes) -> Format | None:
    """Go by content, since phones and chat apps often leave the wrong extension."""
    if data.startswith(_JPEG_START):
        return Format(open=JpegImagePlugin.JpegImageFile, is_whole=_is_whole_jpeg, ending=_JPEG_END)
    if data.startswith(_PNG_START):
        return Format(open=PngImagePlugin.PngImageFile, is_whole=_is_whole_png)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return Format(open=WebPImagePlugin.WebPImageFile, is_whole=_is_whole_webp)
    if data[4:8] == b"ftyp":
        header = data[: min(int.from_bytes(data[:4]), 256)]
        brands = {header[start : start + 4] for start in range(8, len(header), 4)}
        if brands & _AVIF_BRANDS:
            return Format(open=AvifImagePlugin.AvifImageFile, is_whole=_has_whole_boxes)
        if brands & _HEIF_BRANDS:
            return Format(open=HeifImageFile, is_whole=_has_whole_boxes)
    return None


def _is_whole_jpeg(data: bytes) -> bool:
    """Look for the end marker after the headers, whose embedded thumbnail has one of its own."""
    position = 2
    is_multi_picture = False
    for _ in range(_MAX_SECTIONS):
        position = data.find(b"\xff", position)
        if not 0 <= position < len(data) - 4:
            return False
        marker = data[position + 1]
        if marker == _JPEG_SCAN:
            end = data.find(_JPEG_END, position)
            if end < 0:
                return _has_every_pixel(data)
            return not (is_multi_picture and _has_unfinished_frame(data, end + 2))
        if marker == _JPEG_PADDING:
            position += 1
        else:
            is_multi_picture |= data.startswith(b"MPF\0", position + 4)
            position += 2 + int.from_bytes(data[position + 2 : position + 4])
    return False


def _has_every_pixel(data: bytes) -> bool:
    """Some phones write no end marker, and then only decoding tells whether anything is missing.

    Samsung's trailer goes first, as do the zeros that a broken download leaves, since a decoder
    would take either for pixels.
    """
    scan = data.rpartition(b"SEFH")[0] if data.endswith(b"SEFT") else data
    try:
        image = JpegImagePlugin.JpegImageFile(BytesIO(scan.rstrip(b"\0") + _JPEG_LOOKAHEAD))
        if image.info.get("progressive") or image.width * image.height > MAX_PIXELS:
            return False
        image.draft("L", (1, 1))
        image.load()
    except DECODER_ERRORS:
        return False
    return True


def _has_unfinished_frame(data: bytes, position: int) -> bool:
    """Only a frame that follows at once counts: motion photos append a video, which is no JPEG."""
    start = data.find(_JPEG_START, position, position + 16)
    return start >= 0 and not _is_whole_jpeg(data[start:].replace(b"MPF\0", b"\0\0\0\0"))


def _is_whole_png(data: bytes) -> bool:
    return data.rfind(_PNG_END) >= 0


def _is_whole_webp(data: bytes) -> bool:
    return len(data) >= 8 + int.from_bytes(data[4:8], "little")


def _has_whole_boxes(data: bytes) -> bool:
    """HEIC and AVIF are a row of boxes that each state their length; `mdat` holds the pixels."""
    position = 0
    missing = {b"meta", b"mdat"}
    for _ in range(_MAX_SECTIONS):
        if position + 8 > len(data):
            return False
        length = int.from_bytes(data[position : position + 4])
        missing.discard(data[position + 4 : position + 8])
        if length == 1:  # the real length follows, in 64 bits
            length = int.from_bytes(data[position + 8 : position + 16])
        position += length or len(data) - position
        if not missing:
            return position <= len(data)
    return False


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


MAX_SIDE = 2048
# JPEG decodes at a half, a quarter or an eighth. Settling for a little under MAX_SIDE lets a
# 12-megapixel photo decode at a half and skip resizing altogether.
_ENOUGH_SHARE = 15 / 16
_OPAQUE = 255


def decode_picture(data: bytes, *, side: int = MAX_SIDE) -> Image.Image:
    """Return RGB, or RGBA if any pixel is see-through. Raise `PictureError` for a bad file."""
    source = open_picture(data)
    try:
        scale = min(1, _ENOUGH_SHARE * side / max(source.size))
        source.draft(None, (max(1, int(source.width * scale)), max(1, int(source.height * scale))))
        source.load()
        picture = _widen_mode(source)
        turn, profile = _read_turn(source), source.info.get("icc_profile")
        picture.thumbnail((side, side), Image.Resampling.BICUBIC)
    except DECODER_ERRORS as error:
        raise PictureError(DAMAGED) from error
    picture = _convert_to_srgb(picture, profile=profile)
    picture.info = {}
    # Turned only now, when it is small.
    picture.getexif()[ExifTags.Base.Orientation] = turn
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _read_turn(source: Image.Image) -> object:
    """Broken EXIF is no reason to lose a photo."""
    with suppress(*DECODER_ERRORS):
        return source.getexif().get(ExifTags.Base.Orientation)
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
