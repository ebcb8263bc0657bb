"""Fits what reads SigLIP's vector, bar the fields.

python -m lab.training.fit_meaning PHOTOS_DIR
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from lab.training.captions import embed_captions
from lab.training.dataset import Part, list_photos
from lab.training.features import load_meaning
from lab.training.fit_space import find_axes, make_anchors
from lab.training.saving import save_head
from lab.training.subjects import OTHER_SUBJECTS, describe_kind
from wardrobe.vision.captions import FINER_KINDS
from wardrobe.vision.findings import Cloth
from wardrobe.vision.heads import Head, load_head
from wardrobe.vision.recognition import place_meaning
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

# How much better than the plain answer's a caption must fit, set by eye on the tuning photos.
_FINER_LEAD, _CLOTH_LEAD = 0.014, 0.009
# Any long, wrapped dress is a little like a kimono, and that name would keep it from most days.
_TRADITIONAL_LEAD = 0.032
# Of a caption's likeness, this much is worth one unit of log odds.
_STEP = 0.006


def write_captions() -> Head:
    """No photo teaches this head: each output is the likeness to one caption."""
    kinds = load_shipped_vocabulary().kinds
    subjects = {kind.name: describe_kind(kind) for kind in kinds}
    del subjects["accessory"]
    subjects |= OTHER_SUBJECTS
    finer = {name for family in FINER_KINDS.values() for name in family}
    leads = dict.fromkeys(finer - set(load_head("kind").labels), _FINER_LEAD)
    leads |= {kind.name: _TRADITIONAL_LEAD for kind in kinds if "traditional" in kind.traits}
    leads |= dict.fromkeys(Cloth, _CLOTH_LEAD)
    captions = [(str(label), each) for label, group in subjects.items() for each in group]
    weights = embed_captions([subject for _, subject in captions]).T
    bias = np.array([-leads.get(label, 0.0) for label, _ in captions])
    labels = tuple(label for label, _ in captions)
    return Head(layers=((weights / _STEP, bias / _STEP),), labels=labels)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, *Part)
    meanings = np.array([load_meaning(photo) for photo in photos])
    seen = meanings[[photo.part != Part.HELD_OUT for photo in photos]]
    save_head(find_axes(seen, scale=np.ones(seen.shape[1], np.float32)), name="siglip/space")
    save_head(make_anchors(place_meaning(meanings), photos=photos), name="siglip/anchors")
    save_head(write_captions(), name="siglip/captions")


if __name__ == "__main__":
    main()
