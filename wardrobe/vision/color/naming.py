"""Gives a measured colour the name from the vocabulary that a person would use."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color.oklab import parse_hex, stress_tint
from wardrobe.vocabulary.entries import Color
from wardrobe.vocabulary.terms import BasicColor

# A camera exposes towards mid grey, so dark cloth comes out lighter than it is.
_SEEN_LIGHTNESS = (0.0, 0.37, 0.60, 1.0)
_TRUE_LIGHTNESS = (0.0, 0.32, 0.60, 1.0)
_LIGHTNESS_WEIGHT = 7
# These differ from grey and yellow by their shine, which a colour does not show.
_METALS = frozenset({"silver", "gold"})


def name_color(oklab: Floats, *, basic: BasicColor, colors: Sequence[Color]) -> Color:
    """The nearest shade of the basic colour, or of any if staff have left it none."""
    colors = [each for each in colors if each.basic == basic and each.name not in _METALS] or colors
    swatches = _measure_swatches(tuple(color.hex for color in colors))
    lightness = np.interp(oklab[0], _SEEN_LIGHTNESS, _TRUE_LIGHTNESS)
    tint_gaps = np.linalg.norm(stress_tint(swatches) - stress_tint(oklab), axis=1)
    gaps = np.hypot(_LIGHTNESS_WEIGHT * (swatches[:, 0] - lightness), tint_gaps)
    return colors[int(gaps.argmin())]


@lru_cache(maxsize=32)
def _measure_swatches(codes: tuple[str, ...]) -> Floats:
    return np.array([parse_hex(code) for code in codes])
