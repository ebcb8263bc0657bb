"""Finds the person in a picture, and says which garment each of their pixels shows, if any."""

from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.backbone import Features, extract_features
from wardrobe.vision.cutting.shapes import dilate, split_pieces
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vision.pictures.renditions import Box
from wardrobe.vision.runtime import InferenceSession


class Part(IntEnum):
    """The parser's outputs, in order. Skin and hair are found only so that they can be left out."""

    BACKGROUND = 0
    SKIN = 1
    HAIR = 2
    TRINKET = 3
    TOP = 4
    MID_LAYER = 5
    OUTERWEAR = 6
    BOTTOM = 7
    DRESS = 8
    SHOES = 9
    BAG = 10
    HAT = 11
    SCARF = 12
    BELT = 13
    LEGWEAR = 14


# The closer look, at the person alone. Someone standing becomes about 13 by 37 patches.
CLOSE_BUDGET = 480
# The parser answers for this many pixels a side of each patch.
PIXELS_PER_PATCH = 8
MARGIN = 0.04  # round the person, as a share of their longer side
# A bag's strap is often missed, and the bag is still theirs.
_REACH = 5


@dataclass(frozen=True, kw_only=True, eq=False)
class Parse:
    """Every array covers `box` alone."""

    box: Box
    features: Features
    pixels: Pixels
    chances: Floats  # for each of those pixels, of each `Part`
    threads: Floats  # for each patch, a unit vector that is alike within one garment
    person: Flags


def sum_up(features: Features) -> Floats:
    """What the head that spots a wearer reads."""
    return np.concatenate([features.summary, features.patches.mean(axis=(0, 1))])


def seems_worn(features: Features) -> bool:
    return bool(load_head("wearer").score(sum_up(features))[0] > 0)


def parse_wearer(
    pixels: Pixels, *, features: Features, backbone: InferenceSession, parser: InferenceSession
) -> Parse | None:
    """A glance at the whole picture says where to look closely. Of several, the largest counts."""
    height, width = pixels.shape[:2]
    glance = _parse(pixels, box=Box(0, 0, width, height), features=features, parser=parser)
    if not glance.person.any():
        return None
    x, y, across, down = cv2.boundingRect(glance.person.astype(np.uint8))
    scale = np.divide((width, height), glance.person.shape[::-1])
    margin = MARGIN * max(scale * (across, down))
    edges = np.array([[x, y], [x + across, y + down]]) * scale + [[-margin], [margin]]
    box = Box(*edges.clip(0, (width, height)).round().astype(int).ravel().tolist())
    close = pixels[box.top : box.bottom, box.left : box.right]
    features = extract_features(close, session=backbone, budget=CLOSE_BUDGET)
    return _parse(close, box=box, features=features, parser=parser)


def _parse(pixels: Pixels, *, box: Box, features: Features, parser: InferenceSession) -> Parse:
    rows, columns, _ = features.patches.shape
    size = (columns * PIXELS_PER_PATCH, rows * PIXELS_PER_PATCH)
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA)
    inputs = {"patches": features.patches[None], "pixels": small[None].astype(np.float32)}
    scores, threads = parser.run(["scores", "threads"], inputs)
    chances = softmax(scores[0])
    anyone = chances[..., Part.BACKGROUND] < 0.5
    numbers, areas = split_pieces(dilate(anyone, by=_REACH))
    return Parse(
        box=box,
        features=features,
        pixels=small,
        chances=chances,
        threads=threads[0],
        person=anyone & (numbers == areas.argmax()),
    )
