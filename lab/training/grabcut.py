"""Corrects a rough mask by colour. Too slow for the pipeline, it teaches the heads instead."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.cutting.shapes import dilate, erode, tidy

# GrabCut fits five Gaussians to each side, and needs pixels to fit them to.
_MIN_SAMPLES = 50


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
