"""The routes of the weather and of calendars."""

from django.db.models import Model
from django.urls import URLPattern, URLResolver, include, path

from styling.agenda.api import weather
from styling.agenda.api.calendars import CalendarViewSet, EventViewSet, RoutineViewSet
from styling.agenda.models import Calendar, RoutineEvent, TypedEvent
from styling.agenda.pages import calendars
from styling.agenda.pages.weather import clear_place, list_matches, restore_place, show_place
from wearly_lib.api.routes import route_viewsets


def _route_removal(*, table: type[Model], noun: str) -> list[URLPattern]:
    removal = {"table": table, "undo_route": f"restore_{noun}"}
    return [
        path("<uuid:uid>/remove/", calendars.remove, removal, name=f"remove_{noun}"),
        path("<uuid:uid>/restore/", calendars.restore, {"table": table}, name=f"restore_{noun}"),
    ]


def _route_events(*, table: type[Model], noun: str) -> list[URLPattern]:
    return [
        path("add/", calendars.add_event, {"table": table}, name=f"add_{noun}"),
        path("<uuid:uid>/", calendars.edit_event, {"table": table}, name=f"edit_{noun}"),
        *_route_removal(table=table, noun=noun),
    ]


page_routes: list[URLPattern | URLResolver] = [
    path("place/", show_place, name="place"),
    path("place/matches/", list_matches, name="place_matches"),
    path("place/clear/", clear_place, name="clear_place"),
    path("place/restore/", restore_place, name="restore_place"),
    path("calendars/", calendars.show_calendars, name="calendars"),
    path("calendars/add/", calendars.add_calendar, name="add_calendar"),
    path("calendars/<uuid:uid>/", calendars.edit_calendar, name="edit_calendar"),
    path("calendars/<uuid:uid>/refresh/", calendars.refresh_calendar, name="refresh_calendar"),
    path("calendars/", include(_route_removal(table=Calendar, noun="calendar"))),
    path("calendars/events/", include(_route_events(table=TypedEvent, noun="event"))),
    path("calendars/routine/", include(_route_events(table=RoutineEvent, noun="routine"))),
]


api_routes: list[URLPattern | URLResolver] = [
    path("places/", weather.PlacesView.as_view(), name="places"),
    path("weather/", weather.WeatherView.as_view(), name="weather"),
    *route_viewsets(
        {"calendars": CalendarViewSet, "events": EventViewSet, "routine": RoutineViewSet}
    ),
]
