"""Holds Ask to the figures that its evaluation measures."""

from collections import Counter

import pytest

from lab.evaluation.questions import Mark, list_faults, mark_all
from styling.engine.wording import find_forbidden_words


def list_questions(rows, mark):
    return [answer.question for answer, given in rows if given == mark]


def test_of_forty_questions_none_is_answered_wrongly_and_34_rightly(closet, ids):
    marked = mark_all("questions.toml", closet=closet, ids=ids)
    marks = Counter(mark for _answer, mark in marked["question"])
    assert marks.total() == 40
    assert marks[Mark.RIGHT] >= 34
    assert list_questions([*marked["question"], *marked["unanswerable"]], Mark.WRONG) == []


@pytest.mark.slow
def test_no_chatty_question_is_answered_wrongly(closet, ids):
    marked = mark_all("questions_later.toml", closet=closet, ids=ids)
    assert list_questions(marked["question"], Mark.WRONG) == []


@pytest.mark.slow
def test_the_questions_written_without_sight_of_the_code_keep_their_marks(closet, ids):
    marked = mark_all("questions_unseen.toml", closet=closet, ids=ids)
    assert len(list_questions(marked["question"], Mark.RIGHT)) >= 36
    wrong = list_questions([*marked["question"], *marked["unanswerable"]], Mark.WRONG)
    # Its label expects a coat on a day for which the closet has no weather.
    assert wrong == ["what should I wear to dinner tomorrow"]


@pytest.mark.slow
def test_every_tuning_question_gets_its_answer_in_kind_words(closet, ids):
    marked = mark_all("questions_tuning.toml", closet=closet, ids=ids)
    assert list_questions(marked["unanswerable"], Mark.WRONG) == []
    for answer, mark in marked["question"]:
        assert mark == Mark.RIGHT, answer.question
        said = (*answer.points, *(each.note for each in answer.items if each.note))
        assert find_forbidden_words(" ".join((answer.text, *(each.text for each in said)))) == []


def test_each_expectation_can_be_missed(ask, ids):
    wrong = dict.fromkeys(("items", "has", "only", "any"), ("Navy blazer",))
    wrong |= {"lacks": ["Grey hoodie"], "first": "Navy blazer", "outcome": "declined"}
    wrong |= {"says": ["blazer"], "opens": "Yes", "cites": ["weather-rules#R2"]}
    assert set(list_faults(ask("What is in the laundry?"), right=wrong)) == set(wrong)
