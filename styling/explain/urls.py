"""The routes of Ask, the graphs, the lessons and the rules."""

from django.urls import URLPattern, URLResolver, path

from styling.explain import api
from styling.explain.pages import ask, graph, lessons

page_routes: list[URLPattern | URLResolver] = [
    path("ask/", ask.show_ask, name="ask"),
    path("graph/", graph.show_knowledge, name="graph"),
    path("graph/reasoning/", graph.show_reasoning, name="reasoning_graph"),
    path("graph/learning/", graph.show_learning, name="learning_graph"),
    path("lessons/", lessons.list_lessons, name="lessons"),
    path("lessons/<slug:lesson_id>/", lessons.show_lesson, name="lesson"),
    path("glossary/", lessons.show_glossary, name="glossary"),
    path("rules/", lessons.list_packs, name="rules"),
    path("rules/<slug:pack_id>/", lessons.show_pack, name="rule_pack"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("ask/", api.AskView.as_view()),
    path("graph/", api.KnowledgeView.as_view()),
    path("graph/reasoning/", api.ReasoningView.as_view()),
    path("graph/learning/", api.LearningView.as_view()),
    path("rules/", api.RulesView.as_view()),
]
