"""What an answer is."""

from dataclasses import dataclass

from styling.engine import Piece
from styling.engine.verdict import Rule
from wardrobe.vocabulary.terms import Term

MOST_ITEMS = 60


class Outcome(Term):
    """With `WHICH_ONE`, the answer's items are those that the question could mean."""

    ANSWERED = "answered"
    WHICH_ONE = "which_one"
    NOT_UNDERSTOOD = "not_understood"
    DECLINED = "declined"


@dataclass(frozen=True, kw_only=True)
class Point:
    """One sentence in support of an answer, with the rule that it rests on, if any."""

    text: str
    rule: Rule | None = None


@dataclass(frozen=True, kw_only=True)
class Shown:
    """An item that answers the question. `note` reads beside it, so it leaves the name out."""

    piece: Piece
    note: Point | None = None


@dataclass(frozen=True, kw_only=True)
class Fact:
    """An edge of the knowledge graph, by the labels of its ends."""

    subject: str
    relation: str
    object: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    """`text` is the answer in a sentence or two, and `points` are the reasons for it.

    `facts` is the retrieved subgraph. `rules` are the citations, and each one's `explanation` is
    its passage. Item names in any of these are the person's own text.
    """

    text: str
    question: str = ""
    outcome: Outcome = Outcome.ANSWERED
    points: tuple[Point, ...] = ()
    items: tuple[Shown, ...] = ()
    facts: tuple[Fact, ...] = ()
    rules: tuple[Rule, ...] = ()


class DetourError(Exception):
    """The question cannot be answered as it was put, and gets this answer instead."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.text)
        self.answer = answer
