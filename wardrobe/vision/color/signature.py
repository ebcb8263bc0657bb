"""Sums up many pixels' colours as one vector, since the backbone pays colour little heed."""

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color.oklab import convert_to_oklab, stress_tint

_SAMPLES = 400
_LIGHTNESS_RANGE = (0.15, 0.95)
_MAX_TINT = 2.0
_BLUR = 0.6  # of a step between bins


def sign_colors(light: Floats, *, steps: tuple[int, int] = (7, 9)) -> Floats:
    """A unit vector: the square roots of a soft histogram, in `steps` of lightness and of tint."""
    if not len(light):
        light = np.full((1, 3), 0.5)
    oklab = convert_to_oklab(light[:: max(1, len(light) // _SAMPLES)])
    tints = np.linspace(-_MAX_TINT, _MAX_TINT, steps[1])
    by_lightness = _share_out(oklab[:, 0], bins=np.linspace(*_LIGHTNESS_RANGE, steps[0]))
    by_a, by_b = (_share_out(axis, bins=tints) for axis in stress_tint(oklab).T)
    counts = by_lightness.T @ (by_a[:, :, None] * by_b[:, None]).reshape(len(oklab), -1)
    signature: Floats = np.sqrt(counts.ravel() / counts.sum())
    return signature


def _share_out(values: Floats, *, bins: Floats) -> Floats:
    shares: Floats = np.exp(-(((values[:, None] - bins) / (_BLUR * (bins[1] - bins[0]))) ** 2) / 2)
    return shares
