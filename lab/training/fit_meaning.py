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
from wardrobe.vision.heads import Head
from wardrobe.vision.recognition import GARMENT, NOT_CLOTHING, place_meaning
from wardrobe.vocabulary.lookup import load_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType

_HATS = ("hat", "cap", "beanie")
_ACCESSORIES = {
    "backpack": ("a backpack",),
    "bag": ("a bag", "a handbag"),
    "belt": ("a belt",),
    "bracelet": ("a bracelet",),
    "earrings": ("earrings",),
    "gloves": ("gloves",),
    "necklace": ("a necklace",),
    "scarf": ("a scarf", "a knitted scarf"),
    "silk scarf": ("a silk scarf",),
    "sunglasses": ("sunglasses",),
    "tie": ("a necktie",),
    "watch": ("a wrist watch",),
}
# No head is taught socks or underwear, so their owner is asked.
_OTHER_THINGS = (
    *("socks", "underwear", "a towel", "a blanket", "a pillow", "a toy", "a document", "food"),
    *("a cat", "a dog", "a face", "an empty room", "a floor"),
)


def write_captions() -> Head:
    """No photo teaches this head: each output is the likeness to one caption."""
    garments = [
        f"a {kind.name}"
        for kind in load_shipped_vocabulary().kinds
        if kind.is_daywear and (kind.type != ItemType.ACCESSORY or kind.name in _HATS)
    ]
    groups = {GARMENT: garments, **_ACCESSORIES, NOT_CLOTHING: _OTHER_THINGS}
    labels = {subject: label for label, subjects in groups.items() for subject in subjects}
    layer = (embed_captions(list(labels)).T, np.zeros(len(labels)))
    return Head(layers=(layer,), labels=tuple(labels.values()))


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
