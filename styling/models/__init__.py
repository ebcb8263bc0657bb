"""The tables of what to wear, and of what the day asks."""

from styling.models.appraisal import Appraisal
from styling.models.assistant import ModelCall, ModelConsent
from styling.models.calendar import Calendar, CalendarEntry, RoutineEvent, TypedEvent
from styling.models.choice import Choice, PickedWeather, Rejection
from styling.models.morning import MorningEmail
from styling.models.saved import SavedOutfit
from styling.models.scouting import Scouting
from styling.models.suggestion import Suggestion
from styling.models.trip import PackingEntry, Trip
from styling.models.weather import StoredForecast, StoredTerrain

__all__ = [
    "Appraisal",
    "Calendar",
    "CalendarEntry",
    "Choice",
    "ModelCall",
    "ModelConsent",
    "MorningEmail",
    "PackingEntry",
    "PickedWeather",
    "Rejection",
    "RoutineEvent",
    "SavedOutfit",
    "Scouting",
    "StoredForecast",
    "StoredTerrain",
    "Suggestion",
    "Trip",
    "TypedEvent",
]
