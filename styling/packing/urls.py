"""The routes of trips: their pages, and those under /api/v1/."""

from django.urls import URLPattern, URLResolver, include, path

from styling.packing.api.entries import EntryViewSet
from styling.packing.api.trips import TripViewSet
from styling.packing.pages import checklist, editing, overview
from wearly_lib.api.routes import route_viewsets

_ONE_TRIP = [
    path("", overview.show_trip, name="trip"),
    path("edit/", editing.edit_trip, name="edit_trip"),
    path("plan/", editing.replan_trip, name="replan_trip"),
    path("remove/", editing.remove_trip, name="remove_trip"),
    path("restore/", editing.restore_trip, name="restore_trip"),
    path("pieces/", checklist.offer_pieces, name="trip_pieces"),
    path("entries/", checklist.add_entry, name="add_entry"),
    path("entries/<uuid:entry_uid>/tick/", checklist.tick_entry, name="tick_entry"),
    path("entries/<uuid:entry_uid>/leave/", checklist.leave_out, name="leave_entry"),
    path("entries/<uuid:entry_uid>/bring/", checklist.bring_back, name="bring_entry"),
]

page_routes: list[URLPattern | URLResolver] = [
    path("trips/", overview.show_trips, name="trips"),
    path("trips/add/", editing.edit_trip, name="add_trip"),
    path("trips/days/", editing.list_days, name="trip_days"),
    path("trips/<uuid:uid>/", include(_ONE_TRIP)),
]
api_routes = [
    *route_viewsets({"trips": TripViewSet}),
    path("trips/<uuid:trip_id>/", include(route_viewsets({"entries": EntryViewSet}))),
]
