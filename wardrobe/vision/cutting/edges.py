"""Turns a small, hard-edged region into a full-size mask with a smooth edge."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.shapes import stretch

_SMOOTHING = 0.9
_GUIDE_WINDOW = (5, 5)
# Contrast below about 5% is the cloth's texture, and should not move the edge.
_GUIDE_NOISE = 0.05**2
# The edge sits a little inside the halfway line, which leaves no halo of floor.
_EDGE_LEVEL = 0.58
_EDGE_STEEPNESS = 4.0


def draw_mask(region: Flags, *, pixels: Pixels) -> Pixels:
    """A guided filter, fitted small and applied at full size, settles the edge on the picture's."""
    rough = cv2.GaussianBlur(region.astype(np.float32), (0, 0), _SMOOTHING)
    guide = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32) / 255
    small = cv2.resize(guide, (region.shape[1], region.shape[0]), interpolation=cv2.INTER_AREA)
    mean_guide, mean_rough = _average(small), _average(rough)
    variance = _average(small * small) - mean_guide**2
    slope = (_average(small * rough) - mean_guide * mean_rough) / (variance + _GUIDE_NOISE)
    offset = mean_rough - slope * mean_guide
    soft = stretch(_average(slope), like=pixels) * guide + stretch(_average(offset), like=pixels)
    alpha = np.clip((soft - _EDGE_LEVEL) * _EDGE_STEEPNESS + 0.5, 0, 1)
    mask: Pixels = (alpha * 255).astype(np.uint8)
    return mask


def _average(values: Floats) -> Floats:
    return cv2.blur(values, _GUIDE_WINDOW)
