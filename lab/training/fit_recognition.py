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
_KIND_BALANCE = 0.7


def fit_fields(photos: Sequence[Photo], *, folder: Path) -> None:
    """Write a head for each field, and another for use with SigLIP.

    An anchor that is not among `photos` is given no say.
    """
    count, used = len(load_head("anchors").labels), _number_anchors(photos)
    for place, with_siglip in ((folder, False), (folder / "siglip", True)):
        for name, fitted in learn_fields(photos, with_siglip=with_siglip).items():
            weights = np.zeros((count, len(fitted.head.labels)), np.float32)
            weights[used], bias = fitted.head.layers[0]
            head = Head(layers=((weights, bias),), labels=fitted.head.labels)
            save_head(head, name=name, folder=place)


def learn_fields(photos: Sequence[Photo], *, with_siglip: bool) -> dict[Field, Fitted]:
    used = _number_anchors(photos)
    points, meanings = (load_head(n).layers[0][0].T[used] for n in ("anchors", "siglip/anchors"))
    nearness = measure_nearness(points, meaning_points=meanings if with_siglip else None)[:, used]
    ridge = KernelRidge(nearness, contributors=[photo.contributor for photo in photos])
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


def _number_anchors(photos: Sequence[Photo]) -> list[int]:
    numbers = {name: number for number, name in enumerate(load_head("anchors").labels)}
    return [numbers[photo.path.stem] for photo in photos]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    fit_fields(list_photos(parser.parse_args().photos, *Part), folder=DATA)


if __name__ == "__main__":
    main()
