"""Colours in a garment's drawing.

Each file in `garments/` is an SVG whose viewBox is tight around the garment. It names its colours
by the fields of `Tones` (`$line`), fills with `$cloth` wherever a pattern belongs, and leaves
`$defs` for the shared gradients and the pattern's tile. A tile in `patterns/` sets its own `fill`:
otherwise it would inherit itself from the garment, and resvg would crash the process. Its ground
overshoots its edges, or hairlines would show between tiles.
"""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from string import Template

from wardrobe.drawings.catalog import choose_drawing, choose_tile
from wardrobe.drawings.tones import derive_tones
from wardrobe.vocabulary.terms import Pattern, Slot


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
        tile = choose_tile(drawing=drawing, pattern=pattern)
        defs += _read_template(f"patterns/{tile}.svg").substitute(tones)
        cloth = "url(#cloth)"
    garment = _read_template(f"garments/{drawing}.svg")
    return garment.substitute(tones, cloth=cloth, defs=defs)


@cache
def _read_template(path: str) -> Template:
    return Template(files("wardrobe.drawings").joinpath(path).read_text("utf-8"))
