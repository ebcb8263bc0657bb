"""The routes of laundry: its page, and those under /api/v1/."""

from django.urls import path

import wearly_lib.path_converters  # noqa: F401
from wardrobe.laundry import pages
from wardrobe.laundry.api import LaundryViewSet
from wearly_lib.api.routes import route_viewsets

page_routes = [
    path("laundry/", pages.show_laundry, name="laundry"),
    path("laundry/put-in/", pages.put_in, name="put_in_basket"),
    path("laundry/take-out/", pages.take_out, name="take_from_basket"),
    path("laundry/wash/", pages.wash, name="finish_wash"),
    path("laundry/wash/undo/<change:first>-<change:last>/", pages.undo_wash, name="undo_wash"),
]
api_routes = [
    path("laundry/", LaundryViewSet.as_view({"get": "show"})),
    *route_viewsets({"laundry": LaundryViewSet}),
]
