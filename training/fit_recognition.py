"""Fits the heads that recognise a garment: `python -m training.fit_recognition PHOTOS_DIR`."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from training.dataset import Part, Photo, list_photos
from training.features import load_features
from training.linear import fit_calibrated
from training.saving import save_head
from wardrobe.vision.arrays import Floats
from wardrobe.vision.cutting.locate import locate_garment
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import Head
from wardrobe.vision.recognition.describe import describe_garment, embed, scale_to_unit

FIELDS = (Field.TYPE, Field.KIND, Field.PATTERN, Field.SLEEVE, Field.STYLE, Field.FORMALITY)
_MIN_PHOTOS = 15
_COMPONENTS = 384
_LOOSENESS = 0.003
_PROTOTYPES = 128
# The share of real garments that may be sent to review for looking like nothing known.
_UNFAMILIAR_SHARE = 0.02


def describe_photos(photos: Sequence[Photo]) -> Floats:
    features = (load_features(photo) for photo in photos)
    return np.array([describe_garment(each, likelihood=locate_garment(each)) for each in features])


def fit_field(name: Field, *, descriptions: Floats, photos: Sequence[Photo]) -> Head:
    labels = [
        photo.find_label(name) or (photo.source_kind if name == Field.KIND else "")
        for photo in photos
    ]
    counts = Counter(labels)
    kept = [n for n, label in enumerate(labels) if label and counts[label] >= _MIN_PHOTOS]
    mean, spread = descriptions.mean(axis=0), descriptions.std(axis=0)
    axes = PCA(_COMPONENTS, random_state=0).fit((descriptions - mean) / spread).components_ / spread
    head = fit_calibrated(
        (descriptions[kept] - mean) @ axes.T,
        answers=[labels[n] for n in kept],
        contributors=[photos[n].contributor for n in kept],
        looseness=_LOOSENESS,
    )
    weights, bias = axes.T @ head.layers[0][0], head.layers[0][1]
    return Head(layers=((weights, bias - mean @ weights),), labels=head.labels)


def fit_familiar(descriptions: Floats, *, min_likeness: float = 0.0) -> Head:
    """One output per typical garment, positive when a photo is enough like it."""
    centres = KMeans(_PROTOTYPES, random_state=0).fit(embed(descriptions)).cluster_centers_
    return Head(layers=((scale_to_unit(centres).T, np.full(_PROTOTYPES, -min_likeness)),))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, Part.FIT, Part.TUNE)
    descriptions = describe_photos(photos)
    for name in FIELDS:
        save_head(fit_field(name, descriptions=descriptions, photos=photos), name=name)
    tuning = np.array([photo.part == Part.TUNE for photo in photos])
    likeness = fit_familiar(descriptions[~tuning]).score(embed(descriptions[tuning])).max(axis=1)
    min_likeness = float(np.quantile(likeness, _UNFAMILIAR_SHARE))
    save_head(fit_familiar(descriptions, min_likeness=min_likeness), name="familiar")


if __name__ == "__main__":
    main()
