"""Fits the head that tells a worn garment from one that is laid out or hung up.

python -m lab.training.worn.fit_wearer WORN_DIR GARMENTS_DIR
"""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from lab.training import dataset
from lab.training.features import load_features, load_features_of, load_mask, load_pixels
from lab.training.saving import save_head
from lab.training.worn.dataset import CREDIT, Split, WornPhoto, list_worn
from lab.training.worn.lessons import list_lessons
from lab.training.worn.views import select_parts, stand_in_studio
from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.heads import Head
from wardrobe.vision.wearer.parsing import Part, sum_up
from wardrobe.vision.wearer.reading import frame_garment

_IN_STUDIO, _ACCESSORIES = 250, 120
_MIN_PIXELS = 6000
_LOOSENESS = 0.003


def list_unworn(photos: Sequence[dataset.Photo], people: Sequence[WornPhoto]) -> Iterator[Floats]:
    """Some stand on white, or the head would learn that white means worn."""
    chance = np.random.default_rng(0)
    for photo in photos:
        yield sum_up(load_features(photo))
    for photo in dataset.interleave_contributors(photos)[:_IN_STUDIO]:
        alone = stand_in_studio(load_pixels(photo), subject=load_mask(photo) > 127, chance=chance)
        yield sum_up(load_features_of(alone))
    for person in people[:_ACCESSORIES]:
        pixels, values = person.load()
        bag = select_parts(values, Part.BAG, photo=person)
        if bag.sum() > _MIN_PIXELS:
            pixels, mask = frame_garment(pixels, mask=bag.astype(np.uint8) * 255)
            yield sum_up(
                load_features_of(stand_in_studio(pixels, subject=mask > 127, chance=chance))
            )


def fit_wearer(worn: Floats, unworn: Floats) -> Head:
    inputs = np.concatenate([worn, unworn])
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0)
    model = LogisticRegression(C=_LOOSENESS, class_weight="balanced", max_iter=300)
    model.fit((inputs - mean) / spread, np.arange(len(inputs)) < len(worn))
    weights = (model.coef_ / spread).T.astype(np.float16)  # as they are saved
    return Head(layers=((weights, model.intercept_ - mean @ weights),))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("worn", type=Path)
    parser.add_argument("garments", type=Path)
    arguments = parser.parse_args()
    people = list_worn(arguments.worn, Split.FIT)
    worn = [
        sum_up(Features(summary=each.summary, patches=each.patches.astype(np.float32)))
        for person in people
        for each in list_lessons(person)
        if not each.is_close
    ]
    unworn = list(list_unworn(dataset.list_photos(arguments.garments, Split.TUNE), people))
    head = fit_wearer(np.array(worn), np.array(unworn))
    save_head(head, name="wearer", credit=f"{CREDIT} {dataset.CREDIT}")


if __name__ == "__main__":
    main()
