"""The photos of people, what their labels mean to Wearly, and the one split by photo."""

import csv
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from PIL import Image

from lab.training import dataset
from wardrobe.vision.arrays import Pixels
from wardrobe.vision.wearer.parsing import Part

Split: TypeAlias = dataset.Part  # here a part is one of an outfit

CREDIT = (
    "Photos and masks: the Clothing Co-Parsing data set by Wei Yang, Ping Luo and Liang Lin "
    "(CVPR 2014; github.com/bearpaw/clothing-co-parsing, Apache-2.0)."
)

# For each part, the data set's labels and the kind that each stands for.
KINDS: Mapping[Part, Mapping[str, str]] = {
    Part.TOP: {
        "blouse": "blouse",
        "shirt": "shirt",
        "t-shirt": "t-shirt",
        "top": "top",
        "bodysuit": "top",
        "bra": "top",
        "intimate": "top",
        "swimwear": "top",
    },
    Part.MID_LAYER: {
        "sweater": "sweater",
        "jumper": "sweater",
        "cardigan": "cardigan",
        "sweatshirt": "sweatshirt",
        "hoodie": "sweatshirt",
    },
    Part.OUTERWEAR: {"blazer": "blazer", "coat": "coat", "jacket": "jacket", "cape": "coat"},
    Part.BOTTOM: {
        "pants": "trousers",
        "jeans": "jeans",
        "leggings": "leggings",
        "shorts": "shorts",
        "panties": "shorts",
        "skirt": "skirt",
    },
    Part.DRESS: {"dress": "dress", "romper": "jumpsuit"},
    Part.SHOES: {
        "shoes": "shoes",
        "boots": "boots",
        "sandals": "sandals",
        "sneakers": "trainers",
        "heels": "heels",
        "pumps": "heels",
        "wedges": "heels",
        "flats": "shoes",
        "loafers": "shoes",
        "clogs": "shoes",
    },
    Part.BAG: {"bag": "bag", "purse": "bag", "wallet": "bag"},
    Part.HAT: {"hat": "hat"},
    Part.SCARF: {"scarf": "scarf"},
    Part.BELT: {"belt": "belt"},
    Part.LEGWEAR: {"stockings": "tights", "tights": "tights", "socks": "tights"},
}
_NOT_GARMENTS = {"null": Part.BACKGROUND, "skin": Part.SKIN, "hair": Part.HAIR}
# A suit is a jacket and its trousers under one label, and a vest is anything without sleeves.
_VAGUE = {
    "suit": (Part.OUTERWEAR, Part.BOTTOM),
    "vest": (Part.TOP, Part.MID_LAYER, Part.OUTERWEAR),
    "accessories": (Part.TRINKET, Part.BAG, Part.HAT, Part.SCARF, Part.BELT),
}

_HELD_OUT_SHARE, _TUNE_SHARE = 0.2, 0.13


def list_parts(label: str) -> tuple[Part, ...]:
    """The parts that a pixel with this label may rightly be called."""
    if label in _VAGUE:
        return _VAGUE[label]
    parts = (part for part, kinds in KINDS.items() if label in kinds)
    return (next(parts, _NOT_GARMENTS.get(label, Part.TRINKET)),)


@dataclass(frozen=True, kw_only=True)
class WornPhoto:
    path: Path
    labels: tuple[str, ...]  # by their values in the mask

    def load(self) -> tuple[Pixels, Pixels]:
        """The picture, and each pixel's label."""
        mask = self.path.parents[1] / "masks" / f"{self.path.stem}.png"
        with Image.open(self.path) as picture, Image.open(mask) as values:
            return np.asarray(picture.convert("RGB")), np.asarray(values)


def list_worn(folder: Path, *splits: Split) -> list[WornPhoto]:
    with (folder / "labels.csv").open(newline="", encoding="utf-8") as file:
        labels = tuple(row["label"] for row in csv.DictReader(file))
    paths = sorted((folder / "photos").glob("*.jpg"))
    return [WornPhoto(path=path, labels=labels) for path in paths if _assign(path) in splits]


def _assign(path: Path) -> Split:
    draw = int.from_bytes(hashlib.sha256(path.name.encode()).digest()[:4]) / 2**32
    if draw < _HELD_OUT_SHARE:
        return Split.HELD_OUT
    return Split.TUNE if draw < _HELD_OUT_SHARE + _TUNE_SHARE else Split.FIT
