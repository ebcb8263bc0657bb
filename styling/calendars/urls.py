"""The routes of calendars and events: their pages, and those under /api/v1/."""

from django.db.models import Model
from django.urls import URLPattern, URLResolver, include, path

from styling.calendars.api.calendars import CalendarViewSet
from styling.calendars.api.events import EventViewSet, RoutineViewSet
from styling.calendars.pages import calendars, events, overview
from styling.models import Calendar, RoutineEvent, TypedEvent
from wearly_lib.api.routes import route_viewsets


def _route_removal(*, table: type[Model], noun: str) -> list[URLPattern]:
    removal = {"table": table, "undo_route": f"restore_{noun}"}
    return [
        path("<uuid:uid>/remove/", overview.remove, removal, name=f"remove_{noun}"),
        path("<uuid:uid>/restore/", overview.restore, {"table": table}, name=f"restore_{noun}"),
    ]


def _route_events(*, table: type[Model], noun: str) -> list[URLPattern]:
    return [
        path("add/", events.add_event, {"table": table}, name=f"add_{noun}"),
        path("<uuid:uid>/", events.edit_event, {"table": table}, name=f"edit_{noun}"),
        *_route_removal(table=table, noun=noun),
    ]


page_routes: list[URLPattern | URLResolver] = [
    path("calendars/", overview.show_calendars, name="calendars"),
    path("calendars/add/", calendars.add_calendar, name="add_calendar"),
    path("calendars/<uuid:uid>/", calendars.edit_calendar, name="edit_calendar"),
    path("calendars/<uuid:uid>/refresh/", calendars.refresh_calendar, name="refresh_calendar"),
    path("calendars/", include(_route_removal(table=Calendar, noun="calendar"))),
    path("calendars/events/", include(_route_events(table=TypedEvent, noun="event"))),
    path("calendars/routine/", include(_route_events(table=RoutineEvent, noun="routine"))),
]
api_routes = route_viewsets(
    {"calendars": CalendarViewSet, "events": EventViewSet, "routine": RoutineViewSet}
)
