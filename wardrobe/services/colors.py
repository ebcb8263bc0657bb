"""Turns the colour that a person names into the stored list of colours."""

from collections.abc import Sequence
from math import dist
from typing import Any

from PIL import ImageColor

from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.words import fold

MAX_COLORS = 3

_WEIGHTS = {1: (1.0,), 2: (0.7, 0.3), 3: (0.6, 0.25, 0.15)}


def read_colors(
    text: str, *, vocabulary: Vocabulary, current: Sequence[dict[str, Any]] = ()
) -> list[dict[str, Any]]:
    """Read `navy` or `white/gold`. Naming the main colour again keeps what a photo measured."""
    names = [" ".join(part.lower().split()) for part in text.split("/") if part.strip()]
    named = [_describe(name, vocabulary) for name in names[:MAX_COLORS]]
    if len(named) == 1 and current and current[0]["name"] == named[0]["name"]:
        return list(current)
    weights = _WEIGHTS.get(len(named), ())
    return [color | {"weight": weight} for color, weight in zip(named, weights, strict=True)]


def _describe(name: str, vocabulary: Vocabulary) -> dict[str, Any]:
    """The person's own word is kept, even one that the vocabulary lacks."""
    if known := vocabulary.find_color(name):
        return {"name": name, "basic": known.basic.value, "hex": known.hex}
    web_name = fold(name).replace(" ", "")
    if web_name in ImageColor.colormap and vocabulary.colors:
        rgb = ImageColor.getrgb(web_name)
        near = min(vocabulary.colors, key=lambda each: dist(rgb, ImageColor.getrgb(each.hex)))
        return {"name": name, "basic": near.basic.value, "hex": "#" + bytes(rgb).hex()}
    if mentioned := vocabulary.infer_color(name):
        return {"name": name, "basic": mentioned.basic.value, "hex": mentioned.hex}
    return {"name": name, "basic": None, "hex": None}
