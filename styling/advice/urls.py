"""The routes of the gap report, "Should I buy this?" and the insights."""

from django.urls import URLPattern, URLResolver, path

from styling.advice import api
from styling.advice.pages import appraisals, gaps, insights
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
]


api_routes: list[URLPattern | URLResolver] = [
    path("gaps/", api.GapsView.as_view()),
    *route_viewsets({"appraisals": api.AppraisalViewSet}),
    path("insights/", api.InsightsView.as_view()),
    path("insights/way-to-wear/<uuid:id>/", api.WayToWearView.as_view()),
]
