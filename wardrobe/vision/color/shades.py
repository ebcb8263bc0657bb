"""Sorts a garment's pixels into cloths of one colour each, counting folds and shadows in."""

from itertools import combinations

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats

_CLUSTERS = 6
# Shade scales lightness and chroma together, so colours are compared by their ratios.
_SHADE_FLOOR = 0.15
_LIGHTNESS_WEIGHT = 0.15
_SAME_CLOTH = 0.075
# Cloth shows its colour where the light falls on it, not in its folds.
_LIT_PERCENTILES = (40, 85)


def group_shades(oklab: Floats) -> list[Floats]:
    """The largest group comes first."""
    if len(oklab) <= _CLUSTERS:
        return [oklab]
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0)
    points, numbers = _discount_shade(oklab), np.zeros((len(oklab), 1), np.int32)
    found = cv2.kmeans(points, _CLUSTERS, numbers, stop, 1, cv2.KMEANS_PP_CENTERS)[1].ravel()
    groups = [oklab[found == number] for number in np.unique(found)]
    while len(groups) > 1:
        centres = _discount_shade(np.array([group.mean(axis=0) for group in groups]))
        gap, first, second = min(
            (float(np.linalg.norm(centres[i] - centres[j])), i, j)
            for i, j in combinations(range(len(groups)), 2)
        )
        if gap > _SAME_CLOTH:
            break
        groups[first] = np.concatenate([groups[first], groups.pop(second)])
    return sorted(groups, key=len, reverse=True)


def measure_band(oklab: Floats, *, percentiles: tuple[int, int] = _LIT_PERCENTILES) -> Floats:
    """The typical colour of the pixels between two percentiles of lightness."""
    order = oklab[:, 0].argsort()
    start, end = (len(order) * percentile // 100 for percentile in percentiles)
    typical: Floats = np.median(oklab[order[start : end + 1]], axis=0)
    return typical


def _discount_shade(oklab: Floats) -> Floats:
    lightness = oklab[:, :1] + _SHADE_FLOOR
    points = np.hstack([_LIGHTNESS_WEIGHT * np.log(lightness), oklab[:, 1:] / lightness])
    return points.astype(np.float32)
