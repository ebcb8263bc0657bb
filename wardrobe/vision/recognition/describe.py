"""Condenses the backbone's features into the vectors that the heads read."""

from dataclasses import dataclass

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import WIDTH, Features
from wardrobe.vision.cutting.shapes import tidy

_FAINT = 1e-3
_SILHOUETTE_SIDE = 12


@dataclass(frozen=True, kw_only=True, eq=False)
class Description:
    gist: Floats  # the last class token, and the last layer's mean over the garment
    parts: Floats  # the last two layers' means over its top, middle, hem, sides and centre line
    silhouette: Floats  # its mask as a thumbnail
    proportions: Floats  # how tall it is for its width, measured two ways

    @property
    def blocks(self) -> tuple[Floats, ...]:
        return (self.gist, self.parts, self.silhouette, self.proportions)

    @property
    def look(self) -> Floats:
        """A unit vector that lies close to those of like things."""
        return scale_to_unit(scale_to_unit(self.gist.reshape(-1, WIDTH)).ravel())


def describe_garment(features: Features, *, likelihood: Floats) -> Description:
    """A mean over the whole garment forgets where things are, and a dress is a top with a hem."""
    weights = _weigh_patches(features, likelihood=likelihood)
    late = features.patches.reshape(len(weights), -1)[:, -2 * WIDTH :]
    places = np.indices(features.patches.shape[:2], np.float32).reshape(2, -1)
    places -= (places @ weights)[:, None]
    spreads = np.sqrt(places**2 @ weights) + _FAINT
    down, across = places / spreads[:, None]
    parts = weights * np.array(
        [
            *(np.exp(-((down - level) ** 2) / 0.6) for level in (-1.3, 0, 1.3)),
            (1 - np.exp(-(across**2) / 2)) ** 2,
            np.exp(-(across**2) / 0.2),
        ]
    )
    x, y, width, height = cv2.boundingRect(tidy(likelihood > 0.5).astype(np.uint8))
    outline = likelihood[y : y + height + 1, x : x + width + 1]
    size = (_SILHOUETTE_SIDE, _SILHOUETTE_SIDE)
    return Description(
        gist=np.concatenate([features.summary, weights @ late[:, WIDTH:]]),
        parts=(parts / (parts.sum(axis=1, keepdims=True) + _FAINT**3) @ late).ravel(),
        silhouette=cv2.resize(outline, size, interpolation=cv2.INTER_AREA).ravel(),
        proportions=np.log([spreads[0] / spreads[1], (height + 1) / (width + 1)], dtype=np.float32),
    )


def describe_cloth(features: Features, *, likelihood: Floats) -> Floats:
    """Every tapped layer's mean over the garment: the early ones tell denim from grey marl."""
    weights = _weigh_patches(features, likelihood=likelihood)
    cloth: Floats = weights @ features.patches.reshape(len(weights), -1)
    return cloth


def scale_to_unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


def _weigh_patches(features: Features, *, likelihood: Floats) -> Floats:
    rows, columns, _ = features.patches.shape
    shares = cv2.resize(likelihood, (columns, rows), interpolation=cv2.INTER_AREA).ravel() + _FAINT
    weights: Floats = shares / shares.sum()
    return weights
