"""Builds a closet's knowledge graph, and narrows it as a query string asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.queries.wishes import list_favorites, list_wishes
from styling.engine.edge.results import write_result
from styling.explain.graph.knowledge import Facts, build_graph
from styling.explain.graph.schema import Graph, Layer, NodeType, list_node_types
from styling.today.models import Rejection, Suggestion
from styling.today.queries.dressing import Ask, dress

TODAY = "today"
_MOST_SUGGESTIONS = 5
_MOST_FEEDBACK = 100


def load_graph(closet: Closet) -> Graph:
    return build_graph(gather_facts(closet))


def gather_facts(closet: Closet) -> Facts:
    """With today's outfit, the latest that programs asked for, and permanent rejections first."""
    dressed = dress(closet, ask=Ask(on=closet.profile.today))
    kept = Suggestion.objects.of(closet).order_by("-pk").values_list("uid", "result")
    results = [(TODAY, write_result(dressed.result)), *kept[:_MOST_SUGGESTIONS]]
    rejections = Rejection.objects.of(closet).order_by("-is_permanent", "-date", "-pk")
    return Facts(
        person_id=str(closet.profile.uid),
        request=dressed.request,
        wishes=list_wishes(closet),
        favorites=list_favorites(closet),
        feedback=list(rejections.select_related("item")[:_MOST_FEEDBACK]),
        results={str(id): result for id, result in results if not result["error"]},
    )


MOST_HOPS = 10
_MOST_QUOTED = 100
_Choice = TypeVar("_Choice", Layer, NodeType)


@dataclass(frozen=True, kw_only=True)
class Filters:
    layers: tuple[Layer, ...] = ()
    types: tuple[NodeType, ...] = ()
    node_id: str = ""
    hops: int = 1

    def apply(self, graph: Graph) -> Graph:
        """An empty filter lets everything through.

        The walk comes first, so it may pass through nodes that are then left out.
        """
        if self.node_id:
            graph = graph.walk(self.node_id, hops=self.hops)
        types = {type for type in self.types or NodeType if type.layer in (self.layers or Layer)}
        return graph.keep({id for id, node in graph.nodes.items() if node.type in types})


def read_filters(query: QueryDict, *, graph: Graph) -> Filters:
    """Raises a `ValidationError` that names the parameter."""
    node_id, hops = query.get("node", ""), query.get("hops", "")
    if node_id and node_id not in graph.nodes:
        problem = _("This graph has no node “%s”.") % node_id[:_MOST_QUOTED]
        raise ValidationError({"node": problem})
    if hops and not node_id:
        raise ValidationError({"hops": _("Give a node to count the hops from.")})
    if hops and hops not in map(str, range(MOST_HOPS + 1)):
        raise ValidationError({"hops": _("Hops are a whole number from 0 to %d.") % MOST_HOPS})
    return Filters(
        layers=_read_choices(query, "layer", list(Layer)),
        types=_read_choices(query, "type", list_node_types(graph.schema)),
        node_id=node_id,
        hops=int(hops or 1),
    )


def _read_choices(query: QueryDict, name: str, choices: Sequence[_Choice]) -> tuple[_Choice, ...]:
    """The parameter may be repeated, or hold several with commas between."""
    words = {word.strip() for value in query.getlist(name) for word in value.split(",")} - {""}
    if unknown := sorted(words - set(choices)):
        values = {"word": unknown[0][:_MOST_QUOTED], "choices": ", ".join(choices)}
        raise ValidationError({name: _("“%(word)s” is not one of: %(choices)s.") % values})
    return tuple(choice for choice in choices if choice in words)
