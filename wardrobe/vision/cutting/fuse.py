"""Fuses the quick mask with rembg's, which has finer edges but does not know what a garment is."""

import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting import shapes
from wardrobe.vision.cutting.quick import (
    WORKING_SIDE,
    Cues,
    find_region,
    is_plausible,
    settle_outline,
)

# A disagreement thinner than twice this is about the edge; a thicker one is about a part.
_EDGE_RADIUS = 3
# How far rembg's alpha tips the locator's log odds. A part that it only fades is one that it saw,
# and one that it keeps proves little, since it keeps hands and boxes too.
_ALPHAS, _TIPS = (0, 0.15, 1), (-4.5, 0, 2.0)
# When rembg has most of the garment, a part that it cannot see at all may be shadow or clutter, so
# its colours have a say too.
_MIN_LOSS, _UNSEEN = 0.15, 0.05
_OUR_WEIGHT, _THEIR_WEIGHT = 0.6, 0.8
# Where the two disagree and the locator is less sure than this, either may be right.
_WEAK_EVIDENCE = 2.0
_MAX_UNSETTLED_SHARE = 0.08


def fuse_masks(pixels: Pixels, *, quick: Pixels, removed: Pixels, scores: Floats) -> shapes.Cut:
    """Settle each disputed part as a whole, then draw the edge from both opinions."""
    small = shapes.shrink(pixels, side=WORKING_SIDE)
    ours, alpha = (
        shapes.shrink(mask, side=WORKING_SIDE) / np.float32(255) for mask in (quick, removed)
    )
    if not is_plausible(ours > 0.5):
        theirs = shapes.tidy(alpha > 0.5)
        mask = shapes.draw_mask(theirs, pixels=pixels) if is_plausible(theirs) else quick
        return shapes.Cut(mask=mask, is_doubtful=True)
    located, cues = shapes.stretch(scores, like=small), Cues(small)
    mended = _mend(alpha, ours=ours, located=located, cues=cues)
    blend = _OUR_WEIGHT * located + _THEIR_WEIGHT * np.log((mended + 0.01) / (1.01 - mended))
    settled = settle_outline(blend, cues=cues)
    region = find_region(np.where(mended > _UNSEEN, settled, np.minimum(settled, -1)))
    unsettled = ((ours > 0.5) != (alpha > 0.5)) & (abs(located) < _WEAK_EVIDENCE)
    return shapes.Cut(
        mask=shapes.draw_mask(region, pixels=pixels),
        is_doubtful=bool(unsettled.sum() > _MAX_UNSETTLED_SHARE * region.sum()),
    )


def _mend(alpha: Floats, *, ours: Floats, located: Floats, cues: Cues) -> Floats:
    """rembg's alpha, with the parts that it wrongly lost put back and those it added taken out."""
    evidence = located + np.interp(alpha, _ALPHAS, _TIPS)
    garment = ours > 0.5
    lost, added = garment & (alpha < 0.5), ~garment & (alpha > 0.5)
    if lost.sum() < _MIN_LOSS * ours.sum():
        by_color = cues.weigh_colors(garment=garment & ~lost, floor=~garment)
        evidence = np.where(lost & (alpha < _UNSEEN), evidence + by_color, evidence)
    wrong = _select_parts(lost, evidence=evidence) | _select_parts(added, evidence=-evidence)
    return np.where(wrong, ours, alpha)


def _select_parts(disputed: Flags, *, evidence: Floats) -> Flags:
    """The thick parts of a disputed area whose evidence adds up in their favour."""
    numbers, areas = shapes.split_pieces(shapes.erode(disputed, by=_EDGE_RADIUS))
    totals = np.bincount(numbers.ravel(), weights=evidence.ravel())
    cores = ((totals > 0) & (areas > 0))[numbers]
    return shapes.dilate(cores, by=4 * _EDGE_RADIUS) & disputed
