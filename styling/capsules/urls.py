"""The routes of capsules."""

from django.urls import URLPattern, URLResolver, path

from styling.capsules import pages
from styling.capsules.api import CapsuleViewSet
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("capsules/", pages.list_capsules, name="capsules"),
    path("capsules/new/", pages.edit_capsule, name="add_capsule"),
    path("capsules/proposal/", pages.show_proposal, name="propose_capsule"),
    path("capsules/stop/", pages.stop_capsule, name="stop_capsule"),
    path("capsules/restore/", pages.restore_capsule, name="restore_capsule"),
    path("capsules/<uuid:uid>/", pages.show_capsule, name="capsule"),
    path("capsules/<uuid:uid>/edit/", pages.edit_capsule, name="edit_capsule"),
    path("capsules/<uuid:uid>/use/", pages.use_capsule, name="use_capsule"),
    path("capsules/<uuid:uid>/delete/", pages.delete_capsule, name="delete_capsule"),
]

api_routes: list[URLPattern | URLResolver] = [*route_viewsets({"capsules": CapsuleViewSet})]
