"""The three graphs' pages. Each also serves its own side panel, for `?show=`."""

import json
from collections.abc import Mapping

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from styling.explain.graph import scene
from styling.explain.graph.companions import build_learning_graph, build_reasoning_graph
from styling.explain.graph.panel import describe_node, find_pictures
from styling.explain.graph.schema import KNOWLEDGE, Graph, Layer, NodeType, list_node_types
from styling.explain.queries.graph import load_graph, read_filters
from styling.today.pages.today import outfit_page
from styling.today.queries.dressing import Asked, write_ask

_PANEL = "graph-panel"
_LONGEST_SEARCH = 200
_HOPS_OFFERED = (1, 2, 3)


@closet_page("GET")
def show_knowledge(request: HttpRequest, closet: Closet) -> HttpResponse:
    graph = load_graph(closet)
    if _wants_panel(request):
        return _render_panel(request, closet, graph=graph)
    try:
        filters = read_filters(request.GET, graph=graph)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return redirect("graph")
    view = request.GET["view"] if request.GET.get("view") in scene.LENSES else "type"
    lens, words = scene.LENSES[view], request.GET.get("q", "")[:_LONGEST_SEARCH].strip()
    found = scene.choose_nodes(graph, lens=lens, filters=filters, words=words)
    most = scene.MOST_ITEMS if "all" in request.GET else scene.FEW_ITEMS
    shown = scene.thin_items(found, lens=lens, most=most, focus_id=filters.node_id)
    context = {
        "view": view,
        "lenses": scene.LENSES,
        "words": words,
        "filters": filters,
        "focus": graph.nodes.get(filters.node_id),
        "hop_choices": _HOPS_OFFERED,
        "layers": Layer.choices,
        "types": list_node_types(KNOWLEDGE),
        "items_found": len(found.list_nodes(NodeType.ITEM)),
        "items_shown": len(shown.list_nodes(NodeType.ITEM)),
        "most_items": scene.MOST_ITEMS,
    }
    staged = scene.stage_knowledge(shown, lens=lens, focus_id=filters.node_id)
    return _render_viewer(request, closet, "knowledge", graph=graph, staged=staged, context=context)


@outfit_page("GET")
def show_reasoning(request: HttpRequest, closet: Closet, dressed: Asked) -> HttpResponse:
    graph = build_reasoning_graph(dressed.request, dressed.result)
    if _wants_panel(request):
        return _render_panel(request, closet, graph=graph)
    query = write_ask(dressed.ask, today=closet.profile.today)
    context = {"summary": dressed.result.summary, "query": query}
    staged = scene.stage_reasoning(graph)
    return _render_viewer(request, closet, "reasoning", graph=graph, staged=staged, context=context)


@closet_page("GET")
def show_learning(request: HttpRequest, closet: Closet) -> HttpResponse:
    graph = build_learning_graph()
    if _wants_panel(request):
        return _render_panel(request, closet, graph=graph)
    staged = scene.stage_learning(graph)
    return _render_viewer(request, closet, "learning", graph=graph, staged=staged, context={})


def _wants_panel(request: HttpRequest) -> bool:
    return is_htmx(request) and request.headers.get("HX-Target") == _PANEL


def _render_panel(request: HttpRequest, closet: Closet, *, graph: Graph) -> HttpResponse:
    context = _describe_shown(request, closet, graph=graph)
    return render(request, "styling/explain/graph/_panel.html", context)


def _render_viewer(
    request: HttpRequest,
    closet: Closet,
    page: str,
    *,
    graph: Graph,
    staged: scene.Scene,
    context: Mapping[str, object],
) -> HttpResponse:
    pictures = find_pictures(staged.graph.nodes.values(), closet=closet)
    written = scene.write_scene(staged, pictures=pictures)
    groups = [(type, nodes) for type in NodeType if (nodes := staged.graph.list_nodes(type))]
    context = {
        **context,
        **_describe_shown(request, closet, graph=graph),
        "page": page,
        "scene": staged,
        "scene_json": json.dumps(written, separators=(",", ":")),
        "groups": groups,
    }
    return render(request, f"styling/explain/graph/{page}.html", context)


def _describe_shown(request: HttpRequest, closet: Closet, *, graph: Graph) -> dict[str, object]:
    """`show_url` lacks only a node's id. Hundreds of links share it."""
    others = request.GET.copy()
    node = graph.nodes.get(str(others.pop("show", [""])[-1]))
    page_url = f"{request.path}?{others.urlencode()}"
    return {
        "page_url": page_url,
        "show_url": f"{page_url}{'&' if others else ''}show=",
        "panel": node and describe_node(node, graph=graph, closet=closet),
        "is_gone": "show" in request.GET and node is None,
        "can_explore": graph.schema is KNOWLEDGE,
    }
