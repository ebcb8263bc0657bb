"""The tables of what to wear, and of what the day asks."""

from styling.models.appraisal import Appraisal
from styling.models.calendar import Calendar, CalendarEntry, RoutineEvent, TypedEvent
from styling.models.choice import Choice, PickedWeather, Rejection
from styling.models.morning import MorningEmail
from styling.models.saved import SavedOutfit
from styling.models.suggestion import Suggestion
from styling.models.trip import PackingEntry, Trip
from styling.models.weather import StoredForecast

__all__ = [
    "Appraisal",
    "Calendar",
    "CalendarEntry",
    "Choice",
    "MorningEmail",
    "PackingEntry",
    "PickedWeather",
    "Rejection",
    "RoutineEvent",
    "SavedOutfit",
    "StoredForecast",
    "Suggestion",
    "Trip",
    "TypedEvent",
]
