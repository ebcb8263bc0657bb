"""The routes of the gap report, "Should I buy this?", the insights and the clear-out."""

from django.urls import URLPattern, URLResolver, path

from styling.advice import api
from styling.advice.pages import appraisals, gaps, insights, ways
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("gaps/", gaps.show_gaps, name="gaps"),
    path("should-i-buy/", appraisals.ask, name="should_i_buy"),
    path("should-i-buy/<uuid:uid>/", appraisals.show_appraisal, name="appraisal"),
    path("should-i-buy/<uuid:uid>/picture/", appraisals.show_picture, name="appraisal_picture"),
    path(
        "should-i-buy/<uuid:uid>/progress/",
        appraisals.watch_reading,
        name="appraisal_progress",
    ),
    path("should-i-buy/<uuid:uid>/wish/", appraisals.wish_for, name="wish_for_appraisal"),
    path("insights/", insights.show_insights, name="insights"),
    path("insights/unworn/", insights.show_idle, name="idle"),
    path("closet/<uuid:uid>/outfits/", ways.show_outfits, name="item_outfits"),
    path("clear-out/", ways.show_clear_out, name="clear_out"),
    path("clear-out/<uuid:uid>/keep/", ways.keep, name="grant_reprieve"),
    path("clear-out/<uuid:uid>/keep/undo/", ways.reconsider, name="end_reprieve"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("gaps/", api.GapsView.as_view()),
    *route_viewsets({"appraisals": api.AppraisalViewSet}),
    path("insights/", api.InsightsView.as_view()),
    path("insights/way-to-wear/<uuid:id>/", api.WayToWearView.as_view()),
    path("items/<uuid:id>/ways-to-wear/", api.WaysToWearView.as_view()),
    path("clear-out/", api.ClearOutView.as_view()),
    path("clear-out/<uuid:id>/keep/", api.ReprieveView.as_view()),
]
