"""Compares stored embeddings in plain Python, so that a web process may do it too."""

import struct
from collections.abc import Mapping
from operator import mul
from typing import TypeVar

_Key = TypeVar("_Key")

# Lower finds more second photos, and takes more pairs of like jeans for one. See docs/photos.md.
SAME_GARMENT = 0.82


def measure_likeness(first: bytes, second: bytes) -> float:
    """1 for the same photo, less for others, and 0 if either has no comparable embedding."""
    if len(first) != len(second):
        return 0.0
    return float(sum(map(mul, _unpack(first), _unpack(second))))


def find_same_garment(embedding: bytes, others: Mapping[_Key, bytes]) -> _Key | None:
    """The key of the photo that most likely shows the same garment, if any is alike enough."""
    likenesses = {key: measure_likeness(embedding, other) for key, other in others.items()}
    alike = [key for key, likeness in likenesses.items() if likeness >= SAME_GARMENT]
    return max(alike, key=likenesses.__getitem__, default=None)


def _unpack(embedding: bytes) -> tuple[float, ...]:
    """An embedding is a unit vector of little-endian half-precision numbers."""
    return struct.unpack_from(f"<{len(embedding) // 2}e", embedding)
