"""Fetches the networks and keeps one session of each per process."""

from wardrobe.vision.models.sessions import Model, Models
from wardrobe.vision.models.weights import ModelUnavailableError, Progress

__all__ = ["Model", "ModelUnavailableError", "Models", "Progress"]
