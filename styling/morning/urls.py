"""The routes of the morning email: its pages, and the one under /api/v1/."""

from django.urls import path

from styling.morning import api, pages

page_routes = [
    path("morning-email/", pages.show_morning_email, name="morning_email"),
    path("morning-email/stop/<str:token>/", pages.stop_morning_email, name="stop_morning_email"),
]
api_routes = [path("morning-email/", api.MorningEmailView.as_view())]
