"""The quick cut-out: the located garment, with its outline moved onto the picture's edges."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.cut import Cut
from wardrobe.vision.cutting.edges import draw_mask
from wardrobe.vision.cutting.shapes import dilate, erode, measure_overlap, shrink, stretch, tidy
from wardrobe.vision.findings import MaskSource

_WORKING_SIDE = 320
# Colour may move the outline only this many working pixels, so a white shirt on a white sheet
# stays whole.
_BAND = 5
# GrabCut fits five Gaussians to each side, and needs pixels to fit them to.
_MIN_SAMPLES = 50

_PLAUSIBLE_COVERAGE = (0.02, 0.97)
_UNDECIDED = (0.2, 0.8)
_MAX_UNDECIDED_SHARE = 0.35
_MIN_AGREEMENT = 0.75


def cut_out(pixels: Pixels, *, likelihood: Floats) -> Cut:
    """When no garment can be found, keep the whole frame and say that the cut is doubtful."""
    small = shrink(pixels, side=_WORKING_SIDE)
    likelihood = stretch(likelihood, like=small)
    located = tidy(likelihood > 0.5)
    region = snap_outline(small, region=located, band=_BAND)
    least, most = _PLAUSIBLE_COVERAGE
    if not least < region.mean() < most:
        return Cut(
            mask=np.full(pixels.shape[:2], 255, np.uint8), source=MaskSource.QUICK, is_doubtful=True
        )
    low, high = _UNDECIDED
    undecided = ((likelihood > low) & (likelihood < high)).sum() / region.sum()
    return Cut(
        mask=draw_mask(region, pixels=pixels),
        source=MaskSource.QUICK,
        is_doubtful=bool(undecided > _MAX_UNDECIDED_SHARE)
        or measure_overlap(located, region) < _MIN_AGREEMENT,
    )


def snap_outline(pixels: Pixels, *, region: Flags, band: int) -> Flags:
    """One round of GrabCut, free to decide only the pixels within `band` of the outline."""
    if min(region.sum(), (~region).sum()) < _MIN_SAMPLES:
        return region
    labels = np.full(region.shape, cv2.GC_BGD, np.uint8)
    labels[dilate(region, by=band)] = cv2.GC_PR_BGD
    labels[region] = cv2.GC_PR_FGD
    labels[erode(region, by=band)] = cv2.GC_FGD
    cv2.setRNGSeed(0)  # GrabCut starts from random clusters
    background, garment = np.zeros((1, 65)), np.zeros((1, 65))
    cv2.grabCut(pixels, labels, (0, 0, 0, 0), background, garment, 1, cv2.GC_INIT_WITH_MASK)
    return tidy((labels == cv2.GC_FGD) | (labels == cv2.GC_PR_FGD))
