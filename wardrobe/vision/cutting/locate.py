"""Maps how likely each part of the frame is to be garment, from the backbone's patch tokens."""

from math import isqrt

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.heads import Head, load_head, squash

_MAX_SCORE = 8


def locate_garment(features: Features, *, head: Head | None = None) -> Floats:
    return squash(score_cells(features, head=head))


def score_cells(features: Features, *, head: Head | None = None) -> Floats:
    """Log odds. A token knows where in its patch an edge runs, so each patch has several cells."""
    scores = (head or load_head("locator")).score(features.patches).clip(-_MAX_SCORE, _MAX_SCORE)
    rows, columns, cells = scores.shape
    side = isqrt(cells)
    tiled = scores.reshape(rows, columns, side, side).transpose(0, 2, 1, 3)
    return tiled.reshape(rows * side, columns * side)
