"""Gives a measured colour the name from the vocabulary that a person would use."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color.oklab import parse_hex
from wardrobe.vocabulary.entries import Color

# A camera exposes towards mid grey, so black cloth comes out lighter than it is, and white darker.
_SEEN_LIGHTNESS = (0.0, 0.37, 0.60, 0.82, 1.0)
_TRUE_LIGHTNESS = (0.0, 0.30, 0.60, 0.90, 1.0)
_LIGHTNESS_WEIGHT = 0.5
# People notice a faint tint, which parts navy from black, more than a change in a strong one.
_CHROMA_KNEE = 0.04
_CHROMA_WEIGHT = 0.07
_HUE_WEIGHT = 0.9


def name_color(oklab: Floats, *, colors: Sequence[Color]) -> Color:
    swatches = _measure_swatches(tuple(color.hex for color in colors))
    lightness = np.interp(oklab[0], _SEEN_LIGHTNESS, _TRUE_LIGHTNESS)
    strength, hue = _split_tint(oklab)
    strengths, hues = _split_tint(swatches)
    hue_gap = 2 * np.sqrt(strength * strengths) * np.sin((hues - hue) / 2)
    distance = (
        (_LIGHTNESS_WEIGHT * (swatches[:, 0] - lightness)) ** 2
        + (strengths - strength) ** 2
        + (_HUE_WEIGHT * hue_gap) ** 2
    )
    return colors[int(distance.argmin())]


def _split_tint(oklab: Floats) -> tuple[Floats, Floats]:
    a, b = oklab[..., 1], oklab[..., 2]
    return _CHROMA_WEIGHT * np.log1p(np.hypot(a, b) / _CHROMA_KNEE), np.arctan2(b, a)


@lru_cache(maxsize=4)
def _measure_swatches(codes: tuple[str, ...]) -> Floats:
    return np.array([parse_hex(code) for code in codes])
