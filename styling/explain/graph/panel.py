"""Describes one node: what is known of it, what it is joined to, and the page that it leads to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import Closet
from shopping.queries.wishes import list_wishes, locate_wish_picture
from styling.engine.request import Units, format_temperature
from styling.explain.graph.scene import TODAYS_OUTFIT
from styling.explain.graph.schema import Graph, Metric, Node, NodeType
from styling.today.queries.showing import describe_by_id
from wardrobe.queries.vocabulary import load_vocabulary

_MOST_NAMED = 12
# The metrics that the panel lists.
_METRICS: Mapping[str, StrOrPromise] = {
    "citation": _("Cited as"),
    "kind": _("Kind"),
    "color": _("Colour"),
    "formality": _("Formality"),
    "availability": _("Availability"),
    "worn_count": _("Wears"),
    "last_worn_date": _("Last worn"),
    "item_count": _("Pieces"),
    "times_chosen": _("Times chosen"),
    "situation": _("Situation"),
    "date": _("Date"),
    "color_score": _("Colour score"),
    "reason": _("Your reason"),
    "from_f": _("From"),
    "to_f": _("Up to"),
    "best": _("Best"),
    "good": _("Good"),
    "avoid": _("Harder to wear"),
    "preferred_fit": _("Preferred fit"),
    "modesty_preference": _("Modesty"),
    "comfort_needs": _("Comfort"),
    "style_goals": _("Style goals"),
}


@dataclass(frozen=True, kw_only=True)
class Relation:
    label: StrOrPromise
    nodes: list[Node]
    more: int


@dataclass(frozen=True, kw_only=True)
class Panel:
    node: Node
    heading: StrOrPromise
    picture: str
    facts: list[tuple[StrOrPromise, str]]
    relations: list[Relation]
    door: tuple[StrOrPromise, str] | None


def describe_node(node: Node, *, graph: Graph, closet: Closet) -> Panel:
    units = Units(closet.profile.units)
    return Panel(
        node=node,
        heading=(node.outcome or node.type).label,
        picture=find_pictures([node], closet=closet).get(node.id, ""),
        facts=[
            (label, _write_metric(name, value, units=units))
            for name, label in _METRICS.items()
            if (value := node.metrics.get(name)) not in (None, ())
        ],
        relations=_list_relations(node, graph=graph),
        door=_find_door(node),
    )


def find_pictures(nodes: Iterable[Node], *, closet: Closet) -> dict[str, str]:
    """The address of each item's and each wish's picture, by the node's id."""
    keys: dict[NodeType, list[str]] = {NodeType.ITEM: [], NodeType.WISH: []}
    for node in nodes:
        keys.get(node.type, []).append(node.key)
    vocabulary = load_vocabulary(closet)
    items = describe_by_id(closet, keys[NodeType.ITEM], vocabulary=vocabulary)
    wishes = list_wishes(closet) if keys[NodeType.WISH] else []
    return {NodeType.ITEM.identify(id): each.thumbnail_url for id, each in items.items()} | {
        NodeType.WISH.identify(wish.uid): locate_wish_picture(wish, vocabulary=vocabulary)
        for wish in wishes
    }


def _list_relations(node: Node, *, graph: Graph) -> list[Relation]:
    """The shortest lists first, so that a long one pushes nothing out of sight."""
    joined = defaultdict[str, list[Node]](list)
    for edge in graph.list_edges(node.id):
        if edge.source == node.id:
            joined[str(edge.type.outward)].append(graph.nodes[edge.target])
        else:
            joined[str(edge.type.inward)].append(graph.nodes[edge.source])
    return [
        Relation(
            label=label,
            nodes=sorted(nodes, key=lambda each: -each.weight)[:_MOST_NAMED],
            more=max(0, len(nodes) - _MOST_NAMED),
        )
        for label, nodes in sorted(joined.items(), key=lambda each: len(each[1]))
    ]


def _write_metric(name: str, value: Metric, *, units: Units) -> str:
    if name.endswith("_f") and isinstance(value, int):
        return format_temperature(value, units=units)
    if name.endswith("date"):
        return date_format(date.fromisoformat(str(value)))
    text = ", ".join(value) if isinstance(value, tuple) else str(value)
    return text if name == "reason" else text.replace("_", " ")


def _find_door(node: Node) -> tuple[StrOrPromise, str] | None:
    """The words and the address of a link to the node's own page."""
    if node.id == TODAYS_OUTFIT:
        return _("See the reasoning"), reverse("reasoning_graph")
    if node.type == NodeType.RULE:
        pack_id, _mark, number = node.key.partition("#")
        return _("Read the rule"), f"{reverse('rule_pack', args=[pack_id])}#{number}"
    own_pages = {
        NodeType.ITEM: (_("Open the item"), "item"),
        NodeType.WISH: (_("Open the wish"), "wish"),
        NodeType.STORE: (_("Open the store"), "store"),
        NodeType.PACK: (_("Read the rules"), "rule_pack"),
        NodeType.CONCEPT: (_("Read the lesson"), "lesson"),
    }
    shared_pages = {
        NodeType.USER: (_("Edit your profile"), "profile"),
        NodeType.FIT_PROFILE: (_("Edit your profile"), "fit"),
        NodeType.PALETTE: (_("Choose your colours"), "colors"),
        NodeType.FEEDBACK: (_("See what was learnt"), "taste"),
        NodeType.GAP: (_("See what would help"), "gaps"),
    }
    if door := own_pages.get(node.type):
        return door[0], reverse(door[1], args=[node.key])
    if door := shared_pages.get(node.type):
        return door[0], reverse(door[1])
    return None
