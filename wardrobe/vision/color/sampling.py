"""Samples a garment and its surroundings, and describes them to the head that names colours."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.color.oklab import convert_to_light, convert_to_oklab, stress_tint
from wardrobe.vision.color.shades import measure_band
from wardrobe.vision.color.signature import sign_colors
from wardrobe.vision.cutting.shapes import erode

_SAMPLES_ACROSS = 112
_SOLID = 127
_CLOTH_BANDS = ((5, 35), (40, 85), (88, 98))
_FLOOR_BANDS = ((25, 75), (90, 99))
_FLOOR_STEPS = (4, 5)


@dataclass(frozen=True, kw_only=True, eq=False)
class Sample:
    """Lists of pixels in linear light."""

    cloth: Floats
    floor: Floats
    is_photographed: bool = True  # a picture that arrives cut out has no lamp to allow for

    @property
    def scene(self) -> Floats:
        return np.concatenate([self.cloth, self.floor])

    def describe(self, group: Floats) -> Floats:
        """One cloth's shades beside the floor's, from which the head judges lamp and exposure."""
        shades = [measure_band(group, percentiles=band) for band in _CLOTH_BANDS]
        return np.concatenate([_describe_shade(each) for each in (*shades, *self._surroundings)])

    def sign(self) -> tuple[Floats, Floats]:
        """The garment's colours as a whole, and the floor's."""
        return sign_colors(self.cloth), sign_colors(self.floor, steps=_FLOOR_STEPS)

    @cached_property
    def _surroundings(self) -> list[Floats]:
        floor = convert_to_oklab(self.floor if len(self.floor) else self.cloth)
        return [measure_band(floor, percentiles=band) for band in _FLOOR_BANDS]


def take_sample(pixels: Pixels, *, mask: Pixels, is_photographed: bool = True) -> Sample:
    # Sampling, unlike shrinking, does not blend stripes into a colour that is not there.
    step = max(1, max(mask.shape) // _SAMPLES_ACROSS)
    scene, solid = convert_to_light(pixels[::step, ::step]), mask[::step, ::step] > _SOLID
    inner = erode(solid, by=1)
    return Sample(
        cloth=scene[inner if inner.any() else solid],
        floor=scene[~solid],
        is_photographed=is_photographed,
    )


def _describe_shade(oklab: Floats) -> Floats:
    tint = stress_tint(oklab)
    return np.array([(oklab[0] - 0.55) * 5, *tint, np.linalg.norm(tint)])
