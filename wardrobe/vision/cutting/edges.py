"""Turns a small, hard-edged region into a full-size mask with a smooth edge."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.cutting.shapes import stretch

_SMOOTHING = 1.2
# The edge sits a little inside the halfway line, which leaves no halo of floor.
_EDGE_LEVEL = 0.66
_EDGE_STEEPNESS = 4.0


def draw_mask(region: Flags, *, pixels: Pixels) -> Pixels:
    soft = stretch(cv2.GaussianBlur(region.astype(np.float32), (0, 0), _SMOOTHING), like=pixels)
    alpha = np.clip((soft - _EDGE_LEVEL) * _EDGE_STEEPNESS + 0.5, 0, 1)
    mask: Pixels = (alpha * 255).astype(np.uint8)
    return mask
