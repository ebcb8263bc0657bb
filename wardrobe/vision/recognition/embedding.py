"""Packs a garment's point in the space, and its colours, into the bytes stored with it."""

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.recognition.describe import scale_to_unit

_COLOR_SHARE = 0.35
_NUMBER = np.dtype("<f2")


def pack_embedding(*, point: Floats, signature: Floats) -> bytes:
    """Both are unit vectors, and so is the whole."""
    parts = [point * np.sqrt(1 - _COLOR_SHARE), signature * np.sqrt(_COLOR_SHARE)]
    return np.concatenate(parts).astype(_NUMBER).tobytes()


def unpack_point(embedding: bytes, *, size: int) -> Floats | None:
    """The part that says what a thing is, whatever its colour. None if it has no such part."""
    if len(embedding) < size * _NUMBER.itemsize:
        return None
    return scale_to_unit(np.frombuffer(embedding, _NUMBER, size).astype(np.float32))
