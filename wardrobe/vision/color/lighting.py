"""Allows for dim and tinted indoor light, judged from the whole scene."""

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color.oklab import convert_from_oklab, convert_to_oklab

_HIGHLIGHT_PERCENTILE = 97
# The palest thing in a room is seldom pure white.
_WHITE = 0.7
# A scene with nothing pale in it looks the same as a dim one, so brightening has a limit.
_MAX_GAIN = 1.6
# Pale, nearly grey pixels are probably white things, and their tint the lamp's.
_PALE_SHARE_OF_HIGHLIGHT = 0.6
_MAX_TINT = 0.035
_MIN_PALE_SHARE = 0.03
# They might truly be cream, so only part of the tint is removed.
_BALANCE_STRENGTH = 0.6


def estimate_gains(scene: Floats) -> Floats:
    """What to multiply red, green and blue by. `scene` is a list of pixels in linear light."""
    brightness = scene.max(axis=1)
    highlight = max(float(np.percentile(brightness, _HIGHLIGHT_PERCENTILE)), 1e-3)
    gains = np.full(3, np.clip(_WHITE / highlight, 1, _MAX_GAIN))
    tint = np.linalg.norm(convert_to_oklab(scene)[:, 1:], axis=1)
    is_pale = (brightness > _PALE_SHARE_OF_HIGHLIGHT * _WHITE / _MAX_GAIN) & (tint < _MAX_TINT)
    if is_pale.mean() >= _MIN_PALE_SHARE:
        lamp = scene[is_pale].mean(axis=0)
        gains *= (lamp.mean() / lamp) ** _BALANCE_STRENGTH
    return gains


def correct_light(oklab: Floats, *, gains: Floats) -> Floats:
    return convert_to_oklab(np.minimum(convert_from_oklab(oklab) * gains, 1))
