"""The accepted file formats: how to recognise each, and how to tell that a file is whole."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO

from PIL import AvifImagePlugin, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin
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
