"""Fits a linear head whose probabilities hold for people it has not seen."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import Head, softmax

FOLDS = 5


def weigh_contributors(contributors: Sequence[str]) -> Floats:
    """Five hundred photos of one floor are not worth five hundred from different homes."""
    counts = Counter(contributors)
    say = np.array([counts[each] ** -0.5 for each in contributors])
    weights: Floats = say / say.mean()
    return weights


def fit_calibrated(
    inputs: Floats, *, answers: Sequence[str], contributors: Sequence[str], looseness: float
) -> Head:
    """Scale the scores so that they are as sure as they proved right, on each fold left out."""
    labels, targets = np.unique(answers, return_inverse=True)
    say = weigh_contributors(contributors)
    unseen = np.full((len(inputs), len(labels)), -30.0)
    for kept, left in GroupKFold(FOLDS).split(inputs, groups=contributors):
        model = LogisticRegression(C=looseness, max_iter=200)
        model.fit(inputs[kept], targets[kept], say[kept])
        unseen[np.ix_(left, model.classes_)] = model.decision_function(inputs[left])
    sharpness = find_sharpness(unseen, targets=targets, say=say)
    print(f"  right on {np.average(unseen.argmax(axis=1) == targets, weights=say):.1%} of folds")
    model = LogisticRegression(C=looseness, max_iter=200).fit(inputs, targets, say)
    layer = (model.coef_.T * sharpness, model.intercept_ * sharpness)
    return Head(layers=(layer,), labels=tuple(labels.tolist()))


def find_sharpness(scores: Floats, *, targets: Floats, say: Floats) -> float:
    def measure_loss(sharpness: float) -> float:
        chances = softmax(scores * sharpness)[np.arange(len(targets)), targets]
        return float(np.average(-np.log(chances + 1e-4), weights=say))

    return float(minimize_scalar(measure_loss, bounds=(0.1, 30), method="bounded").x)
