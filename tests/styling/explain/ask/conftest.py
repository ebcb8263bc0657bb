import pytest

from lab.evaluation.questions import live_in
from styling.explain.queries.ask import answer_question


@pytest.fixture
def ids(closet):
    """The evaluation's closet on its day, as item ids by name."""
    with live_in(closet) as ids:
        yield ids


@pytest.fixture
def ask(closet):
    return lambda question, item_id="": answer_question(closet, question=question, item_id=item_id)
