"""Makes phone-sized JPEGs from the small garment photos."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

TWELVE_MEGAPIXELS = (3024, 4032)
TWO_HUNDRED_MEGAPIXELS = (12240, 16320)
# An enlargement is too smooth to cost a decoder what a real photo does; grain brings it to 3 MB.
_GRAIN = 4


def write_phone_photos(sources: Sequence[Path], *, folder: Path) -> list[Path]:
    width, height = TWELVE_MEGAPIXELS
    grain = np.random.default_rng(0).standard_normal((height, width, 1), np.float32) * _GRAIN
    for source in sources:
        with Image.open(source) as small:
            large = np.asarray(ImageOps.fit(small.convert("RGB"), TWELVE_MEGAPIXELS)) + grain
        Image.fromarray(large.clip(0, 255).astype(np.uint8)).save(folder / source.name, quality=92)
    return [folder / source.name for source in sources]


def write_huge_photo(source: Path, *, folder: Path) -> Path:
    path = folder / "huge.jpg"
    with Image.open(source) as small:
        small.convert("RGB").resize(TWO_HUNDRED_MEGAPIXELS, Image.Resampling.BILINEAR).save(path)
    return path
