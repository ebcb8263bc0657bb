"""Sets the bars for review, blind to the held-out people.

python -m lab.training.cross_validate DIR

Each contributor is left out in turn. The prolific ones teach, but are not measured on.
"""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

import numpy as np

from lab.training.dataset import PROLIFIC, Part, Photo, list_photos
from lab.training.features import load_features, load_meaning, load_pixels
from lab.training.figures import format_share
from lab.training.fit_recognition import learn_fields
from wardrobe.vision.captions import Captions
from wardrobe.vision.cutting.quick import (
    WORKING_SIDE,
    Cues,
    find_region,
    measure_guesswork,
    score_cells,
    settle_outline,
)
from wardrobe.vision.cutting.several import find_several
from wardrobe.vision.cutting.shapes import shrink, stretch
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import squash
from wardrobe.vision.recognition import describe_garment, looks_familiar
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

# The aim is 85%, and a figure from 600 photos is good to about three points.
_ACCEPTED_SHARE = 0.88
_DOUBTFUL_CUTOUT_SHARE = 0.03


def inspect_photo(photo: Photo) -> tuple[float, bool]:
    """How much of its outline is a guess, and whether it is unfamiliar or given boxes."""
    features, small = load_features(photo), shrink(load_pixels(photo), side=WORKING_SIDE)
    scores = score_cells(features)
    settled = settle_outline(stretch(scores, like=small), cues=Cues(small))
    look = describe_garment(features, likelihood=squash(scores)).look
    return measure_guesswork(settled, region=find_region(settled)), bool(
        not looks_familiar(look)
        or not Captions(load_meaning(photo), vocabulary=load_shipped_vocabulary()).is_clothing
        or find_several(features, likelihood=squash(scores))
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, Part.FIT, Part.TUNE)
    counts = Counter(photo.contributor for photo in photos)
    measured = [n for n, photo in enumerate(photos) if counts[photo.contributor] <= PROLIFIC]
    guesswork, is_odd = map(
        np.array, zip(*(inspect_photo(photos[n]) for n in measured), strict=True)
    )
    cutout_bar = np.quantile(guesswork, 1 - _DOUBTFUL_CUTOUT_SHARE)
    print(f"The bar for a doubtful cut-out: {cutout_bar:.3f}")
    for with_siglip in (True, False):
        fitted = learn_fields(photos, with_siglip=with_siglip)[Field.TYPE]
        chances = fitted.unseen[measured]
        guesses = np.array(fitted.head.labels)[chances.argmax(axis=1)]
        is_right = guesses == [photos[n].type.value for n in measured]
        confidence = np.where(is_odd | (guesswork > cutout_bar), 0, chances.max(axis=1))
        type_bar = np.quantile(confidence, 1 - _ACCEPTED_SHARE)
        print(f"The bar for the type {'with' if with_siglip else 'without'} SigLIP: {type_bar:.3f}")
        print(format_share("  Type", is_right))
        print(format_share("  when accepted", is_right[confidence >= type_bar]))


if __name__ == "__main__":
    main()
