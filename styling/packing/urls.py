"""The routes of trips: their pages, and those under /api/v1/."""

from django.urls import path

from styling.packing.pages import overview

page_routes = [path("trips/", overview.show_trips, name="trips")]
