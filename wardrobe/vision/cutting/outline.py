"""Moves a rough outline onto the garment's true edge, by small heads that judge each pixel."""

from collections.abc import Sequence

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats
from wardrobe.vision.cutting.cues import Cues
from wardrobe.vision.cutting.shapes import tidy
from wardrobe.vision.heads import Head, load_head, squash

WORKING_SIDE = 384
ROUNDS = ("outline-1", "outline-2")
# Scores are log odds. Pixels surer than this are left alone, which saves most of the work.
_SETTLED = 5.5
_SMOOTHING = 1.0


def settle_outline(scores: Floats, *, cues: Cues, heads: Sequence[Head] | None = None) -> Floats:
    """Each round learns the garment's and the floor's colours from the outline of the last."""
    settled = scores
    for head in [load_head(name) for name in ROUNDS] if heads is None else heads:
        where, inputs = describe_pixels(settled, first=scores, cues=cues)
        settled = settled.copy()
        settled[where] = head.score(inputs)[:, 0]
    return settled


def find_region(scores: Floats) -> Flags:
    return tidy(cv2.GaussianBlur(scores, (0, 0), _SMOOTHING) > 0)


def describe_pixels(scores: Floats, *, first: Floats, cues: Cues) -> tuple[Flags, Floats]:
    """The pixels still in question, and a row of inputs for each."""
    where = cv2.dilate((abs(scores) < _SETTLED).astype(np.uint8), np.ones((3, 3))).astype(bool)
    own = [each[where] / _SETTLED for each in (scores, first, cv2.blur(scores, (5, 5)))]
    return where, np.column_stack([*own, cues.measure(squash(scores), where=where)])
