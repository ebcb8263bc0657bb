"""The routes of the gap report and of "Should I buy this?"."""

from django.urls import path

from styling.advice import api, appraisal_pages, gap_page
from wearly_lib.api.routes import route_viewsets

page_routes = [
    path("gaps/", gap_page.show_gaps, name="gaps"),
    path("should-i-buy/", appraisal_pages.ask, name="should_i_buy"),
    path("should-i-buy/<uuid:uid>/", appraisal_pages.show_appraisal, name="appraisal"),
    path(
        "should-i-buy/<uuid:uid>/picture/", appraisal_pages.show_picture, name="appraisal_picture"
    ),
    path(
        "should-i-buy/<uuid:uid>/progress/",
        appraisal_pages.watch_reading,
        name="appraisal_progress",
    ),
    path("should-i-buy/<uuid:uid>/wish/", appraisal_pages.wish_for, name="wish_for_appraisal"),
]
api_routes = [
    path("gaps/", api.GapsView.as_view()),
    *route_viewsets({"appraisals": api.AppraisalViewSet}),
]
