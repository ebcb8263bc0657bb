"""The coming days as the server reads them, which a device cannot work out for itself."""

from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone

from accounts.models import Closet
from offline.queries.pulling import Record, write_values
from styling.agenda.queries.weather import Moment
from styling.engine.request import Event
from styling.today.queries.days import Day, Outfit
from styling.today.queries.outfits import Dresser

DAYS = 14


def load_outlook(closet: Closet) -> Record:
    dresser = Dresser(closet)
    days = dresser.read(dresser.today, dresser.today + timedelta(days=DAYS - 1))
    ages = (dresser.find_forecast(Moment(day.on)).age for day in days)
    age = next((each for each in ages if each is not None), None)
    return {
        **write_values({"forecast_at": None if age is None else timezone.now() - age}),
        "days": [_write_day(day, dresser=dresser) for day in days],
    }


def _write_day(day: Day, *, dresser: Dresser) -> Record:
    return {
        "date": str(day.on),
        "trip_id": day.trip and str(day.trip.uid),
        "weather": write_values(asdict(dresser.find_forecast(Moment(day.on)).weather)),
        "engagements": [_write_outfit(each, dresser=dresser) for each in day.settled],
    }


def _write_outfit(outfit: Outfit, *, dresser: Dresser) -> Record:
    """Without the day's wears, which the device has and may add to."""
    lead, shown = outfit.part.lead, dresser.find_day(outfit.on).find(outfit.key)
    ids = dresser.list_shown(shown) if shown and not shown.worn else outfit.item_ids
    return {
        "event_id": outfit.event_id or None,
        "event": lead.event and _write_event(lead.event),
        "occasion": outfit.occasion,
        "key": outfit.key,
        "part_key": None if outfit.is_extra else outfit.part.key,
        "role": outfit.part.role or None,
        "activity": outfit.part.activity,
        "is_former": outfit.is_former,
        "weather": write_values(asdict(dresser.find_forecast(outfit.hours).weather)),
        "stand_in_ids": list(ids) if ids != outfit.item_ids else [],
    }


def _write_event(event: Event) -> Record:
    return {
        "title": event.title or None,
        "time": None if event.time is None else f"{event.time:%H:%M}",
        "notes": event.notes or None,
        "type": event.type,
        "formality": event.formality,
    }
