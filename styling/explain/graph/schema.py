"""What a graph may hold, the ways to walk and narrow one, and its JSON."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

VERSION = "0.1.0"


class Layer(StrEnum):
    DOMAIN = "domain"
    USER_BEHAVIOR = "user_behavior"
    RUNTIME = "runtime"


class NodeType(StrEnum):
    USER = "User"
    FIT_PROFILE = "FitProfile"
    PALETTE = "SkinTonePalette"
    OCCASION = "OccasionType"
    WEATHER = "WeatherCondition"
    ITEM_TYPE = "WardrobeItemType"
    COLOR_FAMILY = "ColorFamily"
    PACK = "RulePack"
    RULE = "Rule"
    STEP = "WorkflowStep"
    ITEM = "WardrobeItem"
    WISH = "WishlistItem"
    STORE = "FavoriteStore"
    OUTFIT = "OutfitRecommendation"
    GAP = "WardrobeGap"
    PURCHASE = "ShoppingSuggestion"
    FEEDBACK = "Feedback"
    CONCEPT = "Concept"

    @property
    def layer(self) -> Layer:
        return _FACTS[self][0]

    def identify(self, key: object) -> str:
        """The id of this type's node for an item's id, an occasion, a step's number and so on."""
        return f"{_FACTS[self][1]}:{key}".replace("#", "-").replace(" ", "-")


_FACTS = {
    NodeType.USER: (Layer.DOMAIN, "user"),
    NodeType.FIT_PROFILE: (Layer.DOMAIN, "fit"),
    NodeType.PALETTE: (Layer.DOMAIN, "skin"),
    NodeType.OCCASION: (Layer.DOMAIN, "occasion"),
    NodeType.WEATHER: (Layer.DOMAIN, "weather"),
    NodeType.ITEM_TYPE: (Layer.DOMAIN, "type"),
    NodeType.COLOR_FAMILY: (Layer.DOMAIN, "color-family"),
    NodeType.PACK: (Layer.DOMAIN, "pack"),
    NodeType.RULE: (Layer.DOMAIN, "rule"),
    NodeType.STEP: (Layer.DOMAIN, "step"),
    NodeType.CONCEPT: (Layer.DOMAIN, "concept"),
    NodeType.ITEM: (Layer.USER_BEHAVIOR, "item"),
    NodeType.WISH: (Layer.USER_BEHAVIOR, "wishlist"),
    NodeType.STORE: (Layer.USER_BEHAVIOR, "store"),
    NodeType.OUTFIT: (Layer.RUNTIME, "outfit"),
    NodeType.GAP: (Layer.RUNTIME, "gap"),
    NodeType.PURCHASE: (Layer.RUNTIME, "shopping"),
    NodeType.FEEDBACK: (Layer.RUNTIME, "feedback"),
}


class EdgeType(StrEnum):
    HAS_PROFILE = "HAS_PROFILE"
    HAS_SKIN_TONE = "HAS_SKIN_TONE"
    OWNS = "OWNS"
    HAS_FAVORITE_STORE = "HAS_FAVORITE_STORE"
    HAS_WISHLIST_ITEM = "HAS_WISHLIST_ITEM"
    PREFERS = "PREFERS"
    HAS_TYPE = "HAS_TYPE"
    HAS_COLOR = "HAS_COLOR"
    SUITABLE_FOR = "SUITABLE_FOR"
    WISHLIST_CLOSES_GAP = "WISHLIST_CLOSES_GAP"
    REQUIRES = "REQUIRES"
    USES_RULE = "USES_RULE"
    CONTAINS_RULE = "CONTAINS_RULE"
    POWERS = "POWERS"
    EVALUATES = "EVALUATES"
    PRODUCES = "PRODUCES"
    CONTAINS_ITEM = "CONTAINS_ITEM"
    FLAGS_GAP = "FLAGS_GAP"
    SUGGESTS = "SUGGESTS"
    REJECTS = "REJECTS"
    PRECEDES = "PRECEDES"
    FIRES = "FIRES"
    JUDGES = "JUDGES"
    LEAVES_OUT = "LEAVES_OUT"
    PREPARES_FOR = "PREPARES_FOR"
    EXPLAINS = "EXPLAINS"


class Ends(NamedTuple):
    sources: tuple[NodeType, ...]
    targets: tuple[NodeType, ...]


Schema = Mapping[EdgeType, Ends]

KNOWLEDGE: Schema = {
    EdgeType.HAS_PROFILE: Ends((NodeType.USER,), (NodeType.FIT_PROFILE,)),
    EdgeType.HAS_SKIN_TONE: Ends((NodeType.USER,), (NodeType.PALETTE,)),
    EdgeType.OWNS: Ends((NodeType.USER,), (NodeType.ITEM,)),
    EdgeType.HAS_FAVORITE_STORE: Ends((NodeType.USER,), (NodeType.STORE,)),
    EdgeType.HAS_WISHLIST_ITEM: Ends((NodeType.USER,), (NodeType.WISH,)),
    EdgeType.PREFERS: Ends((NodeType.USER,), (NodeType.COLOR_FAMILY,)),
    EdgeType.HAS_TYPE: Ends((NodeType.ITEM,), (NodeType.ITEM_TYPE,)),
    EdgeType.HAS_COLOR: Ends((NodeType.ITEM, NodeType.WISH), (NodeType.COLOR_FAMILY,)),
    EdgeType.SUITABLE_FOR: Ends((NodeType.ITEM,), (NodeType.OCCASION,)),
    EdgeType.WISHLIST_CLOSES_GAP: Ends((NodeType.WISH,), (NodeType.GAP,)),
    EdgeType.REQUIRES: Ends((NodeType.OCCASION,), (NodeType.ITEM_TYPE,)),
    EdgeType.USES_RULE: Ends((NodeType.OCCASION, NodeType.WEATHER), (NodeType.PACK,)),
    EdgeType.CONTAINS_RULE: Ends((NodeType.PACK,), (NodeType.RULE,)),
    EdgeType.POWERS: Ends((NodeType.PACK,), (NodeType.STEP,)),
    EdgeType.EVALUATES: Ends((NodeType.RULE,), (NodeType.PALETTE, NodeType.ITEM_TYPE)),
    EdgeType.PRODUCES: Ends((NodeType.STEP,), (NodeType.OUTFIT, NodeType.GAP, NodeType.PURCHASE)),
    EdgeType.CONTAINS_ITEM: Ends((NodeType.OUTFIT,), (NodeType.ITEM,)),
    EdgeType.FLAGS_GAP: Ends((NodeType.OUTFIT,), (NodeType.GAP,)),
    EdgeType.SUGGESTS: Ends((NodeType.GAP,), (NodeType.PURCHASE,)),
    EdgeType.REJECTS: Ends((NodeType.FEEDBACK,), (NodeType.ITEM,)),
}
REASONING: Schema = {
    EdgeType.PRECEDES: Ends((NodeType.STEP,), (NodeType.STEP,)),
    EdgeType.FIRES: Ends((NodeType.STEP,), (NodeType.RULE,)),
    EdgeType.JUDGES: Ends((NodeType.RULE,), (NodeType.ITEM,)),
    EdgeType.LEAVES_OUT: Ends((NodeType.RULE,), (NodeType.ITEM,)),
    **{
        type: KNOWLEDGE[type]
        for type in (
            EdgeType.PRODUCES,
            EdgeType.CONTAINS_ITEM,
            EdgeType.FLAGS_GAP,
            EdgeType.SUGGESTS,
        )
    },
}
LEARNING: Schema = {
    EdgeType.PREPARES_FOR: Ends((NodeType.CONCEPT,), (NodeType.CONCEPT,)),
    EdgeType.EXPLAINS: Ends((NodeType.CONCEPT,), (NodeType.RULE,)),
}


def list_node_types(schema: Schema) -> list[NodeType]:
    joined = {type for ends in schema.values() for type in (*ends.sources, *ends.targets)}
    return [type for type in NodeType if type in joined]


Metric = str | int | float | bool | tuple[str, ...] | None


@dataclass(frozen=True, kw_only=True, slots=True)
class Node:
    """`key` is what the rest of Wearly calls it: an item's id, or `weather-rules#R4`."""

    type: NodeType
    key: str
    label: str
    weight: float = 1.0
    metrics: Mapping[str, Metric] = field(default_factory=dict, hash=False)
    id: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "id", self.type.identify(self.key))


class Edge(NamedTuple):
    source: str
    type: EdgeType
    target: str


Part = Node | Edge


@dataclass(frozen=True, kw_only=True)
class Graph:
    schema: Schema
    nodes: Mapping[str, Node]
    edges: tuple[Edge, ...]

    def list_nodes(self, type: NodeType) -> list[Node]:
        return [node for node in self.nodes.values() if node.type == type]

    def list_edges(self, node_id: str) -> list[Edge]:
        """Those that start or end at a node."""
        return self._edges_by_node.get(node_id, [])

    def list_neighbors(self, node_id: str, by: EdgeType | None = None) -> list[Node]:
        """Whichever way the edges point."""
        edges = (edge for edge in self.list_edges(node_id) if by in (None, edge.type))
        ids = (edge.target if edge.source == node_id else edge.source for edge in edges)
        return [self.nodes[id] for id in dict.fromkeys(ids)]

    def walk(self, node_id: str, *, hops: int) -> "Graph":
        """Everything within so many edges of a node, whichever way they point."""
        reached, frontier = {node_id}, {node_id}
        for _ in range(hops):
            frontier = {node.id for id in frontier for node in self.list_neighbors(id)} - reached
            reached |= frontier
        return self.keep(reached)

    def select(
        self, *, layers: Collection[Layer] = (), types: Collection[NodeType] = ()
    ) -> "Graph":
        """An empty filter lets everything through."""
        return self.keep(
            {
                id
                for id, node in self.nodes.items()
                if (not layers or node.type.layer in layers) and (not types or node.type in types)
            }
        )

    def keep(self, ids: Collection[str]) -> "Graph":
        """These nodes, and the edges between them."""
        nodes = {id: node for id, node in self.nodes.items() if id in ids}
        edges = tuple(edge for edge in self.edges if edge.source in nodes and edge.target in nodes)
        return replace(self, nodes=nodes, edges=edges)

    @cached_property
    def _edges_by_node(self) -> Mapping[str, list[Edge]]:
        found: dict[str, list[Edge]] = {}
        for edge in self.edges:
            found.setdefault(edge.source, []).append(edge)
            found.setdefault(edge.target, []).append(edge)
        return found


def assemble_graph(parts: Iterable[Part], *, schema: Schema) -> Graph:
    """Keeps the order given, and the first of any repeats."""
    nodes: dict[str, Node] = {}
    edges: dict[Edge, None] = {}
    for part in parts:
        if isinstance(part, Node):
            nodes.setdefault(part.id, part)
        else:
            edges[part] = None
    return Graph(schema=schema, nodes=nodes, edges=tuple(edges))


# How much a node weighs, which sets its size in the viewer. Any other node weighs 1.

_HEAVIEST = 3.0
_HEAVIEST_ITEM = 2.5


def weigh_item(*, wears: int, occasions: int) -> float:
    return round(min(_HEAVIEST_ITEM, 1 + 0.2 * wears + 0.1 * occasions), 2)


def weigh_group(item_weights: Iterable[float]) -> float:
    """A type, a colour family or an occasion."""
    return round(min(_HEAVIEST, 1 + 0.1 * sum(item_weights)), 2)


def weigh_store(*, times_chosen: int) -> float:
    return round(min(_HEAVIEST, 1 + 0.05 * times_chosen), 2)


def write_graph(graph: Graph) -> dict[str, Any]:
    """The counts and layers are those of the nodes given. The types are the whole schema's."""
    layers = {node.type.layer for node in graph.nodes.values()}
    return {
        "metadata": {
            "version": VERSION,
            "node_count": len(graph.nodes),
            "edge_count": len(graph.edges),
            "layers": [layer for layer in Layer if layer in layers],
        },
        "node_types": [{"id": type, "layer": type.layer} for type in list_node_types(graph.schema)],
        "edge_types": [
            {"id": type, "source_types": ends.sources, "target_types": ends.targets}
            for type, ends in graph.schema.items()
        ],
        "nodes": [
            {
                "id": node.id,
                "type": node.type,
                "layer": node.type.layer,
                "label": node.label,
                "weight": node.weight,
                "metrics": node.metrics,
            }
            for node in graph.nodes.values()
        ],
        "edges": [
            {"from": edge.source, "to": edge.target, "type": edge.type} for edge in graph.edges
        ],
    }
