"""Measures and tidies masks."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels

# A second shoe is a large piece; a sock at the edge of the frame is not.
_MIN_PIECE_SHARE = 0.2
_MAX_SPECK_SHARE = 0.002


def shrink(pixels: Pixels, *, side: int) -> Pixels:
    height, width = pixels.shape[:2]
    scale = min(1, side / max(height, width))
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)


def stretch(values: Floats, *, like: Pixels) -> Floats:
    return cv2.resize(values, (like.shape[1], like.shape[0]), interpolation=cv2.INTER_LINEAR)


def erode(region: Flags, *, by: int) -> Flags:
    return cv2.erode(region.astype(np.uint8), _draw_disc(by)).astype(bool)


def dilate(region: Flags, *, by: int) -> Flags:
    return cv2.dilate(region.astype(np.uint8), _draw_disc(by)).astype(bool)


def measure_overlap(first: Flags, second: Flags) -> float:
    """Intersection over union."""
    return float((first & second).sum() / max(1, (first | second).sum()))


def split_pieces(region: Flags) -> tuple[Pixels, Pixels]:
    """Number the connected pieces, and give the area of each. Number 0, the rest, has none."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(region.astype(np.uint8))
    areas = stats[:, cv2.CC_STAT_AREA]
    areas[0] = 0
    return numbers, areas


def tidy(region: Flags) -> Flags:
    """Drop stray pieces and fill pinholes."""
    numbers, areas = split_pieces(region)
    kept: Flags = (areas > _MIN_PIECE_SHARE * areas.max())[numbers]
    numbers, areas = split_pieces(~kept)
    specks: Flags = (areas < _MAX_SPECK_SHARE * kept.sum())[numbers]
    return kept | specks


def draw_centre(*, like: Pixels) -> Pixels:
    """A mask of the frame's middle, where people put what they photograph."""
    height, width = like.shape[:2]
    mask = np.zeros((height, width), np.uint8)
    mask[height // 4 : height - height // 4, width // 4 : width - width // 4] = 255
    return mask


def _draw_disc(radius: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1))
