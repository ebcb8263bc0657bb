"""`ask/`, `graph/` and `rules/`: the reasoning, for programs."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework import views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.engine.packs import RULES
from styling.explain.ask.answer import Outcome
from styling.explain.graph.companions import build_learning_graph, build_reasoning_graph
from styling.explain.graph.schema import Graph, Layer, NodeType, write_graph
from styling.explain.queries.ask import MAX_QUESTION_LENGTH, answer_question
from styling.explain.queries.graph import MOST_HOPS, load_graph, read_filters
from styling.today.api.today import ASK_PARAMETERS
from styling.today.queries.dressing import dress, read_ask
from wardrobe.queries.items import find_items
from wearly_lib.api.fields import TermField
from wearly_lib.api.input import read_valid
from wearly_lib.api.routes import answer_whole_list, describe_whole_list


class RuleSerializer(s.Serializer[Any]):
    id = s.CharField()
    title = s.CharField()
    explanation = s.CharField()


class RulesView(views.APIView):
    @extend_schema(responses=describe_whole_list("Rules", RuleSerializer))
    def get(self, request: Request) -> Response:
        return answer_whole_list(RuleSerializer(RULES, many=True).data)


class ClosetQuestionSerializer(s.Serializer[Any]):
    q = s.CharField(max_length=MAX_QUESTION_LENGTH)
    item_id = s.UUIDField(required=False, help_text="The item that “this” and “it” stand for.")


class AnswerPointSerializer(s.Serializer[Any]):
    text = s.CharField()
    rule = s.CharField(source="rule.id", allow_null=True)


class AnswerItemSerializer(s.Serializer[Any]):
    item_id = s.UUIDField(source="piece.id")
    name = s.CharField(source="piece.name")
    note = AnswerPointSerializer(allow_null=True)


class AnswerFactSerializer(s.Serializer[Any]):
    subject = s.CharField()
    relation = s.CharField()
    object = s.CharField()


class ClosetAnswerSerializer(s.Serializer[Any]):
    question = s.CharField()
    outcome = TermField(Outcome)
    text = s.CharField()
    points = AnswerPointSerializer(many=True)
    items = AnswerItemSerializer(many=True)
    rules = RuleSerializer(many=True)
    facts = AnswerFactSerializer(many=True, help_text="The edges of the graph that were walked.")


class AskView(views.APIView):
    @extend_schema(parameters=[ClosetQuestionSerializer], responses=ClosetAnswerSerializer)
    def get(self, request: Request) -> Response:
        """A question that is declined or not understood is an answer too, not an HTTP error."""
        closet = get_closet(request)
        asked = read_valid(ClosetQuestionSerializer, request.query_params)
        item_id = str(asked.get("item_id", ""))
        if item_id:
            find_items(closet, [item_id], field="item_id")
        answer = answer_question(closet, question=asked["q"], item_id=item_id)
        return Response(ClosetAnswerSerializer(answer).data)


_FILTERS = [
    OpenApiParameter("layer", str, many=True, enum=[each.value for each in Layer]),
    OpenApiParameter("type", str, many=True, enum=[each.value for each in NodeType]),
    OpenApiParameter("node", str, description="The id of a node to start from."),
    OpenApiParameter("hops", int, description=f"From `node`: 0 to {MOST_HOPS}, and 1 if absent."),
]


def _describe(name: str, *texts: str, many: bool = True, **fields: Any) -> Any:
    return inline_serializer(name, {text: s.CharField() for text in texts} | fields, many=many)


def _list_texts() -> s.ListField:
    return s.ListField(child=s.CharField())


class GraphSerializer(s.Serializer[Any]):
    metadata = _describe(
        "GraphMetadata",
        "version",
        many=False,
        node_count=s.IntegerField(),
        edge_count=s.IntegerField(),
        layers=_list_texts(),
    )
    node_types = _describe("GraphNodeType", "id", "layer")
    edge_types = _describe(
        "GraphEdgeType", "id", source_types=_list_texts(), target_types=_list_texts()
    )
    nodes = _describe(
        "GraphNode", "id", "type", "layer", "label", weight=s.FloatField(), metrics=s.DictField()
    )
    edges = _describe("GraphEdge", "from", "to", "type")


class KnowledgeView(views.APIView):
    @extend_schema(parameters=_FILTERS, responses=GraphSerializer)
    def get(self, request: Request) -> Response:
        """The rules and the person's own data, in three layers."""
        return _answer(request, load_graph(get_closet(request)))


class ReasoningView(views.APIView):
    @extend_schema(parameters=[*ASK_PARAMETERS, *_FILTERS], responses=GraphSerializer)
    def get(self, request: Request) -> Response:
        """How the outfit that `today/` gives for the same parameters came about."""
        closet = get_closet(request)
        dressed = dress(closet, ask=read_ask(request.query_params, closet=closet))
        return _answer(request, build_reasoning_graph(dressed.request, dressed.result))


class LearningView(views.APIView):
    @extend_schema(parameters=_FILTERS, responses=GraphSerializer)
    def get(self, request: Request) -> Response:
        """The lessons, what each one builds on, and the rules that it explains."""
        return _answer(request, build_learning_graph())


def _answer(request: Request, graph: Graph) -> Response:
    return Response(write_graph(read_filters(request.query_params, graph=graph).apply(graph)))
