"""The device and the server give the same answers."""

import json
from random import Random

import pytest

from lab.evaluation.closets import VOCABULARY
from offline.queries.tables import write_tables
from offline.tracing import write_plainly
from styling import engine
from styling.engine import rules, wording
from styling.engine.packs import color
from styling.engine.reading import list_likely, read_situation
from styling.engine.result import Problem
from styling.engine.verdict import Verdict
from styling.engine.wishes import read_wishes
from styling.today import flatlay
from tests.offline.dressing.cases import draw_case
from tests.offline.dressing.device import ask_device, write_result, write_swaps
from tests.offline.dressing.sentences import draw_sentence, list_phrases, mistype
from wardrobe.vocabulary.terms import BasicColor, Occasion, Slot, fold

pytestmark = pytest.mark.device

REQUESTS = 1000


def compare(cases):
    """The server's results, once the device has been seen to give each of them."""
    answers = ask_device(write_tables(VOCABULARY), "dress", [case.for_device for case in cases])
    results = []
    for number, (case, answer) in enumerate(zip(cases, answers, strict=True)):
        results.append(result := engine.suggest(case.request))
        exact = engine.explain_outfit(case.request, case.exactly)
        swaps = engine.rank_swaps(case.request, result.item_ids, next(iter(result.item_ids), ""))
        assert answer["result"] == write_result(result), f"Request {number}"
        assert answer["exact"] == write_result(exact), f"Request {number}"
        assert answer["swaps"] == write_swaps(swaps), f"Request {number}"
    return results


def test_a_thousand_random_requests_get_the_same_outfit_and_trail():
    cases = [draw_case(Random(seed)) for seed in range(REQUESTS)]
    results = compare(cases)

    # Agreeing on errors and empty closets would prove little.
    assert sum(len(result.outfit) >= 3 for result in results) > REQUESTS / 2
    assert len({result.situation.name for result in results if result.situation}) > 80
    assert {wish.is_understood for result in results for wish in result.wishes} == {True, False}
    for field in ("likely", "wishes", "missing"):
        assert sum(bool(getattr(result, field)) for result in results) > REQUESTS / 50
    assert {result.problem for result in results} == {None, *Problem}
    cited = {line.rule_id for result in results for line in result.trail}
    citable = {
        node[1]["rule"]
        for node in json.loads(write_tables(VOCABULARY))["nodes"]
        if node[0] == "value" and isinstance(node[1], dict)
        if node[1].get("rule") and node[1]["message"]
    }
    assert len(citable) > 20
    assert citable - cited == set()


def test_a_new_rule_reaches_the_device_with_no_change_to_its_code(monkeypatch):
    lucky = color.PACK.define(99, "Lucky blue", "Blue is lucky at work.")

    def score_luck(piece, slot, day):
        is_blue = piece.color and piece.color.basic == BasicColor.BLUE
        if is_blue and day.occasion == Occasion.WORK and day.count_days_unworn(piece) > 2:
            return Verdict(lucky, 30 + piece.warmth, "color.lucky", {"color": piece.color.name})
        return None

    cases = [draw_case(Random(seed)) for seed in range(40)]
    before = compare(cases)
    monkeypatch.setitem(wording.MESSAGES, "color.lucky", "{color} is lucky")
    monkeypatch.setattr(rules, "DAY_RULES", (*rules.DAY_RULES, score_luck))
    after = compare(cases)

    assert any(
        line.rule_id == lucky.id and "is lucky" in line.text for r in after for line in r.trail
    )
    assert [result.item_ids for result in after] != [result.item_ids for result in before]
    assert json.loads(write_tables(VOCABULARY))["rules"][lucky.id] == "Lucky blue"


def test_every_phrase_is_read_alike_and_so_are_its_typos():
    chance, texts = Random(0), list_phrases()
    texts = [
        *texts,
        *(mistype(chance, text) for text in texts),
        *(keyword.phrase for keyword in VOCABULARY.keywords),
        *(draw_sentence(chance) for _ in range(2000)),
        *(f"{chance.choice(texts)} then {chance.choice(texts)}" for _ in range(300)),
        *(
            "Dîner au CAFÉ",
            "STRAẞE gym",
            "ΟΔΟΣ cancelled",
            "ｇｙｍ",
            "शादी wedding",
            "gymé",
            "a_gym",
            "٣ ½",
        ),
    ]
    readings = [read_situation(text, VOCABULARY) for text in texts]

    assert ask_device(write_tables(VOCABULARY), "read", texts) == [
        {"folded": fold(text), "reading": write_plainly(reading)}
        for text, reading in zip(texts, readings, strict=True)
    ]


def test_the_same_situations_are_offered_for_words_that_are_not_understood():
    chance = Random(0)
    texts = ["", "xyzzy", *(mistype(chance, draw_sentence(chance)) for _ in range(100))]

    assert ask_device(write_tables(VOCABULARY), "guess", texts) == [
        [each.name for each in list_likely(text, VOCABULARY)] for text in texts
    ]


def test_pieces_have_the_same_traits_and_wishes_find_the_same_pieces():
    chance, tables = Random(0), write_tables(VOCABULARY)
    cases = [draw_case(chance) for _ in range(30)]
    asked = [
        {
            "stated": case.for_device["stated"],
            "texts": [
                draw_sentence(chance, [piece.name for piece in case.request.closet])
                for _ in range(100)
            ],
        }
        for case in cases
    ]

    assert ask_device(tables, "traits", [e for each in asked for e in each["stated"]]) == [
        sorted(piece.traits) for case in cases for piece in case.request.closet
    ]
    for case, each, answers in zip(cases, asked, ask_device(tables, "wish", asked), strict=True):
        for text, answer in zip(each["texts"], answers, strict=True):
            assert answer == write_plainly(read_wishes(text, case.request)), text


def test_outfits_are_laid_out_alike():
    chance = Random(0)
    outfits = [
        [
            {
                "slot": slot,
                "kind": chance.choice([k for k in VOCABULARY.kinds if k.slot == slot]).name,
            }
            for slot in chance.sample([*Slot, Slot.ACCESSORY], chance.randint(0, 9))
        ]
        for _ in range(500)
    ]

    for outfit, answer in zip(
        outfits, ask_device(write_tables(VOCABULARY), "arrange", outfits), strict=True
    ):
        laid = flatlay.build_flatlay([flatlay.Piece(**each) for each in outfit])
        placed = [{"place": each.place, "size": each.size} for each in laid.pieces]
        assert answer == {"layout": laid.layout, "placed": placed}
