"""The routes of the language model and of scouting."""

from django.urls import URLPattern, URLResolver, path

from styling.assistant import api, pages
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("assistant/", pages.show_consent, name="assistant"),
    path("assistant/proposals/", pages.propose, name="propose"),
    path("assistant/proposals/<uuid:uid>/", pages.show_proposal, name="proposal"),
    path("assistant/wordings/", pages.word, name="word"),
    path("assistant/wordings/<uuid:uid>/", pages.show_wording, name="wording"),
    path("scouting/", pages.begin, name="begin_scouting"),
    path("scouting/<uuid:uid>/", pages.show_scouting, name="scouting"),
    path("scouting/<uuid:uid>/progress/", pages.watch, name="scouting_progress"),
    path("scouting/<uuid:uid>/wish/", pages.wish_for, name="wish_for_find"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("assistant/", api.AssistantView.as_view()),
    *route_viewsets(
        {"assistant/proposals": api.ProposalViewSet, "assistant/wordings": api.WordingViewSet}
    ),
    *route_viewsets({"scoutings": api.ScoutingViewSet}),
]
