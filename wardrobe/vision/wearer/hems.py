"""Says how long a skirt, a dress or a pair of shorts is, by where it ends on its wearer."""

from bisect import bisect
from collections.abc import Sequence

import numpy as np

from wardrobe.vision.findings import Attribute
from wardrobe.vision.wearer.garments import Garment
from wardrobe.vision.wearer.parsing import Part
from wardrobe.vocabulary.terms import Hem

# Where one length gives way to the next, as a share of the way from the crown to the floor.
_STEPS = (0.605, 0.675, 0.765, 0.875)
# Nearer to a step than this, either length may be right.
_NEAR, _CHANCE_IF_NEAR, _CHANCE = 0.012, 0.5, 0.8
_MIN_WIDTH_SHARE = 0.3
_HEAD = (Part.HAIR, Part.HAT)


def measure_hem(garment: Garment, *, among: Sequence[Garment]) -> Attribute | None:
    """None unless the picture shows the whole person."""
    parse = garment.parse
    has_head = (parse.chances[parse.person][:, _HEAD].sum(axis=1) > 0.5).any()
    has_feet = any(each.part == Part.SHOES for each in among)
    if not (garment.part in (Part.BOTTOM, Part.DRESS) and has_head and has_feet):
        return None
    crown, floor = np.flatnonzero(parse.person.any(axis=1))[[0, -1]]
    widths = garment.region.sum(axis=1)
    end = np.flatnonzero(widths > _MIN_WIDTH_SHARE * widths.max())[-1]
    share = (end - crown) / max(1, floor - crown)
    is_near = min(abs(share - step) for step in _STEPS) < _NEAR
    value = list(Hem)[bisect(_STEPS, share)]
    return Attribute(value=value, probability=_CHANCE_IF_NEAR if is_near else _CHANCE)
