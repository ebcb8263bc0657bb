"""The routes of the weather: its pages, and those under /api/v1/."""

from django.urls import path

from styling.weather import api, pages

page_routes = [
    path("place/", pages.show_place, name="place"),
    path("place/matches/", pages.list_matches, name="place_matches"),
    path("place/clear/", pages.clear_place, name="clear_place"),
    path("place/restore/", pages.restore_place, name="restore_place"),
]
api_routes = [
    path("places/", api.PlacesView.as_view(), name="places"),
    path("weather/", api.WeatherView.as_view(), name="weather"),
]
