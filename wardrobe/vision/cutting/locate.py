"""Maps how likely each part of the frame is to be garment, from the backbone's patch tokens."""

from math import isqrt

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.heads import Head, load_head


def locate_garment(features: Features, *, head: Head | None = None) -> Floats:
    """A token knows where in its patch an edge runs, so the head scores several cells of each."""
    scores = (head or load_head("locator")).score(features.patches)
    rows, columns, cells = scores.shape
    side = isqrt(cells)
    tiled = scores.reshape(rows, columns, side, side).transpose(0, 2, 1, 3)
    likelihood: Floats = (1 + np.tanh(tiled.reshape(rows * side, columns * side) / 2)) / 2
    return likelihood
