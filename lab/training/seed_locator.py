"""Teaches a first locator with no masks at all.

It starts from the guess that the centre is garment and the rim is not; each round, GrabCut
corrects its masks and it is fitted to those.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from lab.training.dataset import Photo
from lab.training.features import load_features, load_pixels, locate_garment
from lab.training.grabcut import snap_outline
from lab.training.network import Lesson, fit_network
from wardrobe.vision.arrays import Flags
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.shapes import measure_overlap, shrink, stretch, tidy
from wardrobe.vision.heads import Head


@dataclass(frozen=True, kw_only=True)
class Round:
    photos: int
    side: int  # of the picture that GrabCut sees
    band: int
    hidden: tuple[int, ...] = ()


# Early rounds are linear and coarse, so that they cannot memorise the first guess's mistakes.
ROUNDS = (
    *[Round(photos=200, side=128, band=14)] * 3,
    Round(photos=300, side=160, band=10),
    Round(photos=600, side=200, band=8, hidden=(128,)),
)
CELLS_ACROSS = 4
# Where GrabCut and the head disagree this much, one is wrong and the photo teaches nothing.
_MIN_OVERLAP = 0.7


def seed_locator(photos: Sequence[Photo]) -> Head:
    guesses = [_guess_from_frame(load_features(each)) for each in photos[: ROUNDS[0].photos]]
    head = fit_network(guesses, hidden=(), epochs=8, stiffness=0.05)
    for step in ROUNDS:
        corrected = (_correct(each, head=head, step=step) for each in photos[: step.photos])
        head = fit_network(filter(None, corrected), hidden=step.hidden, epochs=8, stiffness=0.05)
    return head


def teach_cells(features: Features, *, region: Flags) -> Lesson:
    """Each patch's token, with which of its cells lie on the garment."""
    rows, columns, _ = features.patches.shape
    size = (columns * CELLS_ACROSS, rows * CELLS_ACROSS)
    cells = cv2.resize(region.astype(np.float32), size, interpolation=cv2.INTER_AREA) > 0.5
    answers = cells.reshape(rows, CELLS_ACROSS, columns, CELLS_ACROSS).transpose(0, 2, 1, 3)
    return features.patches.reshape(rows * columns, -1), answers.reshape(rows * columns, -1)


def _guess_from_frame(features: Features) -> Lesson:
    rows, columns, _ = features.patches.shape
    down, across = np.meshgrid(np.linspace(-1, 1, rows), np.linspace(-1, 1, columns), indexing="ij")
    reach = np.maximum(abs(down), abs(across))
    centre, rim = reach < 0.45, reach == 1
    answers = np.repeat(centre[centre | rim, None], CELLS_ACROSS**2, axis=1)
    return features.patches[centre | rim], answers


def _correct(photo: Photo, *, head: Head, step: Round) -> Lesson | None:
    features = load_features(photo)
    pixels = shrink(load_pixels(photo), side=step.side)
    located = tidy(stretch(locate_garment(features, head=head), like=pixels) > 0.5)
    region = snap_outline(pixels, region=located, band=step.band)
    if measure_overlap(located, region) < _MIN_OVERLAP:
        return None
    return teach_cells(features, region=region)
