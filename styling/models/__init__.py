"""The tables of what to wear, and of what the day asks."""

from styling.models.choice import Choice, PickedWeather, Rejection
from styling.models.suggestion import Suggestion

__all__ = ["Choice", "PickedWeather", "Rejection", "Suggestion"]
