"""Fuses the quick mask with rembg's, which has finer edges but does not know what a garment is."""

import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.cues import Cues
from wardrobe.vision.cutting.cut import Cut
from wardrobe.vision.cutting.edges import draw_mask
from wardrobe.vision.cutting.outline import WORKING_SIDE, find_region, settle_outline
from wardrobe.vision.cutting.quick import is_plausible
from wardrobe.vision.cutting.shapes import (
    dilate,
    erode,
    measure_overlap,
    shrink,
    split_pieces,
    stretch,
    tidy,
)
from wardrobe.vision.findings import MaskSource

# A disagreement thinner than twice this is about the edge; a thicker one is about a part.
_EDGE_RADIUS = 3
# rembg drops sleeves and keeps hands and boxes, so it only tips the locator's log odds this far.
_REMBG_SAY = 2.5
# A part that rembg only fades is one that it saw.
_FADED = 0.15
_OUR_WEIGHT, _THEIR_WEIGHT = 0.6, 0.8
_MAX_UNSETTLED_SHARE = 0.12


def fuse_masks(pixels: Pixels, *, quick: Pixels, removed: Pixels, scores: Floats) -> Cut:
    """Settle each disputed part as a whole, then draw the edge from both opinions."""
    small = shrink(pixels, side=WORKING_SIDE)
    ours, alpha = (shrink(mask, side=WORKING_SIDE) / np.float32(255) for mask in (quick, removed))
    if not is_plausible(ours > 0.5):
        theirs = tidy(alpha > 0.5)
        mask = draw_mask(theirs, pixels=pixels) if is_plausible(theirs) else quick
        return Cut(mask=mask, source=MaskSource.FUSED, is_doubtful=True)
    located = stretch(scores, like=small)
    evidence = located + _REMBG_SAY * np.interp(alpha, (0, _FADED, 1), (-1, 0, 1))
    restored = _select_parts((ours > 0.5) & (alpha < 0.5), evidence=evidence)
    dropped = _select_parts((ours < 0.5) & (alpha > 0.5), evidence=-evidence)
    mended = np.where(restored | dropped, ours, alpha)
    blend = _OUR_WEIGHT * located + _THEIR_WEIGHT * np.log((mended + 0.01) / (1.01 - mended))
    region = find_region(settle_outline(blend, cues=Cues(small)))
    agreement = max(measure_overlap(region, each > 0.5) for each in (ours, alpha))
    return Cut(
        mask=draw_mask(region, pixels=pixels),
        source=MaskSource.FUSED,
        is_doubtful=agreement < 1 - _MAX_UNSETTLED_SHARE,
    )


def _select_parts(disputed: Flags, *, evidence: Floats) -> Flags:
    """The thick parts of a disputed area whose evidence adds up in their favour."""
    numbers, areas = split_pieces(erode(disputed, by=_EDGE_RADIUS))
    totals = np.bincount(numbers.ravel(), weights=evidence.ravel())
    cores = ((totals > 0) & (areas > 0))[numbers]
    return dilate(cores, by=4 * _EDGE_RADIUS) & disputed
