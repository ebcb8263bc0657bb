"""The coming days' weather and engagements, which a device cannot work out for itself."""

from dataclasses import asdict, replace
from datetime import timedelta

from django.utils import timezone

from accounts.models import Closet
from offline.queries.pulling import Record, write_values
from styling import engine
from styling.agenda.queries.calendars import list_events_between
from styling.agenda.queries.weather import Outlook, find_outlooks, get_place
from styling.engine.request import Event
from styling.today.models import Choice
from styling.today.queries.dressing import Engagement, list_engagements
from styling.today.queries.request import read_profile
from wardrobe.queries.vocabulary import load_vocabulary

DAYS = 14


def load_outlook(closet: Closet) -> Record:
    profile, today = closet.profile, closet.profile.today
    request = engine.Request(
        vocabulary=load_vocabulary(closet), closet=(), date=today, profile=read_profile(profile)
    )
    events = list_events_between(closet, since=today, until=today + timedelta(days=DAYS - 1))
    locked = Choice.objects.of(closet).filter(date__in=events, is_locked=True).order_by("pk")
    days = {on: list_engagements(replace(request, date=on), events[on], locked) for on in events}
    moments = [
        (on, at)
        for on, engagements in days.items()
        for at in (None, *(e.starts for e in engagements))
    ]
    found = find_outlooks(place=get_place(profile), zone=profile.zone, moments=moments)
    outlooks = dict(zip(moments, found, strict=True))
    age = next((each.age for each in found if each.age is not None), None)
    return {
        **write_values({"forecast_at": None if age is None else timezone.now() - age}),
        "days": [
            {
                "date": str(on),
                "weather": write_values(asdict(outlooks[on, None].weather)),
                "engagements": [
                    _write_engagement(each, outlooks[on, each.starts]) for each in engagements
                ],
            }
            for on, engagements in days.items()
        ],
    }


def _write_engagement(engagement: Engagement, outlook: Outlook) -> Record:
    return {
        "event_id": engagement.event_id or None,
        "event": engagement.event and _write_event(engagement.event),
        "occasion": engagement.occasion,
        "key": engagement.key,
        "weather": write_values(asdict(outlook.weather)),
    }


def _write_event(event: Event) -> Record:
    return {
        "title": event.title or None,
        "time": None if event.time is None else f"{event.time:%H:%M}",
        "notes": event.notes or None,
        "type": event.type,
        "formality": event.formality,
    }
