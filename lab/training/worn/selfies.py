"""Composes selfies: a street photo's person, dressed in garments that were photographed flat.

The cloth is stretched over what they wore and shaded like it, so it is bent, partly covered and
lit anew. It does not crease as it would on a body, which makes matching easier than it is in life.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from lab.training.dataset import Photo
from lab.training.features import load_mask, load_pixels
from lab.training.kinds import find_taught_kind
from lab.training.worn.dataset import WornPhoto
from lab.training.worn.views import relight
from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.findings import Field

# For each of the masks' labels, the kinds that can take its place.
_STAND_INS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(("blouse", "shirt"), ("shirt", "polo", "long-sleeve top")),
    **dict.fromkeys(("t-shirt", "top"), ("t-shirt", "tank top")),
    **dict.fromkeys(("sweater", "jumper", "sweatshirt"), ("sweater", "sweatshirt", "hoodie")),
    **dict.fromkeys(("pants", "jeans", "leggings"), ("trousers", "jeans", "joggers")),
    **dict.fromkeys(("coat", "jacket", "blazer"), ("coat", "jacket", "blazer", "puffer jacket")),
    **{label: (label,) for label in ("shorts", "skirt", "dress")},
}
_MIN_SHARE = 0.02


@dataclass(frozen=True, kw_only=True, eq=False)
class Selfie:
    pixels: Pixels
    worn: Mapping[Photo, tuple[str, Flags]]  # each garment's label, and where it shows


def compose_selfie(person: WornPhoto, *, closet: Sequence[Photo], chance: Generator) -> Selfie:
    pixels, values = person.load()
    pixels, worn = pixels.copy(), {}
    for value in np.flatnonzero(np.bincount(values.ravel()) > _MIN_SHARE * values.size):
        label = person.labels[value]
        fitting = [
            each
            for each in closet
            if find_taught_kind(each.labels.get(Field.KIND)) in _STAND_INS.get(label, ())
            and each not in worn
        ]
        if fitting:
            garment = fitting[chance.integers(len(fitting))]
            _put_on(garment, pixels=pixels, region=values == value)
            worn[garment] = (label, values == value)
    return Selfie(pixels=relight(pixels, chance=chance), worn=worn)


def _put_on(garment: Photo, *, pixels: Pixels, region: Flags) -> None:
    """Row by row, the garment's cloth is stretched from one side of the region to the other."""
    cloth, mask = load_pixels(garment), cv2.erode(load_mask(garment), np.ones((9, 9))) > 127
    sources, targets = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(region.any(axis=1))
    grey = np.log(pixels.mean(axis=2) + 30, dtype=np.float32)
    folds = np.exp(cv2.GaussianBlur(grey, (0, 0), 2) - np.median(grey[region])).clip(0.6, 1.3)
    for row, source in zip(targets, _spread(sources, over=len(targets)), strict=True):
        columns = np.flatnonzero(region[row])
        picked = _spread(np.flatnonzero(mask[source]), over=columns[-1] - columns[0] + 1)
        shaded = cloth[source, picked[columns - columns[0]]] * folds[row, columns, None]
        pixels[row, columns] = shaded.clip(0, 255)


def _spread(places: Pixels, *, over: int) -> Pixels:
    spread: Pixels = places[np.linspace(0, len(places) - 1, over).astype(int)]
    return spread
