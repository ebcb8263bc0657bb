"""What a graph may hold, the ways to walk and narrow one, and its JSON."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

VERSION = "0.1.0"


class Layer(TextChoices):
    DOMAIN = "domain", _("Rules and ideas")
    USER_BEHAVIOR = "user_behavior", _("Your things")
    RUNTIME = "runtime", _("Suggestions and feedback")


class NodeType(StrEnum):
    """In the order that a list shows them."""

    OUTFIT = "OutfitRecommendation", "outfit", Layer.RUNTIME, _("Outfits")
    CONCEPT = "Concept", "concept", Layer.DOMAIN, _("Lessons")
    ITEM_TYPE = "WardrobeItemType", "type", Layer.DOMAIN, _("Types")
    COLOR_FAMILY = "ColorFamily", "color-family", Layer.DOMAIN, _("Colour families")
    OCCASION = "OccasionType", "occasion", Layer.DOMAIN, _("Occasions")
    ITEM = "WardrobeItem", "item", Layer.USER_BEHAVIOR, _("Pieces")
    GAP = "WardrobeGap", "gap", Layer.RUNTIME, _("Gaps")
    PURCHASE = "ShoppingSuggestion", "shopping", Layer.RUNTIME, _("Shopping suggestions")
    STEP = "WorkflowStep", "step", Layer.DOMAIN, _("Steps")
    PACK = "RulePack", "pack", Layer.DOMAIN, _("Rule packs")
    RULE = "Rule", "rule", Layer.DOMAIN, _("Rules")
    WEATHER = "WeatherCondition", "weather", Layer.DOMAIN, _("Weather")
    PALETTE = "SkinTonePalette", "skin", Layer.DOMAIN, _("Palettes")
    WISH = "WishlistItem", "wishlist", Layer.USER_BEHAVIOR, _("Wishlist")
    STORE = "FavoriteStore", "store", Layer.USER_BEHAVIOR, _("Stores")
    FEEDBACK = "Feedback", "feedback", Layer.RUNTIME, _("Feedback")
    USER = "User", "user", Layer.DOMAIN, _("You")
    FIT_PROFILE = "FitProfile", "fit", Layer.DOMAIN, _("Style profile")

    prefix: str
    layer: Layer
    label: StrOrPromise

    def __new__(cls, value: str, prefix: str, layer: Layer, label: StrOrPromise) -> Self:
        type = str.__new__(cls, value)
        type._value_, type.prefix, type.layer, type.label = value, prefix, layer, label
        return type

    def identify(self, key: object) -> str:
        """The id of this type's node for an item's id, an occasion, a step's number and so on."""
        return f"{self.prefix}:{key}".replace("#", "-").replace(" ", "-")


class EdgeType(StrEnum):
    """Each with its words as read from the edge's source, and from its target."""

    HAS_PROFILE = "HAS_PROFILE", _("Style profile"), _("Belongs to")
    HAS_SKIN_TONE = "HAS_SKIN_TONE", _("Palette"), _("Chosen by")
    OWNS = "OWNS", _("Owns"), _("Owned by")
    HAS_FAVORITE_STORE = "HAS_FAVORITE_STORE", _("Favourite stores"), _("A favourite of")
    HAS_WISHLIST_ITEM = "HAS_WISHLIST_ITEM", _("Wishes for"), _("Wished for by")
    PREFERS = "PREFERS", _("Wears most"), _("Worn most by")
    HAS_TYPE = "HAS_TYPE", _("Type"), _("Pieces")
    HAS_COLOR = "HAS_COLOR", _("Colour family"), _("In these colours")
    SUITABLE_FOR = "SUITABLE_FOR", _("Suits"), _("Pieces that suit it")
    WISHLIST_CLOSES_GAP = "WISHLIST_CLOSES_GAP", _("Would close"), _("Wishes that would close it")
    REQUIRES = "REQUIRES", _("Calls for"), _("Needed for")
    USES_RULE = "USES_RULE", _("Follows"), _("Used for")
    CONTAINS_RULE = "CONTAINS_RULE", _("Rules"), _("Pack")
    POWERS = "POWERS", _("Used in"), _("Draws on")
    EVALUATES = "EVALUATES", _("Looks at"), _("Rules that look at it")
    PRODUCES = "PRODUCES", _("Produces"), _("Comes from")
    CONTAINS_ITEM = "CONTAINS_ITEM", _("Pieces"), _("Suggested in")
    FLAGS_GAP = "FLAGS_GAP", _("Lacks"), _("Found in")
    SUGGESTS = "SUGGESTS", _("Could be closed by"), _("Would close")
    REJECTS = "REJECTS", _("About"), _("Feedback")
    PRECEDES = "PRECEDES", _("Next step"), _("Step before")
    FIRES = "FIRES", _("Rules that fired"), _("Fired in")
    JUDGES = "JUDGES", _("Speaks of"), _("Rules that speak of it")
    LEAVES_OUT = "LEAVES_OUT", _("Leaves out"), _("Left out by")
    PREPARES_FOR = "PREPARES_FOR", _("Leads to"), _("Builds on")
    EXPLAINS = "EXPLAINS", _("Explains"), _("Explained in")

    outward: StrOrPromise
    inward: StrOrPromise

    def __new__(cls, value: str, outward: StrOrPromise, inward: StrOrPromise) -> Self:
        type = str.__new__(cls, value)
        type._value_, type.outward, type.inward = value, outward, inward
        return type


class Outcome(TextChoices):
    """What became of an item in one suggestion's reasoning."""

    CHOSEN = "chosen", _("Chosen")
    REJECTED = "rejected", _("Turned down")
    RUNNER_UP = "runner_up", _("Runner-up")
    MENTIONED = "mentioned", _("Not in the outfit")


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
    EdgeType.PRODUCES: KNOWLEDGE[EdgeType.PRODUCES],
    EdgeType.CONTAINS_ITEM: KNOWLEDGE[EdgeType.CONTAINS_ITEM],
    EdgeType.FLAGS_GAP: KNOWLEDGE[EdgeType.FLAGS_GAP],
    EdgeType.SUGGESTS: KNOWLEDGE[EdgeType.SUGGESTS],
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

    @property
    def outcome(self) -> Outcome | None:
        return Outcome(str(self.metrics["outcome"])) if "outcome" in self.metrics else None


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
        for _hop in range(hops):
            frontier = {node.id for id in frontier for node in self.list_neighbors(id)} - reached
            reached |= frontier
        return self.keep(reached)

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
