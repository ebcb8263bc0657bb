"""The small networks that ship in `data/` and read the backbone's features."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from wardrobe.vision.arrays import Floats

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True, kw_only=True, eq=False)
class Head:
    """Linear layers, as weights and biases, with a rectifier between each and the next."""

    layers: tuple[tuple[Floats, Floats], ...]
    labels: tuple[str, ...] = ()

    def score(self, inputs: Floats) -> Floats:
        *hidden, (weights, bias) = self.layers
        values = inputs.reshape(-1, inputs.shape[-1])
        for hidden_weights, hidden_bias in hidden:
            values = values @ hidden_weights
            values += hidden_bias
            np.maximum(values, 0, out=values)
        scores: Floats = (values @ weights + bias).reshape(*inputs.shape[:-1], len(bias))
        return scores

    def predict(self, inputs: Floats) -> dict[str, float]:
        """The probability of each label, for one input."""
        return dict(zip(self.labels, softmax(self.score(inputs)).tolist(), strict=True))


def squash(scores: Floats) -> Floats:
    """From log odds to probability."""
    chances: Floats = (1 + np.tanh(scores / 2)) / 2
    return chances


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = odds / odds.sum(axis=-1, keepdims=True)
    return chances


@cache
def load_head(name: str, folder: Path = DATA) -> Head:
    with np.load(folder / f"{name}.npz") as saved:
        depth = sum(key.startswith("weights") for key in saved)
        layers = tuple(
            (saved[f"weights{n}"].astype(np.float32), saved[f"bias{n}"]) for n in range(depth)
        )
        return Head(layers=layers, labels=tuple(saved["labels"].tolist()))
