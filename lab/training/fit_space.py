"""Fits the space in which garments are compared: `python -m lab.training.fit_space PHOTOS_DIR`.

Stored embeddings are points in this space, and a new one makes them meaningless. Neither the
space nor the bar for familiarity sees the held-out people.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from lab.training.dataset import Part, Photo, list_photos
from lab.training.features import load_features, locate_garment
from lab.training.saving import save_head
from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import Head
from wardrobe.vision.recognition import Description, describe_garment, place_garment, scale_to_unit

# In the order of `Description.blocks`.
_BLOCK_WEIGHTS = (1.4, 1.7, 0.9, 0.45)
_DIMENSIONS = 320
_WHITENING = 0.2
_PROTOTYPES = 256
# The share of real garments that may be sent to review for looking like nothing known.
_UNFAMILIAR_SHARE = 0.01


def describe_photo(photo: Photo) -> Description:
    features = load_features(photo)
    return describe_garment(features, likelihood=locate_garment(features))


def fit_space(descriptions: Sequence[Description]) -> Head:
    """The main axes of the descriptions, with each block given a say that suits it."""
    rows = np.array([np.concatenate(each.blocks) for each in descriptions])
    sizes = [len(block) for block in descriptions[0].blocks]
    scale = np.repeat(_BLOCK_WEIGHTS / np.sqrt(sizes), sizes) / (rows.std(axis=0) + 1e-6)
    return find_axes(rows, scale=scale.astype(np.float32))


def find_axes(rows: Floats, *, scale: Floats) -> Head:
    mean = rows.mean(axis=0)
    _, strengths, axes = randomized_svd(
        (rows - mean) * scale, _DIMENSIONS, n_iter=3, random_state=0
    )
    weights = scale[:, None] * axes.T * strengths**-_WHITENING
    return Head(layers=((weights, -mean @ weights),))


def fit_familiar(descriptions: Sequence[Description], photos: Sequence[Photo]) -> Head:
    """One output per typical garment, positive when a photo is enough like it."""
    looks = np.array([each.look for each in descriptions])
    tuning = np.array([photo.part == Part.TUNE for photo in photos])
    likeness = (looks[tuning] @ _find_prototypes(looks[~tuning])).max(axis=1)
    bar = np.quantile(likeness, _UNFAMILIAR_SHARE)
    return Head(layers=((_find_prototypes(looks), np.full(_PROTOTYPES, -bar)),))


def make_anchors(points: Floats, *, photos: Sequence[Photo]) -> Head:
    """One output per photo: the likeness to it."""
    names = tuple(photo.path.stem for photo in photos)
    return Head(layers=((points.T, np.zeros(len(names))),), labels=names)


def _find_prototypes(looks: Floats) -> Floats:
    centres = (
        KMeans(_PROTOTYPES, init="random", n_init=1, random_state=0).fit(looks).cluster_centers_
    )
    return scale_to_unit(centres).T


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, *Part)
    descriptions = {photo: describe_photo(photo) for photo in photos}
    seen = [photo for photo in photos if photo.part != Part.HELD_OUT]
    save_head(fit_space([descriptions[photo] for photo in seen]), name="space")
    save_head(fit_familiar([descriptions[photo] for photo in seen], seen), name="familiar")
    points = np.array([place_garment(each) for each in descriptions.values()])
    save_head(make_anchors(points, photos=photos), name="anchors")


if __name__ == "__main__":
    main()
