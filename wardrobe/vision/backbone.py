"""The one pass through DINOv2 whose features serve every head."""

from dataclasses import dataclass

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.runtime import InferenceSession

WIDTH = 384
PATCH_SIDE = 14
POSITION_GRID = 37
# Early layers know texture and edges; late ones know what a thing is.
PATCH_LAYERS = (3, 6, 9, 12)
# The pass costs in proportion to this. A 3:4 photo becomes 15 by 20 patches, neither cropped
# nor squashed, so that sleeves at the frame's edge and a garment's proportions both survive.
PATCH_BUDGET = 300

_MIN_PATCHES_ACROSS = 8
_MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
_SPREAD = np.array([0.229, 0.224, 0.225], np.float32) * 255


@dataclass(frozen=True, kw_only=True, eq=False)
class Features:
    summary: Floats  # the last layer's class token
    patches: Floats  # rows by columns by the WIDTH values of each of PATCH_LAYERS


def extract_features(
    pixels: Pixels, *, session: InferenceSession, budget: int = PATCH_BUDGET
) -> Features:
    rows, columns = _choose_grid(height=pixels.shape[0], width=pixels.shape[1], budget=budget)
    size = (columns * PATCH_SIDE, rows * PATCH_SIDE)
    normal = (cv2.resize(pixels, size, interpolation=cv2.INTER_AREA) - _MEAN) / _SPREAD
    tiles = normal.reshape(rows, PATCH_SIDE, columns, PATCH_SIDE, 3).transpose(0, 2, 4, 1, 3)
    grid = tiles.reshape(1, rows, columns, -1)
    (tokens,) = session.run(["tokens"], {"grid": grid})
    return Features(summary=tokens[0, 0, -WIDTH:], patches=tokens[0, 1:].reshape(rows, columns, -1))


def _choose_grid(*, height: int, width: int, budget: int) -> tuple[int, int]:
    ideal = round((budget * height / width) ** 0.5)
    rows = min(max(ideal, _MIN_PATCHES_ACROSS), budget // _MIN_PATCHES_ACROSS)
    return rows, round(budget / rows)
