import numpy as np
import pytest

from tests.wardrobe.vision.drawn import NAVY, RED, draw_photo, draw_shape, overlap
from wardrobe.vision.cutting.fuse import fuse_masks

SHIRT = np.asarray(draw_shape())
SLEEVE, CLUTTER = np.s_[:200, 220:], np.s_[330:390, 110:190]


def fuse(*, quick, removed, scores=None, pixels=None):
    sure = np.where(quick > 127, 7, -7).astype(np.float32)
    return fuse_masks(
        np.asarray(draw_photo((NAVY, draw_shape()))) if pixels is None else pixels,
        quick=quick,
        removed=removed,
        scores=sure if scores is None else scores,
    )


def paint(base, part, value):
    painted = np.array(base)
    painted[part] = value
    return painted


@pytest.mark.parametrize("part", [SLEEVE, np.s_[150:]], ids=["a sleeve", "most of the shirt"])
def test_what_rembg_drops_is_put_back(part):
    cut = fuse(quick=SHIRT, removed=paint(SHIRT, part, 0))
    assert overlap(cut.mask, SHIRT) > 0.97
    assert not cut.is_doubtful


def test_clutter_that_only_rembg_keeps_is_dropped():
    pixels = paint(draw_photo(), CLUTTER, RED)
    cut = fuse(quick=SHIRT, removed=paint(SHIRT, CLUTTER, 255), pixels=pixels)
    assert overlap(cut.mask, SHIRT) > 0.97


def test_rembg_decides_a_part_that_the_locator_was_unsure_of():
    quick = paint(SHIRT, CLUTTER, 255)
    scores = paint(np.where(SHIRT > 127, 7, -7).astype(np.float32), CLUTTER, 1)
    cut = fuse(quick=quick, removed=SHIRT, scores=scores, pixels=paint(draw_photo(), CLUTTER, RED))
    assert overlap(cut.mask, SHIRT) > 0.97


def test_a_shadow_that_only_the_quick_pass_keeps_is_dropped():
    pixels = paint(draw_photo(), CLUTTER, (70, 55, 40))
    cut = fuse(quick=paint(SHIRT, CLUTTER, 255), removed=SHIRT, pixels=pixels)
    assert overlap(cut.mask, SHIRT) > 0.97


def test_when_the_quick_pass_found_nothing_rembg_is_used_and_flagged():
    cut = fuse(quick=np.full_like(SHIRT, 255), removed=SHIRT)
    assert overlap(cut.mask, SHIRT) > 0.97
    assert cut.is_doubtful
