"""The routes of the week planner: its page, and those under /api/v1/."""

from django.urls import path

import wearly_lib.path_converters  # noqa: F401
from styling.planner import pages
from styling.planner.api import PlanViewSet
from wearly_lib.api.routes import route_viewsets

page_routes = [
    path("plan/", pages.show_week, name="plan"),
    path("plan/fill/", pages.fill, name="fill_week"),
    path("plan/undo/<change:first>-<change:last>/", pages.undo, name="undo_planning"),
    path("plan/<date:on>/another/", pages.try_another, name="plan_another"),
    path("plan/<date:on>/exchanges/", pages.offer_exchanges, name="offer_exchanges"),
    path("plan/<date:on>/exchange/", pages.exchange, name="exchange_outfits"),
    path("plan/<date:on>/lock/", pages.lock, name="lock_day"),
    path("plan/<date:on>/wear/", pages.wear, name="wear_planned"),
]
api_routes = [
    path("plan/", PlanViewSet.as_view({"get": "show", "post": "fill"})),
    *route_viewsets({"plan": PlanViewSet}),
]
