"""The two smaller graphs: the lessons, and one suggestion's reasoning."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from styling import engine
from styling.engine.edge.results import write_result
from styling.engine.packs import find_rule
from styling.engine.result import Line, Step
from styling.explain.graph import knowledge, schema
from styling.explain.graph.schema import Edge, EdgeType, Graph, Node, NodeType, Outcome, Part
from styling.explain.queries.lessons import load_lessons


def build_learning_graph() -> Graph:
    return schema.assemble_graph(_draw_lessons(), schema=schema.LEARNING)


def _draw_lessons() -> Iterator[Part]:
    for lesson in load_lessons().values():
        metrics: dict[str, schema.Metric] = {"text": lesson.summary, "depth": lesson.depth}
        node = Node(type=NodeType.CONCEPT, key=lesson.id, label=lesson.title, metrics=metrics)
        yield node
        for earlier in lesson.needs:
            yield Edge(NodeType.CONCEPT.identify(earlier.id), EdgeType.PREPARES_FOR, node.id)
        for rule in map(knowledge.draw_rule, lesson.rules):
            yield from (rule, Edge(node.id, EdgeType.EXPLAINS, rule.id))


_MOST_RUNNERS_UP = 3


def build_reasoning_graph(request: engine.Request, result: engine.Result) -> Graph:
    return schema.assemble_graph(_draw_reasoning(request, result), schema=schema.REASONING)


def _draw_reasoning(request: engine.Request, result: engine.Result) -> Iterator[Part]:
    outcomes = _sort_pieces(result)
    absences = [
        engine.explain_absence(request, result.item_ids, id)
        for id, outcome in outcomes.items()
        if outcome == Outcome.RUNNER_UP
    ]
    said = (*result.trail, *(w.reason for w in result.outfit), *(each.line for each in absences))
    lines = sorted(dict.fromkeys(said), key=lambda line: line.step)
    losses = {each.line for each in absences if each.lost_by}

    for step in result.steps:
        yield knowledge.draw_step(step.step, status=step.status.value, text=step.output)
    for earlier, later in pairwise(NodeType.STEP.identify(step.value) for step in Step):
        yield Edge(earlier, EdgeType.PRECEDES, later)
    for rule in filter(None, (find_rule(line.rule_id) for line in lines)):
        yield _annotate(
            knowledge.draw_rule(rule), [line for line in lines if line.rule_id == rule.id]
        )
    pieces = {piece.id: piece for piece in request.closet}
    for id, outcome in outcomes.items():
        node = knowledge.draw_item(pieces[id], history=request.history)
        yield _annotate(node, [line for line in lines if id in line.item_ids], outcome=outcome)
    yield from (edge for line in lines for edge in _join(line, outcomes, is_loss=line in losses))
    if not result.error:
        yield from knowledge.draw_result("suggested", write_result(result), request=request)


def _sort_pieces(result: engine.Result) -> dict[str, Outcome]:
    others = (worn.piece.id for outfit in result.alternatives for worn in outfit)
    runners_up = [id for id in dict.fromkeys(others) if id not in result.item_ids]
    outcomes: dict[str, Outcome] = {}
    for outcome, ids in {
        Outcome.CHOSEN: result.item_ids,
        Outcome.REJECTED: [each.piece.id for each in result.rejected],
        Outcome.RUNNER_UP: runners_up[:_MOST_RUNNERS_UP],
        Outcome.MENTIONED: [id for line in result.trail for id in line.item_ids],
    }.items():
        outcomes |= {id: outcome for id in ids if id not in outcomes}
    return outcomes


def _join(line: Line, outcomes: Mapping[str, Outcome], *, is_loss: bool) -> Iterator[Edge]:
    rule = NodeType.RULE.identify(line.rule_id)
    yield Edge(NodeType.STEP.identify(line.step.value), EdgeType.FIRES, rule)
    for id in line.item_ids:
        is_barred = line.step == Step.FILTER and outcomes[id] != Outcome.CHOSEN
        by = EdgeType.LEAVES_OUT if is_loss or is_barred else EdgeType.JUDGES
        yield Edge(rule, by, NodeType.ITEM.identify(id))


def _annotate(node: Node, lines: Iterable[Line], **more: schema.Metric) -> Node:
    said = tuple(dict.fromkeys(line.text for line in lines))
    return replace(node, metrics={**node.metrics, "lines": said, **more})
