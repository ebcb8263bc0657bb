"""The routes of the insights."""

from django.urls import path

from styling.insights import api, pages

page_routes = [
    path("insights/", pages.show_insights, name="insights"),
    path("insights/unworn/", pages.show_idle, name="idle"),
]
api_routes = [
    path("insights/", api.InsightsView.as_view()),
    path("insights/way-to-wear/<uuid:id>/", api.WayToWearView.as_view()),
]
