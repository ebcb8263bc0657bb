"""Fits heads by kernel ridge regression, with probabilities that hold for people not seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar  # type: ignore[import-untyped]

from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import Head, softmax

_RIDGE = 0.1


def weigh_contributors(contributors: Sequence[str]) -> Floats:
    """Five hundred photos of one floor are not worth five hundred from different homes."""
    counts = Counter(contributors)
    say = np.array([counts[each] ** -0.5 for each in contributors], np.float32)
    weights: Floats = say / say.mean()
    return weights


@dataclass(frozen=True, kw_only=True, eq=False)
class Fitted:
    head: Head
    unseen: Floats  # each photo's probabilities, had its contributor been left out


class KernelRidge:
    """One inversion serves every field, and also gives the scores with any one person left out."""

    def __init__(self, nearness: Floats, *, contributors: Sequence[str]) -> None:
        self._say = weigh_contributors(contributors)
        self._inverse = np.linalg.inv(nearness + np.diag(_RIDGE / self._say))
        people = np.array(contributors)
        self._groups = [np.flatnonzero(people == person) for person in np.unique(people)]

    def fit(
        self,
        answers: Sequence[str | None],
        *,
        balance: float = 0.0,
        second_opinions: Sequence[str | None] | None = None,
    ) -> Fitted:
        """`balance`, from 0 to 1, makes up for how rare an answer is among the photos.

        Where a second opinion differs from the answer, the head is taught half of each.
        """
        labels = tuple(sorted({answer for answer in answers if answer}))
        targets = _mark(answers, labels=labels)
        unseen = (targets + _mark(second_opinions or answers, labels=labels)) / 2
        weights = self._inverse @ unseen
        for group in self._groups:
            unseen[group] -= np.linalg.solve(self._inverse[np.ix_(group, group)], weights[group])
        counts = targets.sum(axis=0)
        bias = -balance * np.log(counts / counts.mean())
        sharpness = self._find_sharpness(unseen, bias=bias, targets=targets)
        head = Head(layers=((weights * sharpness, bias),), labels=labels)
        return Fitted(head=head, unseen=softmax(unseen * sharpness + bias))

    def _find_sharpness(self, scores: Floats, *, bias: Floats, targets: Floats) -> float:
        def measure_loss(sharpness: float) -> float:
            chances = (softmax(scores * sharpness + bias) * targets).sum(axis=1)
            return float(-(self._say * targets.sum(axis=1)) @ np.log(chances + 1e-4))

        return float(minimize_scalar(measure_loss, bounds=(1, 40), method="bounded").x)


def _mark(answers: Sequence[str | None], *, labels: Sequence[str]) -> Floats:
    return np.array([[answer == label for label in labels] for answer in answers], np.float32)
