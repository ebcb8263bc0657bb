"""Says which kinds a worn garment can be, and which garment a picture is of."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from wardrobe.vision.cutting.shapes import dilate
from wardrobe.vision.wearer.garments import CLOTHES, Garment
from wardrobe.vision.wearer.parsing import Parse, Part
from wardrobe.vocabulary.lookup import Kind, Vocabulary
from wardrobe.vocabulary.terms import ItemType, Slot

_BY_SLOT = {
    Slot.UPPER: Part.TOP,
    Slot.MID_LAYER: Part.MID_LAYER,
    Slot.JACKET: Part.OUTERWEAR,
    Slot.COAT: Part.OUTERWEAR,
    Slot.LOWER: Part.BOTTOM,
    Slot.ONE_PIECE: Part.DRESS,
    Slot.SHOES: Part.SHOES,
}
_BY_TRAIT = {
    "carried": Part.BAG,
    "on_head": Part.HAT,
    "on_neck": Part.SCARF,
    "needs_loops": Part.BELT,
    "on_legs": Part.LEGWEAR,
    "swim_top": Part.TOP,
    "swim_bottom": Part.BOTTOM,
}
# What the parser may have called a garment of each part, likeliest first.
_TAKEN_FOR = {
    Part.TOP: (Part.MID_LAYER, Part.DRESS, Part.OUTERWEAR),
    Part.MID_LAYER: (Part.OUTERWEAR, Part.TOP, Part.DRESS),
    Part.OUTERWEAR: (Part.MID_LAYER, Part.TOP, Part.DRESS),
    Part.BOTTOM: (Part.LEGWEAR, Part.DRESS),
    Part.DRESS: (Part.TOP, Part.BOTTOM, Part.OUTERWEAR),
    Part.LEGWEAR: (Part.BOTTOM,),
}
_TOPS = (Part.TOP, Part.MID_LAYER)


def find_part(kind: Kind) -> Part | None:
    """None for what is too small to be cut from a person, such as a watch."""
    if kind.type == ItemType.OUTERWEAR:
        return Part.OUTERWEAR
    by_trait = (part for trait, part in _BY_TRAIT.items() if trait in kind.traits)
    return _BY_SLOT.get(kind.slot) or next(by_trait, None)


def list_mistakes(part: Part) -> tuple[Part, ...]:
    return _TAKEN_FOR.get(part, ())


def give_odds(chances: Mapping[Part, float], *, vocabulary: Vocabulary) -> dict[Kind, float]:
    """SigLIP tells a sweater from a shirt better than the parser does, so the two share theirs."""
    shared = {**chances, **dict.fromkeys(_TOPS, sum(chances.get(part, 0.0) for part in _TOPS))}
    parts = {kind: find_part(kind) for kind in vocabulary.kinds}
    return {kind: shared[part] for kind, part in parts.items() if part and shared.get(part)}


def find_named(garments: Sequence[Garment], *, kind: Kind) -> Garment | None:
    by_part, part = {each.part: each for each in garments}, find_part(kind)
    if part is None:
        return None
    if part in by_part:
        return by_part[part]
    if part == Part.DRESS:
        # A dress of two cloths is read as a top and a skirt.
        halves = [by_part[each] for each in (*_TOPS, Part.BOTTOM) if each in by_part]
        return Garment.join(*halves) if halves else by_part.get(Part.OUTERWEAR)
    return next((by_part[each] for each in list_mistakes(part) if each in by_part), None)


# A shop frames what it sells, and lets the rest run off the picture or go under it.
_PARTIAL_SAY, _ACCESSORY_SAY, _TORSO_SAY = 0.25, 0.6, 1.25
_PLAIN_LEAD = 2.0


def find_foremost(garments: Sequence[Garment]) -> tuple[Garment, bool]:
    """The most prominent, and whether it leaves the others far behind."""

    def weigh(garment: Garment) -> float:
        say = _PARTIAL_SAY if is_partial(garment, among=garments) else 1.0
        if garment.part not in CLOTHES:
            return garment.area * say * _ACCESSORY_SAY
        return garment.area * say * (1.0 if garment.part == Part.BOTTOM else _TORSO_SAY)

    weights = {garment: weigh(garment) for garment in garments}
    first, *others = sorted(garments, key=lambda each: -weights[each])
    return first, all(weights[first] > _PLAIN_LEAD * weights[each] for each in others)


_COVERS = {
    Part.TOP: (Part.MID_LAYER, Part.OUTERWEAR, Part.SCARF, Part.DRESS),
    Part.MID_LAYER: (Part.OUTERWEAR, Part.SCARF),
    Part.DRESS: (Part.MID_LAYER, Part.OUTERWEAR),
    Part.BOTTOM: (Part.MID_LAYER, Part.OUTERWEAR, Part.DRESS),
}
_MAX_COVERED_OUTLINE = 0.4
# From the shoulders to the floor, trousers that show only below this are half under something.
_THIGH = 0.52
_BAND = 0.6  # less tall than this for its width, a skirt is only a hem below a sweater
_RIM, _MAX_WIDTH_AT_RIM = 2, 0.4


def is_partial(garment: Garment, *, among: Sequence[Garment]) -> bool:
    """Whether much of it is under another garment, or outside the picture."""
    region = garment.region
    if garment.part not in CLOTHES:
        return False
    rows, widths = np.flatnonzero(garment.parse.person.any(axis=1)), region.sum(axis=1)
    at_rim = widths[rows[[min(_RIM, len(rows) - 1), -min(_RIM + 1, len(rows))]]]
    if at_rim.max() > _MAX_WIDTH_AT_RIM * widths.max():
        return True
    covers = [each.region for each in among if each.part in _COVERS.get(garment.part, ())]
    if not covers:
        return False
    cover, outline = np.logical_or.reduce(covers), dilate(region, by=2) & ~region
    if garment.part == Part.BOTTOM:
        shoulders, waist = cover.any(axis=1).argmax(), region.any(axis=1).argmax()
        stature, is_band = rows[-1] - shoulders, region.any(axis=1).sum() < _BAND * widths.max()
        if waist - shoulders > _THIGH * stature or is_band:
            return True
    return bool((outline & cover).sum() > _MAX_COVERED_OUTLINE * outline.sum())


_SURE, _MIN_FULLNESS, _MIN_SHARE_OF_PERSON = 0.72, 0.58, 0.02
_MIN_FULLNESS_OF_LEGS = 0.42


def is_doubtful(garment: Garment, *, among: Sequence[Garment]) -> bool:
    """Whether its cut-out may not stand in a flat-lay. One of tights is a picture of legs."""
    hull = cv2.convexHull(np.argwhere(garment.region).astype(np.int32))
    least = _MIN_FULLNESS_OF_LEGS if garment.part == Part.BOTTOM else _MIN_FULLNESS
    is_ragged = garment.area < least * cv2.contourArea(hull)
    is_scrap = garment.area < _MIN_SHARE_OF_PERSON * garment.parse.person.sum()
    return bool(
        garment.part == Part.LEGWEAR
        or garment.sureness < _SURE
        or (garment.part != Part.SHOES and (is_scrap or is_ragged))
        or is_partial(garment, among=among)
    )


_MAX_STEP, _MIN_SMOOTH_SHARE, _MIN_BRIGHTNESS = 3, 0.9, 170


def is_in_studio(parse: Parse) -> bool:
    """A backdrop is pale, and has no skirting board, door frame or grain."""
    grey = cv2.cvtColor(parse.pixels, cv2.COLOR_RGB2GRAY)
    behind = ~dilate(parse.person, by=4)
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3)))[behind]
    is_smooth = (steps <= _MAX_STEP).sum() >= _MIN_SMOOTH_SHARE * len(steps)
    return bool(behind.any() and is_smooth and np.median(grey[behind]) > _MIN_BRIGHTNESS)
