"""Paints a flat-lay as one PNG, for dashboards and email."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO

import resvg_py
from PIL import Image, ImageFilter, ImageOps

from styling.flatlay.arrangement import Piece, arrange
from styling.flatlay.geometry import FRAME_HEIGHT, FRAME_WIDTH, LAYOUTS, SCALES, Box
from wardrobe.vocabulary.terms import Slot

GROUND = "#f3eee6"
_SHADOW_COLOR = "#3c2a19"
_SHADOW_OPACITY = 0.24
# In frame units, so that the shadow grows with the picture.
_SHADOW_BLUR = 0.9
_SHADOW_DROP = 0.8


@dataclass(frozen=True, kw_only=True)
class Pictured:
    """A piece with its picture: a drawing's SVG, or a photo in any format that Pillow reads."""

    slot: Slot
    kind: str
    picture: bytes


def render_flatlay_png(pieces: Sequence[Pictured], *, width: int = 800) -> bytes:
    unit = width / FRAME_WIDTH
    canvas = Image.new("RGB", (width, round(FRAME_HEIGHT * unit)), GROUND)
    by_key = {str(index): piece for index, piece in enumerate(pieces)}
    arrangement = arrange([Piece(key, piece.slot, piece.kind) for key, piece in by_key.items()])
    keys_by_place = {place: key for key, place in arrangement.places.items()}
    for place, box in LAYOUTS[arrangement.layout].items():
        if key := keys_by_place.get(place):
            room = box.shrink(scale=SCALES[arrangement.sizes[key]])
            _lay_down(canvas=canvas, picture=by_key[key].picture, box=room, unit=unit)
    png = BytesIO()
    canvas.save(png, "PNG")
    return png.getvalue()


def _lay_down(*, canvas: Image.Image, picture: bytes, box: Box, unit: float) -> None:
    width, height = max(1, round(box.width * unit)), max(1, round(box.height * unit))
    garment = _decode_to_fit(picture=picture, width=width, height=height)
    left = round(box.left * unit + (width - garment.width) / 2)
    top = round(box.top * unit + (height - garment.height) * box.rest)
    shadow = Image.new("L", canvas.size)
    shadow.paste(round(255 * _SHADOW_OPACITY), (left, top + round(_SHADOW_DROP * unit)), garment)
    canvas.paste(_SHADOW_COLOR, mask=shadow.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * unit)))
    canvas.paste(garment, (left, top), garment)


def _decode_to_fit(*, picture: bytes, width: int, height: int) -> Image.Image:
    if picture.lstrip().startswith(b"<"):
        # Drawings hold no text, and loading the system's fonts would be most of the work.
        picture = bytes(
            resvg_py.svg_to_bytes(svg_string=picture.decode(), width=width, skip_system_fonts=True)
        )
    with Image.open(BytesIO(picture)) as decoded:
        return ImageOps.contain(decoded.convert("RGBA"), (width, height), Image.Resampling.LANCZOS)
