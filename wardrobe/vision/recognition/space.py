"""Places a garment among those that the heads were fitted on."""

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import load_head
from wardrobe.vision.recognition.describe import Description, scale_to_unit

_FALL_OFF = 1.5


def place_garment(description: Description) -> Floats:
    return scale_to_unit(load_head("space").score(np.concatenate(description.blocks)))


def measure_nearness(points: Floats) -> Floats:
    """A Gaussian kernel against every fitted photo. Each field's head is linear in these."""
    nearness: Floats = np.exp(_FALL_OFF * (load_head("anchors").score(points) - 1))
    return nearness
