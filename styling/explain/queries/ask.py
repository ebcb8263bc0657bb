"""The one way to ask a question: reads it, chooses how to answer, and cites."""

from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.wording import join_words, render
from styling.explain.ask.answer import MOST_ITEMS, Answer, DetourError, Fact, Outcome, Point
from styling.explain.ask.answers.rules import is_about_the_rules, look_up_rule
from styling.explain.ask.intents import choose_answerer
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.garments import point_at
from styling.explain.ask.reading.lexicon import Lexicon
from styling.explain.ask.reading.periods import Calendar
from styling.explain.ask.reading.question import Question, find_declined, read_question
from styling.explain.graph.knowledge import build_graph
from styling.explain.graph.schema import EdgeType, Graph, NodeType

MAX_QUESTION_LENGTH = 300
_MOST_WORDS_QUOTED = 3
_MOST_ITEMS_WALKED = 6
_FROM_AN_ITEM = (EdgeType.HAS_TYPE, EdgeType.HAS_COLOR, EdgeType.SUITABLE_FOR)


def answer_question(closet: Closet, *, question: str, item_id: str = "") -> Answer:
    """Changes nothing. `item_id` is the item that "this" and "it" stand for."""
    if len(question) > MAX_QUESTION_LENGTH:
        problem = _("Keep a question to %d characters.") % MAX_QUESTION_LENGTH
        raise ValidationError({"question": problem})
    knowledge = Knowledge(closet, item_id=item_id.lower())
    try:
        answer = _answer(question, knowledge)
    except DetourError as detour:
        answer = detour.answer
    return _ground(replace(answer, question=question), knowledge)


def _answer(text: str, knowledge: Knowledge) -> Answer:
    request = knowledge.request
    names = [piece.name for piece in request.closet]
    if refusal := find_declined(text, names=names):
        return Answer(outcome=Outcome.DECLINED, text=render(refusal), rules=(refusal.rule,))
    question = read_question(
        text,
        lexicon=Lexicon(request.vocabulary, names=names),
        calendar=Calendar(today=request.date, is_southern=(request.profile.latitude or 0) < 0),
        units=request.profile.units,
    )
    question = _add_subject(question, knowledge)
    answerer = choose_answerer(question, knowledge)
    may_be_a_rule = answerer is None or is_about_the_rules(question)
    if may_be_a_rule and (answer := look_up_rule(question)):
        return answer
    if answerer is None:
        return _admit(question)
    return answerer(question, knowledge)


def _add_subject(question: Question, knowledge: Knowledge) -> Question:
    """ "What goes with it?" names the item that was asked from, and "this blazer" already does."""
    if not (knowledge.subject and "pointer" in question.cues):
        return question
    if any(knowledge.find_all([each]) == [knowledge.subject] for each in question.garments):
        return question
    is_joined = "with" in question.cues
    subject = point_at(knowledge.subject, is_joined=is_joined)
    return replace(question, garments=(*question.garments, subject))


def _admit(question: Question) -> Answer:
    text = _("Wearly did not understand that question.")
    if question.unknown:
        words = [f"“{word}”" for word in question.unknown[:_MOST_WORDS_QUOTED]]
        text += " " + _("It could not place %s.") % join_words(words, last=_("or"))
    elif "pointer" in question.cues and not question.garments:
        text += " " + _("Name the piece that you mean.")
    return Answer(outcome=Outcome.NOT_UNDERSTOOD, text=text)


def _ground(answer: Answer, knowledge: Knowledge) -> Answer:
    if len(answer.items) > MOST_ITEMS:
        cut = Point(text=_("The first %d are shown.") % MOST_ITEMS)
        answer = replace(answer, items=answer.items[:MOST_ITEMS], points=(*answer.points, cut))
    said = (*answer.points, *(each.note for each in answer.items if each.note))
    rules = dict.fromkeys((*answer.rules, *(point.rule for point in said if point.rule)))
    answer = replace(answer, rules=tuple(rules))
    return replace(answer, facts=_walk(answer, build_graph(knowledge.facts)))


def _walk(answer: Answer, graph: Graph) -> tuple[Fact, ...]:
    """From the items to their types, colours and occasions, and from the rules to their packs.

    The edges between those two sides come along. The person's own node never does.
    """
    items = [NodeType.ITEM.identify(each.piece.id) for each in answer.items[:_MOST_ITEMS_WALKED]]
    rules = [NodeType.RULE.identify(rule.id) for rule in answer.rules]
    steps = [(id, by) for id in items for by in _FROM_AN_ITEM]
    steps += [(id, EdgeType.CONTAINS_RULE) for id in rules]
    reached = {node.id for id, by in steps for node in graph.list_neighbors(id, by)}
    part = graph.keep({*items, *rules, *reached})
    return tuple(
        Fact(subject=part.nodes[source].label, relation=type.value, object=part.nodes[target].label)
        for source, type, target in part.edges
        if type != EdgeType.REQUIRES
    )
