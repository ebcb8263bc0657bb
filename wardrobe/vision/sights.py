"""Says how plainly each stored picture shows what a word describes. It needs only numpy.

SigLIP's half that reads words is too large to run on a site, so the words were read beforehand.
"""

from collections.abc import Collection, Sequence
from functools import cache

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import load_head

_NUMBER = np.dtype("<f2")


def pack_meaning(meaning: Floats | None) -> bytes:
    return b"" if meaning is None else meaning.astype(_NUMBER).tobytes()


def stack_meanings(meanings: Sequence[bytes]) -> Floats:
    width = len(load_head("siglip/words").layers[0][0])
    return np.frombuffer(b"".join(meanings), _NUMBER).reshape(-1, width).astype(np.float32)


@cache
def number_words() -> dict[str, int]:
    return {word: number for number, word in enumerate(load_head("siglip/words").labels)}


def measure_sights(meanings: Floats, *, words: Collection[str]) -> list[float] | None:
    """For each picture, by how many standard deviations it fits the best of these words better
    than most garments do. None if no such word was read.
    """
    if not (columns := [number_words()[word] for word in words if word in number_words()]):
        return None
    weights, bias = load_head("siglip/words").layers[0]
    sights: list[float] = (meanings @ weights[:, columns] + bias[columns]).max(axis=1).tolist()
    return sights
