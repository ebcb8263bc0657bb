"""Proposes a box for each garment in a photo that shows several."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.shapes import split_pieces
from wardrobe.vision.pictures import Box

_MIN_SHARE = 0.03


def propose_boxes(
    features: Features, *, likelihood: Floats, size: tuple[int, int]
) -> tuple[Box, ...]:
    numbers, areas = split_pieces(likelihood > 0.5)
    across, down = size[0] / numbers.shape[1], size[1] / numbers.shape[0]
    boxes = []
    for number in np.flatnonzero(areas > _MIN_SHARE * numbers.size):
        x, y, width, height = cv2.boundingRect((numbers == number).astype(np.uint8))
        edges = (x * across, y * down, (x + width) * across, (y + height) * down)
        boxes.append(Box(*(round(edge) for edge in edges)))
    # Two pieces are most often a pair of shoes.
    return tuple(boxes) if len(boxes) > 2 else ()
