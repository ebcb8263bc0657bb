"""What the evaluation's reports are made of."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from lab.training.dataset import Photo
from wardrobe.vision.findings import Reading

Reader: TypeAlias = Callable[[bytes], Reading]

_BINS = 10


@dataclass(frozen=True, kw_only=True)
class Outcome:
    photo: Photo
    reading: Reading

    @property
    def has_right_type(self) -> bool:
        return self.reading.guesses[0].type == self.photo.type


def format_share(title: str, results: Iterable[bool]) -> str:
    counts = Counter(map(bool, results))
    share = counts[True] / max(1, counts.total())
    return f"{title:<42}{share:7.1%}  ({counts[True]} of {counts.total()})"


def format_claims(title: str, claims: Iterable[tuple[float, bool]]) -> str:
    """Each claim is how sure a guess was, and whether it was right."""
    claims = list(claims)
    share = format_share(title, (is_right for _, is_right in claims))
    return f"{share}, calibration error {measure_miscalibration(claims):.3f}" if claims else share


def measure_miscalibration(claims: Iterable[tuple[float, bool]]) -> float:
    """The expected calibration error: the mean gap between being sure and being right."""
    probabilities, results = np.array(list(claims), float).T
    bins = np.minimum(probabilities * _BINS, _BINS - 1).astype(int)
    return float(abs(np.bincount(bins, probabilities - results)).sum() / len(results))
