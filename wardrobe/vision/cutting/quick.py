"""The quick cut-out: the located garment, with its outline moved onto the true edge."""

from collections.abc import Sequence
from math import isqrt

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.shapes import Cut, draw_mask, shrink, stretch, tidy
from wardrobe.vision.heads import Head, load_head, squash

_MAX_SCORE = 8


def score_cells(features: Features, *, head: Head | None = None) -> Floats:
    """Log odds. A token knows where in its patch an edge runs, so each patch has several cells."""
    scores = (head or load_head("locator")).score(features.patches).clip(-_MAX_SCORE, _MAX_SCORE)
    rows, columns, cells = scores.shape
    side = isqrt(cells)
    tiled = scores.reshape(rows, columns, side, side).transpose(0, 2, 1, 3)
    return tiled.reshape(rows * side, columns * side)


_SHADES = 24
_SAMPLE_STEP = 47
# Neighbourhoods are counted in cells of this many pixels a side.
_CELL = 8
_NEAR, _FAR = 1.0, 3.5
_SURE = 0.85
_SCALE = 3  # brings a log ratio to about the size of the other cues
_FAINT = 1e-4
# Contrast below about 5% is the cloth's texture, and should not move the edge.
_GUIDE_NOISE = 0.05**2


class Cues:
    """What depends on the picture alone is worked out once, and serves every round."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        lab = cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab).astype(np.float32)
        self._lab = (lab - np.float32(128)) * np.array([1 / 128, 1 / 48, 1 / 48], np.float32)
        self._grey = lab[..., 0] / 255
        self._shades = _sort_into_shades(self._lab)
        height, width = self._grey.shape
        self._grid = (-(-height // _CELL), -(-width // _CELL))
        rows, columns = np.indices((height, width), np.int32)
        self._slots = ((rows // _CELL) * self._grid[1] + columns // _CELL) * _SHADES + self._shades
        # Each shade's map is stacked under the last, so that one lookup serves them all.
        down = ((rows + 0.5) / _CELL - 0.5).clip(0, self._grid[0] - 1)
        self._down = (down + self._shades * self._grid[0]).astype(np.float32)
        self._across = ((columns + 0.5) / _CELL - 0.5).astype(np.float32)

    def measure(self, likelihood: Floats, *, where: Flags) -> Floats:
        """One row of cues for each pixel in `where`."""
        garment, floor = likelihood > _SURE, likelihood < 1 - _SURE
        by_shade = self._weigh_shades(likelihood, garment=garment, floor=floor)
        maps = [
            *by_shade,
            *(cv2.blur(each, (5, 5)) for each in by_shade),
            *(_follow_guide(likelihood, guide=self._grey, window=side) for side in (5, 15)),
            cv2.blur(likelihood, (15, 15)),
            self._flood(garment=garment, floor=floor),
        ]
        at = np.flatnonzero(where)
        columns = [each.ravel()[at] for each in maps]
        return np.column_stack(columns + self._compare_colors(garment, floor, at=at))

    def weigh_colors(self, *, garment: Flags, floor: Flags) -> Floats:
        """For each pixel, the log of how much commoner its shade is on the garment than off it."""
        on, off = (np.bincount(self._shades[side], minlength=_SHADES) for side in (garment, floor))
        evidence: Floats = np.log(_share(on) / _share(off)).astype(np.float32)[self._shades]
        return evidence

    def _weigh_shades(self, likelihood: Floats, *, garment: Flags, floor: Flags) -> list[Floats]:
        """Which side this pixel's shade is commoner on: close by, further out, and anywhere."""
        on, off = self._count(likelihood), self._count(1 - likelihood)
        near = np.log((_spread(on, _NEAR) + 0.3) / (_spread(off, _NEAR) + 0.3))
        on, off = self._count(garment), self._count(floor)
        far = np.log(_share(_spread(on, _FAR)) / _share(_spread(off, _FAR)))
        anywhere = self.weigh_colors(garment=garment, floor=floor)
        return [each / _SCALE for each in (self._look_up(near), self._look_up(far), anywhere)]

    def _count(self, weights: Floats) -> Floats:
        size = self._grid[0] * self._grid[1] * _SHADES
        counts = np.bincount(self._slots.ravel(), weights.ravel(), size)
        return counts.reshape(*self._grid, _SHADES).astype(np.float32)

    def _look_up(self, by_cell: Floats) -> Floats:
        stacked = np.ascontiguousarray(by_cell.transpose(2, 0, 1)).reshape(-1, self._grid[1])
        return cv2.remap(
            stacked, self._across, self._down, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
        )

    def _compare_colors(self, garment: Flags, floor: Flags, *, at: Pixels) -> list[Floats]:
        """Set against the nearby means, a shadow is darker than the floor but has its tint."""
        own = self._lab.reshape(-1, 3)[at]
        cloth, ground = (self._average(side).reshape(-1, 3)[at] for side in (garment, floor))
        span, lift, gap = cloth - ground, own - ground, own - cloth
        contrast = np.einsum("ij,ij->i", span, span)
        along = (np.einsum("ij,ij->i", lift, span) / (contrast + 0.003)).clip(-1, 2)
        tints = [np.sqrt(np.hypot(each[:, 1], each[:, 2])) for each in (span, lift, gap)]
        return [along, np.sqrt(contrast), lift[:, 0] * 2, gap[:, 0] * 2, own[:, 0], *tints]

    def _average(self, side: Flags) -> Floats:
        weights = side[::2, ::2, None].astype(np.float32)
        weighted = np.concatenate([self._lab[::2, ::2] * weights, weights], axis=2)
        cells = cv2.resize(weighted, self._grid[::-1], interpolation=cv2.INTER_AREA)
        totals = _spread(cells, _NEAR) + 0.05 * _spread(cells, _FAR)
        return stretch(totals[..., :3] / (totals[..., 3:] + _FAINT), like=self._pixels)

    def _flood(self, *, garment: Flags, floor: Flags) -> Floats:
        """Both sides spread until they meet, which they do on the strongest edge between them."""
        markers = cv2.watershed(self._pixels, garment * np.int32(2) + floor)
        sides: Floats = (markers == 2).astype(np.float32) - (markers == 1)
        return sides


def _sort_into_shades(lab: Floats) -> Pixels:
    points = lab.reshape(-1, 3)
    samples = np.resize(points[::_SAMPLE_STEP], (max(_SHADES, len(points) // _SAMPLE_STEP), 3))
    cv2.setRNGSeed(0)
    stop, numbers = (cv2.TERM_CRITERIA_MAX_ITER, 5, 0.0), np.zeros((len(samples), 1), np.int32)
    centres = cv2.kmeans(samples, _SHADES, numbers, stop, 1, cv2.KMEANS_PP_CENTERS)[2]
    nearness = points @ centres.T
    nearness -= (centres**2).sum(axis=1) / 2
    shades: Pixels = nearness.argmax(axis=1).reshape(lab.shape[:2]).astype(np.int32)
    return shades


def _follow_guide(rough: Floats, *, guide: Floats, window: int) -> Floats:
    """The guided filter of He, Sun and Tang, which gives `rough` the guide's edges."""

    def average(values: Floats) -> Floats:
        return cv2.blur(values, (window, window))

    mean_guide, mean_rough = average(guide), average(rough)
    variance = average(guide * guide) - mean_guide**2
    slope = (average(guide * rough) - mean_guide * mean_rough) / (variance + _GUIDE_NOISE)
    sharp: Floats = average(slope) * guide + average(mean_rough - slope * mean_guide)
    return sharp


def _spread(by_cell: Floats, reach: float) -> Floats:
    return cv2.GaussianBlur(by_cell, (0, 0), reach)


def _share(counts: Floats) -> Floats:
    shares: Floats = counts / (counts.sum(axis=-1, keepdims=True) + _FAINT) + 0.002
    return shares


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


_PLAUSIBLE_COVERAGE = (0.02, 0.97)
# Log odds nearer zero than this are a guess. Some guesses line every edge; many mean trouble.
_UNDECIDED = 1.5
_MAX_UNDECIDED_SHARE = 0.08  # set by `lab.training.cross_validate`


def cut_out(pixels: Pixels, *, scores: Floats) -> Cut:
    """When no garment can be found, keep the whole frame and say that the cut is doubtful."""
    small = shrink(pixels, side=WORKING_SIDE)
    settled = settle_outline(stretch(scores, like=small), cues=Cues(small))
    region = find_region(settled)
    if not is_plausible(region):
        whole = np.full(pixels.shape[:2], 255, np.uint8)
        return Cut(mask=whole, is_quick=True, is_doubtful=True)
    return Cut(
        mask=draw_mask(region, pixels=pixels),
        is_quick=True,
        is_doubtful=measure_guesswork(settled, region=region) > _MAX_UNDECIDED_SHARE,
    )


def measure_guesswork(scores: Floats, *, region: Flags) -> float:
    """The area that is undecided, against the garment's."""
    return float((abs(scores) < _UNDECIDED).sum() / max(1, region.sum()))


def is_plausible(region: Flags) -> bool:
    least, most = _PLAUSIBLE_COVERAGE
    return bool(least < region.mean() < most)
