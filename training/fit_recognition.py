"""Fits the heads that recognise a garment: `python -m training.fit_recognition PHOTOS_DIR`.

The space and the bar for familiarity never see the held-out people. The heads that ship do, so
the evaluation fits its own without them, which takes seconds.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.utils.extmath import randomized_svd

from training.dataset import Part, Photo, list_photos
from training.features import load_features
from training.kernel import KernelRidge
from training.kinds import find_taught_kind
from training.saving import save_head
from wardrobe.vision.arrays import Floats
from wardrobe.vision.cutting.locate import locate_garment
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import DATA, Head, load_head
from wardrobe.vision.recognition.describe import Description, describe_garment, scale_to_unit
from wardrobe.vision.recognition.space import measure_nearness, place_garment
from wardrobe.vocabulary.shipped import load_shipped_vocabulary

ATTRIBUTES = (Field.PATTERN, Field.SLEEVE, Field.STYLE, Field.FORMALITY)
_KIND_BALANCE = 0.7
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
    mean, scale = rows.mean(axis=0), scale.astype(np.float32)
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


def fit_fields(photos: Sequence[Photo], *, folder: Path) -> None:
    """Write a head for each field, giving no say to any anchor that is not among `photos`."""
    anchors = load_head("anchors")
    numbers = {name: number for number, name in enumerate(anchors.labels)}
    used = [numbers[photo.path.stem] for photo in photos]
    nearness = measure_nearness(anchors.layers[0][0].T[used])[:, used]
    ridge = KernelRidge(nearness, contributors=[photo.contributor for photo in photos])
    kinds = [find_taught_kind(photo.labels.get(Field.KIND)) for photo in photos]
    types, vocabulary = [photo.type.value for photo in photos], load_shipped_vocabulary()
    # A few of the dataset's labels are wrong, and the kind that was seen softens them.
    types_of_kinds = [
        kind.type if (kind := vocabulary.find_kind(name or "")) else given
        for name, given in zip(kinds, types, strict=True)
    ]
    heads = {
        Field.TYPE: ridge.fit(types, second_opinions=types_of_kinds),
        Field.KIND: ridge.fit(kinds, balance=_KIND_BALANCE),
        **{name: ridge.fit([photo.labels.get(name) for photo in photos]) for name in ATTRIBUTES},
    }
    for name, head in heads.items():
        weights = np.zeros((len(numbers), len(head.labels)), np.float32)
        weights[used], bias = head.layers[0]
        save_head(Head(layers=((weights, bias),), labels=head.labels), name=name, folder=folder)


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
    names = tuple(photo.path.stem for photo in photos)
    save_head(Head(layers=((points.T, np.zeros(len(names))),), labels=names), name="anchors")
    fit_fields(photos, folder=DATA)


if __name__ == "__main__":
    main()
