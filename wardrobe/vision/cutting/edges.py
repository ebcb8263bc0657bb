"""Turns a small, hard-edged region into a full-size mask with a smooth edge."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.shapes import stretch

_SMOOTHING = 1.0
_WINDOW = 3
# Contrast below about 5% is the cloth's texture, and should not move the edge.
_GUIDE_NOISE = 0.05**2
# The edge sits a little inside the halfway line, which leaves no halo of floor.
_EDGE_LEVEL = 0.6
_EDGE_STEEPNESS = 4.0


def draw_mask(region: Flags, *, pixels: Pixels) -> Pixels:
    rough = cv2.GaussianBlur(region.astype(np.float32), (0, 0), _SMOOTHING)
    guide = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32) / 255
    soft = follow_guide(rough, guide=guide, window=_WINDOW)
    alpha = np.clip((soft - _EDGE_LEVEL) * _EDGE_STEEPNESS + 0.5, 0, 1)
    mask: Pixels = (alpha * 255).astype(np.uint8)
    return mask


def follow_guide(rough: Floats, *, guide: Floats, window: int) -> Floats:
    """He's guided filter, fitted at the size of `rough`, gives it the guide's size and edges."""

    def average(values: Floats) -> Floats:
        return cv2.blur(values, (window, window))

    small = cv2.resize(guide, (rough.shape[1], rough.shape[0]), interpolation=cv2.INTER_AREA)
    mean_guide, mean_rough = average(small), average(rough)
    variance = average(small * small) - mean_guide**2
    slope = (average(small * rough) - mean_guide * mean_rough) / (variance + _GUIDE_NOISE)
    offset = mean_rough - slope * mean_guide
    sharp: Floats = stretch(average(slope), like=guide) * guide + stretch(
        average(offset), like=guide
    )
    return sharp
