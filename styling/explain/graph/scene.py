"""Chooses what the viewer shows of each graph, and where."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby
from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from styling.explain.graph.rings import Cluster, arrange_clusters
from styling.explain.graph.schema import KNOWLEDGE, Edge, EdgeType, Graph, Node, NodeType, Outcome
from styling.explain.queries.graph import TODAY, Filters
from wardrobe.vocabulary.terms import fold, split_words

_LONGEST_LABEL = 44


class Stroke(StrEnum):
    """How an edge is drawn. Any edge stands out while one of its ends is selected."""

    PLAIN = "plain"
    DASHED = "dashed"
    FAINT = "faint"
    UNSEEN = "unseen"


@dataclass(frozen=True, kw_only=True)
class Scene:
    """A map is zoomed to fit. A chart is never zoomed: its x is a share of the width."""

    graph: Graph
    places: Mapping[str, complex]
    strokes: Mapping[Edge, Stroke] = field(default_factory=dict)
    clusters: Sequence[Cluster] = ()
    is_chart: bool = False


def write_scene(scene: Scene, *, pictures: Mapping[str, str]) -> dict[str, Any]:
    """As `Scene` in the viewer's types.d.ts. Unseen edges go too, for a selection."""
    return {
        "isChart": scene.is_chart,
        "nodes": [
            {
                "id": id,
                "label": _shorten(node.label),
                "type": node.type,
                "layer": node.type.layer,
                "weight": node.weight,
                "x": round(scene.places[id].real, 2),
                "y": round(scene.places[id].imag),
                "picture": pictures.get(id, ""),
                "mark": node.key.partition("#R")[2] if node.type == NodeType.RULE else "",
                "isFaded": _is_left_out(node),
            }
            for id, node in scene.graph.nodes.items()
        ],
        "captions": [
            {
                "label": _shorten(cluster.name),
                "hub": cluster.hub or "",
                "x": round(scene.places[cluster.centre].real),
                "y": round(scene.places[cluster.centre].imag + cluster.heights[1]),
            }
            for cluster in scene.clusters
        ],
        "edges": [
            (edge.source, edge.target, _choose_stroke(edge, scene)) for edge in scene.graph.edges
        ],
    }


def _is_left_out(node: Node) -> bool:
    return node.outcome not in (None, Outcome.CHOSEN)


def _choose_stroke(edge: Edge, scene: Scene) -> Stroke:
    usual = Stroke.DASHED if edge.type == EdgeType.LEAVES_OUT else Stroke.PLAIN
    return scene.strokes.get(edge, usual)


def _shorten(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


# As many pictures as can be told apart on a phone, and as many as it can paint smoothly.
FEW_ITEMS = 48
MOST_ITEMS = 600
TODAYS_OUTFIT = NodeType.OUTFIT.identify(TODAY)
_SEARCHED = ("kind", "color", "citation", "text", "reason")


@dataclass(frozen=True, kw_only=True)
class Lens:
    """One way to look: the types that it shows, and the edge that gathers items around hubs."""

    label: StrOrPromise
    types: tuple[NodeType, ...]
    by: EdgeType = EdgeType.HAS_TYPE


LENSES: Mapping[str, Lens] = {
    "type": Lens(label=_("By type"), types=(NodeType.ITEM, NodeType.ITEM_TYPE)),
    "color": Lens(
        label=_("By colour"), types=(NodeType.ITEM, NodeType.COLOR_FAMILY), by=EdgeType.HAS_COLOR
    ),
    "occasion": Lens(
        label=_("By occasion"), types=(NodeType.ITEM, NodeType.OCCASION), by=EdgeType.SUITABLE_FOR
    ),
    "rules": Lens(label=_("Rules"), types=(NodeType.PACK, NodeType.RULE)),
    "everything": Lens(label=_("Everything"), types=tuple(NodeType)),
}


def choose_nodes(graph: Graph, *, lens: Lens, filters: Filters, words: str) -> Graph:
    """A filter or a search looks through the whole graph, whatever the lens."""
    if not (words or filters != Filters()):
        ids = {id for id, node in graph.nodes.items() if node.type in lens.types}
        return graph.keep(ids | {TODAYS_OUTFIT} if NodeType.ITEM in lens.types else ids)
    graph = filters.apply(graph)
    if not words:
        return graph
    wanted = split_words(words)
    found = {id for id, node in graph.nodes.items() if _mentions(node, wanted)}
    hubs = {hub.id for id in found for hub in _list_hubs(graph.nodes[id], graph=graph, lens=lens)}
    return graph.keep(found | hubs)


def thin_items(graph: Graph, *, lens: Lens, most: int, focus_id: str) -> Graph:
    """Keeps today's pieces, then the heaviest of each hub in turn."""
    first = {focus_id, *(node.id for node in graph.list_neighbors(TODAYS_OUTFIT))}
    taken, turns = Counter[Node | None](), {}
    for item in sorted(graph.list_nodes(NodeType.ITEM), key=lambda node: -node.weight):
        hub = min(_list_hubs(item, graph=graph, lens=lens), key=taken.__getitem__, default=None)
        taken[hub] += 1
        turns[item.id] = 0 if item.id in first else taken[hub]
    return graph.keep(graph.nodes.keys() - sorted(turns, key=turns.__getitem__)[most:])


def _list_hubs(node: Node, *, graph: Graph, lens: Lens) -> list[Node]:
    """The nodes that this one could sit beside."""
    by = {
        NodeType.ITEM: lens.by,
        NodeType.RULE: EdgeType.CONTAINS_RULE,
        NodeType.WISH: EdgeType.HAS_WISHLIST_ITEM,
        NodeType.STORE: EdgeType.HAS_FAVORITE_STORE,
        NodeType.FIT_PROFILE: EdgeType.HAS_PROFILE,
    }.get(node.type)
    return graph.list_neighbors(node.id, by) if by else []


def _mentions(node: Node, wanted: tuple[str, ...]) -> bool:
    """As in the closet's search, every word must start some word of the node."""
    texts = (node.label, *(str(node.metrics.get(name) or "") for name in _SEARCHED))
    haystack = " " + " ".join(map(fold, texts))
    return all(f" {word}" in haystack for word in wanted)


# With more lines across a map than this, they wait until a node is selected.
_MOST_CROSSINGS = 100
_OUTCOMES = (NodeType.OUTFIT, NodeType.ITEM, NodeType.GAP, NodeType.PURCHASE)
_BESIDE_THE_POINT = (EdgeType.PRODUCES, EdgeType.CONTAINS_ITEM, EdgeType.FLAGS_GAP)
_ROW = 64
_PICTURE_ROW = 104
_LESSON_ROW = 104
_STEPS_X, _RULES_X, _OUTCOMES_X = 0.15, 0.5, 0.85


def stage_knowledge(graph: Graph, *, lens: Lens, focus_id: str = "") -> Scene:
    members = _gather(graph, lens=lens, focus_id=focus_id)
    placed = {id for hub, ids in members.items() for id in (hub, *ids)}
    loose: dict[NodeType, list[str]] = {}
    for id, node in graph.nodes.items():
        if id not in placed:
            loose.setdefault(node.type, []).append(id)
    clusters = [
        *(Cluster(name=graph.nodes[id].label, hub=id, members=ids) for id, ids in members.items()),
        *(Cluster(name=str(type.label), hub=None, members=ids) for type, ids in loose.items()),
    ]
    clusters.sort(key=lambda cluster: -len(cluster.members))
    if outfit := next((each for each in clusters if each.hub == TODAYS_OUTFIT), None):
        # Its lines lead every way, so it goes in the middle.
        clusters.remove(outfit)
        clusters.insert((len(clusters) + 1) // 2, outfit)
    spokes = {frozenset((hub, id)) for hub, ids in members.items() for id in ids}
    crossings = [edge for edge in graph.edges if {edge.source, edge.target} not in spokes]
    stroke = Stroke.FAINT if len(crossings) <= _MOST_CROSSINGS else Stroke.UNSEEN
    strokes = {e: Stroke.DASHED if e.source == TODAYS_OUTFIT else stroke for e in crossings}
    return Scene(graph=graph, places=arrange_clusters(clusters), strokes=strokes, clusters=clusters)


def stage_reasoning(graph: Graph) -> Scene:
    """Three columns: the steps, the rules that each fired first, and what they decided."""
    places: dict[str, complex] = {}
    strokes: dict[Edge, Stroke] = {}
    row = 0
    for step in graph.list_nodes(NodeType.STEP):
        fired = graph.list_neighbors(step.id, EdgeType.FIRES)
        rules = [rule for rule in fired if rule.id not in places]
        again = (Edge(step.id, EdgeType.FIRES, rule.id) for rule in fired if rule.id in places)
        strokes |= dict.fromkeys(again, Stroke.FAINT)
        places |= {r.id: complex(_RULES_X, (row + n) * _ROW) for n, r in enumerate(rules)}
        rows = max(len(rules), 1)
        places[step.id] = complex(_STEPS_X, (row + (rows - 1) / 2) * _ROW)
        row += rows
    rest = [node for node in graph.nodes.values() if node.id not in places]
    rest.sort(key=lambda node: (_rank_outcome(node), _find_centre(graph, node, places).imag))
    pitch = max(_PICTURE_ROW, (row - 1) * _ROW / max(len(rest) - 1, 1))
    places |= {node.id: complex(_OUTCOMES_X, n * pitch) for n, node in enumerate(rest)}
    strokes |= {edge: Stroke.FAINT for edge in graph.edges if edge.type in _BESIDE_THE_POINT}
    return Scene(graph=graph, places=places, strokes=strokes, is_chart=True)


def stage_learning(graph: Graph) -> Scene:
    """A row for each depth. The rules stay in the panel, where they can be read."""
    lessons = Filters(types=(NodeType.CONCEPT,)).apply(graph)
    places: dict[str, complex] = {}
    by_depth = sorted(lessons.nodes.values(), key=_read_depth)
    for depth, nodes in groupby(by_depth, key=_read_depth):
        row = sorted(nodes, key=lambda node: _find_centre(lessons, node, places).real)
        for index, node in enumerate(row):
            places[node.id] = complex((index + 0.5) / len(row), depth * _LESSON_ROW)
    return Scene(graph=lessons, places=places, is_chart=True)


def _gather(graph: Graph, *, lens: Lens, focus_id: str) -> dict[str, list[str]]:
    """Each hub's members. An item with several occasions joins the emptiest."""
    around = {node.id for node in graph.list_neighbors(focus_id)}
    if focus_id in graph.nodes and len(around) + 1 == len(graph.nodes):
        ring = sorted(graph.nodes.values(), key=lambda node: node.type == NodeType.ITEM)
        return {focus_id: [node.id for node in ring if node.id in around]}
    # A type with nothing in it keeps its own place and name.
    (hub_type,) = KNOWLEDGE[lens.by].targets
    members: dict[str, list[str]] = {node.id: [] for node in graph.list_nodes(hub_type)}
    for node in sorted(graph.nodes.values(), key=lambda node: -node.weight):
        if hubs := _list_hubs(node, graph=graph, lens=lens):
            hub = min(hubs, key=lambda hub: len(members.get(hub.id, ())))
            members.setdefault(hub.id, []).append(node.id)
    if TODAYS_OUTFIT in graph.nodes:
        members[TODAYS_OUTFIT] = []
    return members


def _rank_outcome(node: Node) -> int:
    """The outfit, its pieces and its gaps, and then what is not in it."""
    return len(_OUTCOMES) if _is_left_out(node) else _OUTCOMES.index(node.type)


def _find_centre(graph: Graph, node: Node, places: Mapping[str, complex]) -> complex:
    """The middle of its neighbours that are already placed."""
    near = [places[each.id] for each in graph.list_neighbors(node.id) if each.id in places]
    return sum(near) / max(len(near), 1)


def _read_depth(node: Node) -> int:
    return int(str(node.metrics["depth"]))
