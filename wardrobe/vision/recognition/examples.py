"""Lets the kinds that one person has corrected sway the guesses for their next photos."""

from collections.abc import Sequence

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.findings import Example
from wardrobe.vision.recognition.embedding import unpack_point
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.lookup import Vocabulary

# An example this alike has as much say as the heads; each step less alike divides its say by e.
EVEN_LIKENESS = 0.7
_STEP = 0.06


def weigh_examples(
    point: Floats, *, examples: Sequence[Example], vocabulary: Vocabulary
) -> dict[Kind, float]:
    """The say of each kind, where the heads' is 1: that of its most alike example."""
    says: dict[Kind, float] = {}
    for example in examples:
        kind = vocabulary.find_kind(example.kind)
        other = unpack_point(example.embedding, size=len(point))
        if kind and other is not None:
            say = float(np.exp((point @ other - EVEN_LIKENESS) / _STEP))
            says[kind] = max(say, says.get(kind, 0.0))
    return says
