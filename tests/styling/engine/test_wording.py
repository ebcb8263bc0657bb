"""Message ids, and the sentences that are made of them."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import styling.engine
from lab.evaluation.closets import VOCABULARY
from styling.engine.day import Band
from styling.engine.edge.results import write_result
from styling.engine.past import RejectionReason
from styling.engine.request import Chooser, ComfortNeed, Modesty
from styling.engine.result import ColorBand
from styling.engine.verdict import Phrase
from styling.engine.wording import MESSAGES, find_forbidden_words, mention_name, render
from tests.styling.engine.wardrobes import BASICS, dress, say
from wardrobe.vocabulary.terms import Availability, Formality, Occasion, Season

GROUPS = {id.partition(".")[0] for id in MESSAGES}
# The ids that the engine puts together from a closed set.
BUILT = {
    *(f"band.{each}" for each in ColorBand),
    *(f"comfort.{each}" for each in ComfortNeed),
    *(f"feel.{each.name.lower()}" for each in Band),
    *(f"advice.{each.name.lower()}" for each in Band if each <= Band.MILD),
    *(f"formality.{each}" for each in Formality if each != Formality.VERSATILE),
    *(f"occasion.{each}" for each in Occasion),
    *(f"out.{each}" for each in Availability if each != Availability.AVAILABLE),
    *(f"profile.{each}" for each in Modesty),
    *(f"rejection.{each}" for each in RejectionReason),
    *(f"season.{each}" for each in Season if each != Season.ALL),
    *(f"need.{each}" for each in ("wish", "cover", "situation")),
    *(f"{each}.{part}" for each in Chooser for part in ("outfit", "piece", "summary")),
}


@cache
def read_source():
    """The engine's strings, and a pattern for each f-string that starts a message id."""
    texts, patterns = set(), set()
    for path in Path(styling.engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.add(node.value)
            elif isinstance(node, ast.JoinedStr):
                parts = [
                    each.value if isinstance(each, ast.Constant) else "*" for each in node.values
                ]
                template = re.sub(r"\*+", "*", "".join(parts))
                if re.fullmatch(r"\w+\.[\w*]+", template) and template.split(".")[0] in GROUPS:
                    patterns.add(template.replace(".", r"\.").replace("*", r"(\w+)"))
    return texts, patterns


def test_every_message_id_in_the_engine_exists():
    texts, patterns = read_source()
    named = {e for e in texts if re.fullmatch(r"\w+\.\w*[a-z]", e) and e.split(".")[0] in GROUPS}
    assert len(named) > 100
    assert (named | BUILT) - MESSAGES.keys() == set()
    assert [e for e in patterns if not any(re.fullmatch(e, id) for id in MESSAGES)] == []


def test_every_message_is_used():
    """An id counts if it is written whole, or if an f-string makes it from the engine's words."""
    texts, patterns = read_source()
    words = {re.sub(r"[ -]", "_", each.lower()) for each in texts}
    words |= {f"smarter_{each}" for each in words}
    made = {
        id
        for id in MESSAGES
        for pattern in patterns
        if (found := re.fullmatch(pattern, id)) and words.issuperset(found.groups())
    }
    assert MESSAGES.keys() - texts - made - BUILT == set()


def test_every_message_keeps_the_language_contract():
    assert [id for id, text in MESSAGES.items() if find_forbidden_words(str(text))] == []


def test_a_results_ids_and_parameters_are_enough_to_word_its_trail():
    def read(value):
        if isinstance(value, dict):
            params = {name: read(each) for name, each in value["params"].items()}
            return Phrase(value["message"], params)
        return [read(each) for each in value] if isinstance(value, list) else value

    result = say("funeral, no heels", *BASICS, "Red scarf", temp_f=35)
    lines = write_result(result)["trail"]
    assert len(lines) > 10
    for line in lines:
        assert render(read(line)).lower() in line["text"].lower()


@pytest.mark.parametrize(
    ("name", "mentioned"),
    [
        ("Navy wool coat", "navy wool coat"),
        ("White T-shirt", "white T-shirt"),
        ("Barbour jacket", "Barbour jacket"),
        ("Blue Hawaiian shirt", "blue Hawaiian shirt"),
        ("My black boots", "black boots"),
    ],
)
def test_a_name_loses_its_capital_in_mid_sentence_unless_it_is_proper(name, mentioned):
    assert mention_name(name, VOCABULARY) == mentioned


def test_pieces_are_called_by_their_own_names():
    result = dress(
        "Grey jumper", "Blue jeans", "Brown boots", "Green anorak", occasion="casual", temp_f=40
    )
    said = " ".join((result.summary, *(line.text for line in result.trail)))
    assert "your green anorak" in result.summary
    assert "grey jumper" in result.summary
    assert [each.piece.kind.name for each in result.outfit if each.piece.kind.name in said] == [
        "jeans",
        "boots",
    ]


def test_a_piece_that_stands_in_is_not_praised():
    result = say("job interview", "White shirt", "Navy trousers", "Brown hiking boots")
    assert "shoes" in result.gaps
    reasons = [each.reason for each in result.outfit if each.slot == "shoes"]
    assert all(reason.verdict.message == "choice.nearest" for reason in reasons)
