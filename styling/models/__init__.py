"""The tables of what to wear, and of what the day asks."""

from styling.models.calendar import Calendar, CalendarEntry, RoutineEvent, TypedEvent
from styling.models.choice import Choice, PickedWeather, Rejection
from styling.models.suggestion import Suggestion
from styling.models.weather import StoredForecast

__all__ = [
    "Calendar",
    "CalendarEntry",
    "Choice",
    "PickedWeather",
    "Rejection",
    "RoutineEvent",
    "StoredForecast",
    "Suggestion",
    "TypedEvent",
]
