"""Measures, tidies and smooths masks."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Flags, Floats, Pixels


@dataclass(frozen=True, kw_only=True, eq=False)
class Cut:
    mask: Pixels | None  # None keeps the plain photo
    is_quick: bool = False
    is_doubtful: bool = False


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


_SMOOTHING = 1.2
# The edge sits a little inside the halfway line, which leaves no halo of floor.
_EDGE_LEVEL = 0.66
_EDGE_STEEPNESS = 4.0


def draw_mask(region: Flags, *, pixels: Pixels) -> Pixels:
    soft = stretch(cv2.GaussianBlur(region.astype(np.float32), (0, 0), _SMOOTHING), like=pixels)
    alpha = np.clip((soft - _EDGE_LEVEL) * _EDGE_STEEPNESS + 0.5, 0, 1)
    mask: Pixels = (alpha * 255).astype(np.uint8)
    return mask


# Less than this is a screenshot's rounded corners, not a cut-out.
_MIN_CLEAR_SHARE = 0.03
# Not white, against which a white shirt would vanish.
BACKDROP = (208, 208, 208)


def find_own_mask(picture: Image.Image) -> Image.Image | None:
    if picture.mode != "RGBA":
        return None
    alpha = picture.getchannel("A")
    clear_share = sum(alpha.histogram()[:128]) / (alpha.width * alpha.height)
    return alpha if _MIN_CLEAR_SHARE <= clear_share < 1 else None


def keep_own_cut(picture: Image.Image) -> Cut | None:
    mask = find_own_mask(picture)
    return Cut(mask=np.asarray(mask)) if mask else None


def flatten(picture: Image.Image) -> Pixels:
    if picture.mode != "RGBA":
        return np.asarray(picture)
    backdrop = Image.new("RGB", picture.size, BACKDROP)
    backdrop.paste(picture, mask=picture)
    return np.asarray(backdrop)
