"""The routes of notifications."""

from django.urls import URLPattern, URLResolver, include, path

from styling.notices import api, pages
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("notifications/", pages.show_notifications, name="notifications"),
    path("notifications/on/", pages.turn_on, name="turn_notifications_on"),
    path("notifications/<uuid:uid>/remove/", pages.remove, name="remove_subscription"),
    path("notifications/<uuid:uid>/test/", pages.try_out, name="test_subscription"),
]

api_routes: list[URLPattern | URLResolver] = [
    path("notifications/", api.NotificationsView.as_view()),
    path("notifications/", include(route_viewsets({"subscriptions": api.SubscriptionViewSet}))),
]
