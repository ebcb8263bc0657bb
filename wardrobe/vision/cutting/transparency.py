"""Handles pictures that arrive with transparency of their own."""

import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Pixels
from wardrobe.vision.cutting.cut import Cut
from wardrobe.vision.findings import MaskSource

# Less than this is a screenshot's rounded corners, not a cut-out.
_MIN_CLEAR_SHARE = 0.03
# Not white, against which a white shirt would vanish.
_BACKDROP = (208, 208, 208)


def find_own_mask(picture: Image.Image) -> Image.Image | None:
    if picture.mode != "RGBA":
        return None
    alpha = picture.getchannel("A")
    clear_share = sum(alpha.histogram()[:128]) / (alpha.width * alpha.height)
    return alpha if _MIN_CLEAR_SHARE <= clear_share < 1 else None


def keep_own_cut(picture: Image.Image) -> Cut | None:
    mask = find_own_mask(picture)
    return Cut(mask=np.asarray(mask), source=MaskSource.ORIGINAL) if mask else None


def flatten(picture: Image.Image) -> Pixels:
    if picture.mode != "RGBA":
        return np.asarray(picture)
    backdrop = Image.new("RGB", picture.size, _BACKDROP)
    backdrop.paste(picture, mask=picture)
    return np.asarray(backdrop)
