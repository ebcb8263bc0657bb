"""Gathers a parsed person's pixels into garments, and draws the mask of each."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.shapes import dilate, erode, split_pieces, stretch
from wardrobe.vision.wearer.parsing import Parse, Part

CLOTHES = (Part.TOP, Part.MID_LAYER, Part.OUTERWEAR, Part.BOTTOM, Part.DRESS)
_GARMENTS = tuple(part for part in Part if part > Part.TRINKET)
# The parser may be torn between two names for one garment, and then shares it out between them.
_SAME_THREAD = 0.55
_MIN_SHARE_OF_PERSON = 0.012
_MIN_SURENESS = 0.5
_MIN_FRAGMENT_SHARE = 0.08
# Whatever lies apart from one of these is another thing, or a mistake.
_IN_ONE_PIECE, _MIN_SHARE_APART = (Part.BAG, Part.HAT), 0.6
# A necklace, a belt or a strap lies on a garment, which would be holed or cut in two without it.
_LYING_ON = (Part.TRINKET, Part.BELT, Part.BAG)
_BRIDGE = 4
_SMOOTHING = 0.8
# The edge sits a little inside the garment, which leaves no halo of skin or street.
_EDGE_LEAD, _EDGE_STEEPNESS = 0.06, 4.0


@dataclass(frozen=True, kw_only=True, eq=False)
class Garment:
    parse: Parse
    parts: tuple[Part, ...]  # every name that the parser gave to some of it
    region: Flags

    def join(self, *others: "Garment") -> "Garment":
        return Garment(
            parse=self.parse,
            parts=sum((each.parts for each in others), self.parts),
            region=np.logical_or.reduce([each.region for each in (self, *others)]),
        )

    @cached_property
    def chances(self) -> Floats:
        """Of each `Part`, over the whole garment."""
        chances: Floats = self.parse.chances[self.region].mean(axis=0)
        return chances

    @cached_property
    def thread(self) -> Floats:
        size = self.parse.threads.shape[1::-1]
        shares = cv2.resize(self.region.astype(np.float32), size, interpolation=cv2.INTER_AREA)
        thread: Floats = np.tensordot(shares, self.parse.threads, 2) / shares.sum()
        return thread

    @property
    def part(self) -> Part:
        return max(_GARMENTS, key=lambda part: self.chances[part])

    @property
    def sureness(self) -> float:
        return float(self.chances[list(self.parts)].sum())

    @property
    def area(self) -> int:
        return int(self.region.sum())

    def draw_mask(self, *, size: tuple[int, int]) -> Pixels:
        """For the whole picture, which has this `size`. The edge runs where another part leads."""
        chances, near = self.parse.chances, dilate(self.region, by=_BRIDGE)
        own, rivals = chances[..., self.parts].sum(axis=-1), chances.copy()
        rivals[..., self.parts] = 0
        if self.part in CLOTHES:
            closed = erode(near, by=_BRIDGE)
            for part in _LYING_ON:
                own += chances[..., part] * closed
                rivals[..., part] *= ~closed
        lead = np.where(near, own - rivals.max(axis=-1), -1).astype(np.float32)
        left, top, right, bottom = self.parse.box
        mask = np.zeros(size[::-1], np.uint8)
        place = mask[top:bottom, left:right]
        soft = stretch(cv2.GaussianBlur(lead, (0, 0), _SMOOTHING), like=place)
        place[:] = ((soft - _EDGE_LEAD) * _EDGE_STEEPNESS + 0.5).clip(0, 1) * 255
        return mask


def find_garments(parse: Parse) -> list[Garment]:
    """Largest first, and one at most for each part."""
    named = np.where(parse.person, parse.chances.argmax(axis=-1), Part.BACKGROUND)
    found = [
        Garment(parse=parse, parts=(part,), region=region)
        for part in _GARMENTS
        if (region := named == part).any()
    ]
    while len(found) > 1:
        first, second = max(combinations(found, 2), key=lambda pair: _measure_kinship(*pair))
        if _measure_kinship(first, second) < _SAME_THREAD:
            break
        found = [first.join(second), *(each for each in found if each not in (first, second))]
    tidied = sorted(map(_drop_fragments, found), key=lambda each: each.area)
    kept = {each.part: each for each in tidied if _is_worth_offering(each)}
    return sorted(kept.values(), key=lambda each: -each.area)


def _measure_kinship(first: Garment, second: Garment) -> float:
    if first.part == second.part:
        return 1.0
    return float(first.thread @ second.thread)


def _drop_fragments(garment: Garment) -> Garment:
    numbers, areas = split_pieces(garment.region)
    least = _MIN_SHARE_APART if garment.part in _IN_ONE_PIECE else _MIN_FRAGMENT_SHARE
    region = (areas > least * areas.max())[numbers]
    return Garment(parse=garment.parse, parts=garment.parts, region=region)


def _is_worth_offering(garment: Garment) -> bool:
    is_large = garment.area > _MIN_SHARE_OF_PERSON * garment.parse.person.sum()
    return bool(is_large and garment.sureness > _MIN_SURENESS)
