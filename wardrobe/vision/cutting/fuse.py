"""Fuses the quick mask with rembg's, which has finer edges but sometimes loses a sleeve."""

import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.cut import Cut
from wardrobe.vision.cutting.edges import draw_mask
from wardrobe.vision.cutting.shapes import (
    dilate,
    erode,
    measure_overlap,
    shrink,
    split_pieces,
    tidy,
)
from wardrobe.vision.findings import MaskSource

_WORKING_SIDE = 512
_HALF = 127
# A disagreement thinner than twice this is about the edge; a thicker one is about a part.
_EDGE_RADIUS = 4
# Below this the two found different things, and the one that knows garments is believed.
_MIN_OVERLAP_TO_FUSE = 0.5
_MIN_OVERLAP_TO_TRUST = 0.8
_LEVELS = 16
# Colour must favour one side by this much (a mean log ratio) to overrule the quick mask.
_CLEAR_EVIDENCE = 1.0


def fuse_masks(pixels: Pixels, *, quick: Pixels, removed: Pixels) -> Cut:
    """Take the edges from rembg, and settle each disputed part by its colour."""
    ours, theirs = (shrink(mask, side=_WORKING_SIDE) > _HALF for mask in (quick, removed))
    if ours.all() and theirs.any():  # the quick pass found nothing
        return Cut(
            mask=draw_mask(tidy(theirs), pixels=pixels), source=MaskSource.FUSED, is_doubtful=True
        )
    if measure_overlap(ours, theirs) < _MIN_OVERLAP_TO_FUSE:
        return Cut(mask=quick, source=MaskSource.FUSED, is_doubtful=True)
    small = shrink(pixels, side=_WORKING_SIDE)
    evidence = _weigh_colors(small, garment=ours & theirs, background=~ours & ~theirs)
    restored = _select_parts(ours & ~theirs, evidence=evidence + _CLEAR_EVIDENCE)
    dropped = _select_parts(theirs & ~ours, evidence=_CLEAR_EVIDENCE - evidence)
    region = tidy((theirs | restored) & ~dropped)
    return Cut(
        mask=draw_mask(region, pixels=pixels),
        source=MaskSource.FUSED,
        is_doubtful=measure_overlap(ours, region) < _MIN_OVERLAP_TO_TRUST,
    )


def _weigh_colors(pixels: Pixels, *, garment: Flags, background: Flags) -> Floats:
    """For each pixel, the log of how much commoner its colour is on the garment than off it."""
    bins = (pixels // (256 // _LEVELS)) @ np.array([_LEVELS**2, _LEVELS, 1])
    on, off = (np.bincount(bins[side], minlength=_LEVELS**3) + 1 for side in (garment, background))
    evidence: Floats = np.log((on / on.sum()) / (off / off.sum()))[bins]
    return evidence


def _select_parts(disputed: Flags, *, evidence: Floats) -> Flags:
    """The thick parts of a disputed area whose evidence adds up in their favour."""
    numbers, areas = split_pieces(erode(disputed, by=_EDGE_RADIUS))
    totals = np.bincount(numbers.ravel(), weights=evidence.ravel())
    cores = ((totals > 0) & (areas > 0))[numbers]
    return dilate(cores, by=3 * _EDGE_RADIUS) & disputed
