"""Condenses the backbone's features into the vectors that recognition works on."""

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import SUMMARY_LAYERS, WIDTH, Features

_FAINT = 1e-3


def describe_garment(features: Features, *, likelihood: Floats) -> Floats:
    """The class tokens, then each layer's mean over the patches that lie on the garment."""
    rows, columns, _ = features.patches.shape
    weights = cv2.resize(likelihood, (columns, rows), interpolation=cv2.INTER_AREA) + _FAINT
    pooled = np.tensordot(weights, features.patches, axes=2).reshape(-1, WIDTH)
    return scale_to_unit(np.vstack([features.summary, pooled])).ravel()


def embed(description: Floats) -> Floats:
    """A unit vector for likeness: the last class token beside the last layer's pooled patches."""
    blocks = description.reshape(*description.shape[:-1], -1, WIDTH)
    return scale_to_unit(np.hstack([blocks[..., SUMMARY_LAYERS - 1, :], blocks[..., -1, :]]))


def scale_to_unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
