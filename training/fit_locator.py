"""Fits the head that finds the garment: `python -m training.fit_locator PHOTOS_DIR`.

The photos have no masks, so the head teaches itself. It starts from the guess that the centre is
garment and the rim is not; each round, GrabCut corrects its masks and it is fitted to those.
"""

import warnings
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from training.dataset import Part, Photo, interleave_contributors, list_photos
from training.features import load_features, load_pixels
from training.saving import save_head
from wardrobe.vision.arrays import Flags, Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.locate import locate_garment
from wardrobe.vision.cutting.quick import snap_outline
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
_EPOCHS = 10

Lesson = tuple[Floats, Flags]


def fit_locator(photos: Sequence[Photo]) -> Head:
    photos = interleave_contributors(photos)
    head = _fit([_guess_from_frame(load_features(each)) for each in photos[: ROUNDS[0].photos]])
    for step in ROUNDS:
        corrected = (_correct(each, head=head, step=step) for each in photos[: step.photos])
        lessons = [lesson for lesson in corrected if lesson]
        print(f"{step}: learning from {len(lessons)} photos", flush=True)
        head = _fit(lessons, hidden=step.hidden)
    return head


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
    rows, columns, _ = features.patches.shape
    size = (columns * CELLS_ACROSS, rows * CELLS_ACROSS)
    cells = cv2.resize(region.astype(np.float32), size, interpolation=cv2.INTER_AREA) > 0.5
    answers = cells.reshape(rows, CELLS_ACROSS, columns, CELLS_ACROSS).transpose(0, 2, 1, 3)
    return features.patches.reshape(rows * columns, -1), answers.reshape(rows * columns, -1)


def _fit(lessons: Sequence[Lesson], *, hidden: tuple[int, ...] = ()) -> Head:
    tokens, answers = (np.concatenate(column) for column in zip(*lessons, strict=True))
    network = MLPClassifier(hidden, alpha=0.05, batch_size=512, max_iter=_EPOCHS, random_state=0)
    # Stopping early is deliberate: the answers are noisy.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.fit(tokens, answers)
    return Head(layers=tuple(zip(network.coefs_, network.intercepts_, strict=True)))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    save_head(
        fit_locator(list_photos(parser.parse_args().photos, Part.FIT, Part.TUNE)), name="locator"
    )


if __name__ == "__main__":
    main()
