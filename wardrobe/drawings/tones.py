"""Derives a drawing's lines, shadows and trims from the colour of its cloth."""

import re
from dataclasses import dataclass

_HEX_COLOR = re.compile(r"#[0-9a-fA-F]{6}")

# Below this brightness a darker line would vanish, into the cloth and into a dark page alike.
_DARK_CLOTH = 0.27
# Above this, a pale print would not show.
_PALE_CLOTH = 0.62

_BLACK = "#0c0a0a"
_WHITE = "#ffffff"
_CREAM = "#f4eee1"
_NAVY = "#27324f"
_HORN = "#4a3526"


@dataclass(frozen=True, kw_only=True)
class Tones:
    plain: str  # the cloth without its pattern
    line: str  # outlines, seams and stitching
    shade: str  # laid thinly over the cloth for folds and cast shadows
    glow: str  # likewise for highlights
    inside: str  # the lining, seen through an opening
    button: str
    trim: str  # contrasting panels and straps
    ink: str  # a pattern's second colour


def derive_tones(*, color: str, accent: str | None = None) -> Tones:
    _check_color(color)
    if accent is not None:
        _check_color(accent)
    brightness = _measure_brightness(color)
    is_dark, is_pale = brightness < _DARK_CLOTH, brightness > _PALE_CLOTH
    # Multiplying a colour by itself deepens it without greying it, as a real shadow does.
    shade = _mix(_multiply(color, color), _BLACK, share=0.6)
    glow = _mix(color, _WHITE, share=0.3 + 0.7 * brightness)
    return Tones(
        plain=color,
        line=_mix(color, _WHITE, share=0.3) if is_dark else _mix(color, shade, share=0.6),
        shade=shade,
        glow=glow,
        inside=_mix(color, shade, share=0.28 if is_pale else 0.55),
        button=_mix(color, _HORN, share=0.75),
        trim=accent or (_mix(color, shade, share=0.2) if is_pale else _mix(color, glow, share=0.4)),
        ink=accent or (_NAVY if is_pale else _CREAM),
    )


def _check_color(color: str) -> None:
    # Colours are written straight into markup, so nothing else may pass for one.
    if not _HEX_COLOR.fullmatch(color):
        raise ValueError(f"{color!r} is not a colour of the form #rrggbb.")


def _measure_brightness(color: str) -> float:
    red, green, blue = _read_channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _mix(base: str, other: str, *, share: float) -> str:
    pairs = zip(_read_channels(base), _read_channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _multiply(base: str, other: str) -> str:
    pairs = zip(_read_channels(base), _read_channels(other), strict=True)
    return "#" + bytes(a * b // 255 for a, b in pairs).hex()


def _read_channels(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))
