"""Fits the heads that recognise a garment: `python -m lab.training.fit_recognition PHOTOS_DIR`.

The heads that ship learn from everyone, so the evaluation fits its own without the held-out
people, which takes seconds.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lab.training.dataset import Part, Photo, list_photos
from lab.training.kernel import Fitted, KernelRidge
from lab.training.kinds import find_taught_kind
from lab.training.saving import save_head
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import DATA, Head, load_head
from wardrobe.vision.recognition import measure_nearness
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

ATTRIBUTES = (Field.PATTERN, Field.SLEEVE, Field.STYLE, Field.FORMALITY)
# Only some of the photos that show these are labelled, so the others must have no say.
CUTS = (Field.NECKLINE, Field.HEM)
_KIND_BALANCE = 0.7


def fit_fields(photos: Sequence[Photo], *, folder: Path) -> None:
    """Write a head for each field, and another for use with SigLIP.

    An anchor that is not among `photos` is given no say.
    """
    for place, with_siglip in ((folder, False), (folder / "siglip", True)):
        for name, fitted in learn_fields(photos, with_siglip=with_siglip).items():
            save_head(_widen(fitted.head, photos=photos), name=name, folder=place)
        for name in CUTS:
            labelled = [photo for photo in photos if name in photo.labels]
            ridge = _open_ridge(labelled, with_siglip=with_siglip)
            fitted = ridge.fit([photo.labels[name] for photo in labelled])
            save_head(_widen(fitted.head, photos=labelled), name=name, folder=place)


def learn_fields(photos: Sequence[Photo], *, with_siglip: bool) -> dict[Field, Fitted]:
    ridge = _open_ridge(photos, with_siglip=with_siglip)
    kinds = [find_taught_kind(photo.labels.get(Field.KIND)) for photo in photos]
    types, vocabulary = [photo.type.value for photo in photos], load_shipped_vocabulary()
    # A few of the dataset's labels are wrong, and the kind that was seen softens them.
    types_of_kinds = [
        kind.type if (kind := vocabulary.find_kind(name or "")) else given
        for name, given in zip(kinds, types, strict=True)
    ]
    return {
        Field.TYPE: ridge.fit(types, second_opinions=types_of_kinds),
        Field.KIND: ridge.fit(kinds, balance=_KIND_BALANCE),
        **{name: ridge.fit([photo.labels.get(name) for photo in photos]) for name in ATTRIBUTES},
    }


def _open_ridge(photos: Sequence[Photo], *, with_siglip: bool) -> KernelRidge:
    used = _number_anchors(photos)
    points, meanings = (load_head(n).layers[0][0].T[used] for n in ("anchors", "siglip/anchors"))
    nearness = measure_nearness(points, meaning_points=meanings if with_siglip else None)[:, used]
    return KernelRidge(nearness, contributors=[photo.contributor for photo in photos])


def _widen(head: Head, *, photos: Sequence[Photo]) -> Head:
    weights = np.zeros((len(load_head("anchors").labels), len(head.labels)), np.float32)
    weights[_number_anchors(photos)], bias = head.layers[0]
    return Head(layers=((weights, bias),), labels=head.labels)


def _number_anchors(photos: Sequence[Photo]) -> list[int]:
    numbers = {name: number for number, name in enumerate(load_head("anchors").labels)}
    return [numbers[photo.path.stem] for photo in photos]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    fit_fields(list_photos(parser.parse_args().photos, *Part), folder=DATA)


if __name__ == "__main__":
    main()
