"""The one way to ask a question, for the page, the API and the language model."""

from collections.abc import Sequence
from dataclasses import replace

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.ask.answer import Answer, DetourError, Outcome
from styling.ask.answers.rules import is_about_the_rules, look_up_rule
from styling.ask.grounding import ground
from styling.ask.intents import choose_answerer
from styling.ask.knowledge import Knowledge
from styling.ask.reading.garments import point_at
from styling.ask.reading.lexicon import Lexicon
from styling.ask.reading.periods import Calendar
from styling.ask.reading.question import Question, find_declined, read_question
from styling.engine.language import join_words

MAX_QUESTION_LENGTH = 300
_MOST_WORDS_QUOTED = 3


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
    return ground(replace(answer, question=question), knowledge)


def _answer(text: str, knowledge: Knowledge) -> Answer:
    request = knowledge.request
    names = [piece.name for piece in request.closet]
    if refusal := find_declined(text, names=names):
        return Answer(outcome=Outcome.DECLINED, text=refusal.message, rules=(refusal.rule,))
    question = read_question(
        text,
        lexicon=Lexicon(request.vocabulary, names=names),
        calendar=Calendar(today=request.date, is_southern=(request.profile.latitude or 0) < 0),
        units=request.profile.units,
    )
    question = _add_subject(question, knowledge)
    answerer = choose_answerer(question, knowledge)
    may_be_a_rule = answerer is None or is_about_the_rules(question)
    if may_be_a_rule and (answer := look_up_rule(question, knowledge)):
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
        text += " " + _("It could not place %s.") % _quote(question.unknown)
    elif "pointer" in question.cues and not question.garments:
        text += " " + _("Name the piece that you mean.")
    return Answer(outcome=Outcome.NOT_UNDERSTOOD, text=text)


def _quote(words: Sequence[str]) -> str:
    return join_words([f"“{word}”" for word in words[:_MOST_WORDS_QUOTED]], last=_("or"))
