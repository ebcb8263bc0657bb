"""Fits a head with hidden layers."""

import warnings
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import Head

# Rows of inputs, and for each its answer: a name, a flag or a row of flags.
Lesson: TypeAlias = tuple[Floats, NDArray[Any]]


def fit_network(
    lessons: Iterable[Lesson],
    *,
    hidden: tuple[int, ...],
    epochs: int,
    stiffness: float = 0.02,
    pace: float = 0.001,
    seed: int = 0,
) -> Head:
    inputs, answers = (np.concatenate(column) for column in zip(*lessons, strict=True))
    network = MLPClassifier(hidden, alpha=stiffness, batch_size=512, random_state=seed)
    # Stopping early is deliberate, since the answers are noisy. A slow last stretch settles it.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        network.set_params(max_iter=epochs, learning_rate_init=pace, warm_start=True)
        network.fit(inputs, answers)
        network.set_params(max_iter=1 + epochs // 4, learning_rate_init=pace / 6)
        network.fit(inputs, answers)
    return Head(
        layers=tuple(zip(network.coefs_, network.intercepts_, strict=True)),
        labels=tuple(network.classes_.tolist()) if answers.dtype.kind == "U" else (),
    )
