"""Draws a garment of a kind in a colour, to stand in for a photo."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from string import Template

from wardrobe.vocabulary.terms import Pattern, Slot, split_words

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
    # Colours are written straight into markup, so nothing else may pass for one.
    for each in (color, accent):
        if each is not None and not _HEX_COLOR.fullmatch(each):
            raise ValueError(f"{each!r} is not a colour of the form #rrggbb.")
    brightness = _measure_brightness(color)
    is_dark, is_pale = brightness < _DARK_CLOTH, brightness > _PALE_CLOTH
    shade = _mix(_deepen(color), _BLACK, share=0.6)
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


def _measure_brightness(color: str) -> float:
    red, green, blue = _read_channels(color)
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


def _mix(base: str, other: str, *, share: float) -> str:
    pairs = zip(_read_channels(base), _read_channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _deepen(color: str) -> str:
    """Multiplying a colour by itself deepens it without greying it, as a real shadow does."""
    return "#" + bytes(level**2 // 255 for level in _read_channels(color)).hex()


def _read_channels(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))


# Which drawing shows which kind. A file in `garments/` named after a kind is all that it takes.

_SHARED: Mapping[str, str] = {
    "accessory": "silk-scarf",
    "bra": "sports-bra",
    "coat": "wool-coat",
    "dress-shirt": "shirt",
    "shoes": "dress-shoes",
    "suit-jacket": "blazer",
}
_BY_SLOT: Mapping[Slot, str] = {
    Slot.UPPER: "t-shirt",
    Slot.LOWER: "trousers",
    Slot.ONE_PIECE: "dress",
    Slot.MID_LAYER: "sweater",
    Slot.JACKET: "blazer",
    Slot.COAT: "jacket",
    Slot.SHOES: "trainers",
    Slot.ACCESSORY: "silk-scarf",
}
# Shirting and suiting are striped finely and lengthways; jersey and knits broadly and across.
_PINSTRIPED = frozenset(
    {
        "blazer",
        "blouse",
        "chinos",
        "dress-trousers",
        "dungarees",
        "evening-shirt",
        "jumpsuit",
        "kurta",
        "overshirt",
        "pinafore",
        "playsuit",
        "sherwani",
        "shirt",
        "shorts",
        "suit",
        "thobe",
        "trousers",
        "tuxedo",
        "tuxedo-jacket",
        "tuxedo-trousers",
        "waistcoat",
    }
)


def choose_drawing(*, kind: str, slot: Slot) -> str:
    name = "-".join(split_words(kind))
    if name in list_drawings():
        return name
    return _SHARED.get(name, _BY_SLOT[slot])


@cache
def list_drawings() -> frozenset[str]:
    folder = files("wardrobe.drawings") / "garments"
    return frozenset(file.name.removesuffix(".svg") for file in folder.iterdir())


# Colours in a garment's drawing. Each file in `garments/` is an SVG whose viewBox is tight around
# the garment. It names its colours by the fields of `Tones` (`$line`), fills with `$cloth` wherever
# a pattern belongs, and leaves `$defs` for the shared gradients and the pattern's tile. A tile in
# `patterns/` sets its own `fill`: otherwise it would inherit itself from the garment, and resvg
# would crash the process. Its ground overshoots its edges, or hairlines would show between tiles.


def draw_garment(
    *, kind: str, slot: Slot, color: str, accent: str | None = None, pattern: Pattern | None = None
) -> str:
    """A standalone SVG. Raises `ValueError` for a colour that is not `#rrggbb`.

    The accent colours the pattern or, on plain cloth, trims such as a trainer's heel tab.
    """
    tones = asdict(derive_tones(color=color, accent=accent))
    defs = _read_template("shading.svg").substitute(tones)
    drawing = choose_drawing(kind=kind, slot=slot)
    cloth = tones["plain"]
    if pattern and pattern != Pattern.SOLID:
        tile = "pinstriped" if pattern == Pattern.STRIPED and drawing in _PINSTRIPED else pattern
        defs += _read_template(f"patterns/{tile}.svg").substitute(tones)
        cloth = "url(#cloth)"
    garment = _read_template(f"garments/{drawing}.svg")
    return garment.substitute(tones, cloth=cloth, defs=defs)


@cache
def _read_template(path: str) -> Template:
    return Template(files("wardrobe.drawings").joinpath(path).read_text("utf-8"))
