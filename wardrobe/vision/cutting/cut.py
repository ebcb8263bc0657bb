"""A mask, with where it came from and whether to trust it."""

from dataclasses import dataclass

from wardrobe.vision.arrays import Pixels
from wardrobe.vision.findings import MaskSource


@dataclass(frozen=True, kw_only=True, eq=False)
class Cut:
    mask: Pixels | None  # None keeps the plain photo
    source: MaskSource
    is_doubtful: bool = False
