"""Finds up to three colours among a garment's pixels, counting folds and shadows as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.color.lighting import estimate_gains
from wardrobe.vision.color.naming import name_color
from wardrobe.vision.color.oklab import convert_to_light, convert_to_oklab, format_hex
from wardrobe.vision.cutting.shapes import erode
from wardrobe.vision.findings import FoundColor
from wardrobe.vocabulary.entries import Color

MAX_COLORS = 3
MIN_CONFIDENCE = 0.6

_SAMPLES_ACROSS = 112
_CLUSTERS = 6
_MIN_WEIGHT = 0.1
_SOLID = 127
# Shade changes lightness and chroma together, so clusters are compared by their ratio.
_SHADE_WEIGHTS = np.array([0.35, 1.0, 1.0])
_SHADE_FLOOR = 0.25
_SAME_CLOTH = 0.065
# Cloth shows its colour where the light falls on it, not in its folds.
_LIT_PERCENTILES = (40, 85)


@dataclass(frozen=True, kw_only=True)
class Palette:
    colors: tuple[FoundColor, ...] = ()  # strongest first
    confidence: float = 0.0

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < MIN_CONFIDENCE


def find_palette(
    pixels: Pixels, *, mask: Pixels, colors: Sequence[Color], as_photographed: bool = True
) -> Palette:
    """Strongest first. Without `as_photographed` there is no scene to judge the light from."""
    # Sampling, unlike shrinking, does not blend stripes into a colour that is not there.
    step = max(1, max(mask.shape) // _SAMPLES_ACROSS)
    scene, solid = convert_to_light(pixels[::step, ::step]), mask[::step, ::step] > _SOLID
    inner = erode(solid, by=1)
    cloth = scene[inner if inner.any() else solid]
    if not len(cloth) or not colors:
        return Palette()
    if as_photographed:
        cloth = np.minimum(cloth * estimate_gains(scene.reshape(-1, 3)), 1)
    groups: dict[Color, list[Floats]] = {}
    for group in _group_shades(convert_to_oklab(cloth)):
        groups.setdefault(name_color(_measure_lit(group), colors=colors), []).append(group)
    named = {color: np.concatenate(parts) for color, parts in groups.items()}
    strongest = sorted(named, key=lambda color: -len(named[color]))[:MAX_COLORS]
    kept = [color for color in strongest if len(named[color]) >= _MIN_WEIGHT * len(cloth)]
    total = sum(len(named[color]) for color in kept)
    found = tuple(
        FoundColor(
            name=color.name,
            basic=color.basic,
            hex=format_hex(_measure_lit(named[color])),
            weight=round(len(named[color]) / total, 3),
        )
        for color in kept
    )
    return Palette(colors=found, confidence=found[0].weight)


def _group_shades(oklab: Floats) -> list[Floats]:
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
    return groups


def _discount_shade(oklab: Floats) -> Floats:
    points = oklab * _SHADE_WEIGHTS
    points[:, 1:] /= oklab[:, :1] + _SHADE_FLOOR
    return points.astype(np.float32)


def _measure_lit(oklab: Floats) -> Floats:
    order = oklab[:, 0].argsort()
    start, end = (len(order) * percentile // 100 for percentile in _LIT_PERCENTILES)
    lit: Floats = np.median(oklab[order[start : end + 1]], axis=0)
    return lit
