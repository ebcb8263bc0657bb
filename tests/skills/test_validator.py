"""The skill's stand-alone validator, held against the engine's own."""

import copy
import json
import runpy
from functools import partial
from itertools import islice
from random import Random

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY
from lab.evaluation.scenarios import list_scenarios
from skills.write_references import SKILL
from styling import engine
from styling.engine.edge.requests import read_request
from styling.engine.edge.results import write_result
from styling.engine.edge.validation import PLAIN_REFUSAL, validate_result
from styling.engine.wording import FORBIDDEN
from wardrobe.services.starters import load_demo
from wardrobe.vocabulary.lookup import REMARK
from wardrobe.vocabulary.terms import ItemType
from wardrobe.vocabulary.traits import list_clues

SCRIPT = runpy.run_path(str(SKILL / "scripts/validate_outfit.py"))
validate = SCRIPT["validate"]

DAMAGES = [
    lambda result: result["recommendation"].pop(0),
    lambda result: result["recommendation"].append(result["recommendation"][0]),
    lambda result: result["recommendation"][0].update(tags=["pyjama party"]),
    lambda result: result["recommendation"][0].update(type="cape"),
    lambda result: result["event"].update(type="formal"),
    lambda result: result["event"].update(type="picnic"),
    lambda result: result["event"].update(situation="funeral"),
    lambda result: result["event"].update(situation=None, setting="home"),
    lambda result: result["recommendation"][0].update(traits="sparkly"),
    lambda result: result.update(wishes=[{"text": "No jeans or leather"}, {"text": "no shirts"}]),
    lambda result: result["color_score"].update(score=101),
    lambda result: result["color_score"].update(score=True),
    lambda result: result["reasoning"].append("It looks nice."),
    lambda result: result["reasoning"].append("It is warm. [weather-rules#R99]"),
    lambda result: result["steps"][0].update(output="Hides a problem area."),
    lambda result: result.update(summary="Very slimming."),
    lambda result: result.update(reasoning=[]),
    lambda result: result.update(error="No."),
    lambda result: result.update(gaps=[]),
    lambda result: result.update(worn=[]),
    lambda result: [each.pop("kind", None) for each in result["recommendation"]],
]


@pytest.fixture(scope="module")
def results():
    requests = [each.request for each in islice(list_scenarios(), 0, None, 5)]
    return [json.loads(json.dumps(write_result(engine.suggest(each)))) for each in requests]


def list_failures(report):
    return [check["name"] for check in report["checks"] if not check["passed"]]


def ask_engine(**changes):
    request = json.loads((SKILL / "assets/example-request.json").read_bytes()) | changes
    document = read_request(request, vocabulary=VOCABULARY, today=MONDAY)
    result = write_result(engine.suggest(document.request), write_item=document.write_item)
    return result, request


def test_it_reports_on_real_results_exactly_as_the_engine_does(results):
    for result in results:
        assert validate(result) == validate_result(result, vocabulary=VOCABULARY)
        assert validate(result)["ok"]


def test_it_fails_the_same_checks_as_the_engine_on_damaged_results(results):
    chance, seen = Random(0), set()
    for result in results * 10:
        damaged = copy.deepcopy(result)
        for damage in chance.sample(DAMAGES, 2):
            if damaged["recommendation"]:
                damage(damaged)
        failures = list_failures(validate_result(damaged, vocabulary=VOCABULARY))
        assert list_failures(validate(damaged)) == failures, damaged
        seen.update(failures)
    assert len(seen) == 5


def assert_read_alike(**fields):
    piece = engine.build_piece(vocabulary=VOCABULARY, id="1", **fields)
    assert SCRIPT["read_piece"](fields) == (piece.kind.slot, piece.traits), fields


def test_it_reads_a_kind_from_a_name_as_the_engine_does():
    words = [word for kind in VOCABULARY.kinds for word in (kind.name, *kind.synonyms)]
    odd = ("Short sleeve thing", "Hiking leather boots", "Top, for jeans", "Coat w/ gilet")
    for name in (*(f"Blue {word}" for word in words), *odd):
        for type in ItemType:
            kind = SCRIPT["resolve_kind"](kind="", name=name, type=type.value)
            assert kind["name"] == VOCABULARY.infer_kind(name=name, type=type).name, (name, type)


def test_it_reads_traits_as_the_engine_does():
    chance, clues = Random(0), sorted(list_clues())
    colors = ["", "white/gold", "dusty old pink", *(each.name for each in VOCABULARY.colors)]
    for kind in VOCABULARY.kinds * 2:
        stated = {
            "color": chance.choice(colors),
            "fabric": chance.choice(clues),
            "pattern": chance.choice(["pinstripe", "floral", "solid"]),
            "formality": "business",
            "hem": "mini",
            "warmth": chance.randrange(6),
            "waterproof": chance.random() < 0.5,
            "traits": "Open toe, not delicate",
        }
        assert_read_alike(
            name=" ".join([chance.choice(colors), *chance.sample(clues, 2), kind.name]),
            type=chance.choice([kind.type.value, "outerwear"]),
            **dict(chance.sample(sorted(stated.items()), 2)),
        )


def test_its_own_copies_of_the_engines_constants_are_current():
    assert SCRIPT["FORBIDDEN"] == FORBIDDEN
    assert SCRIPT["PLAIN_REFUSAL"] == PLAIN_REFUSAL
    assert runpy.run_path(str(SKILL / "scripts/pieces.py"))["REMARK"] == REMARK


PARTY_CLOSET = [
    {"id": "dress", "name": "Black long-sleeve midi dress", "type": "dress"},
    {"id": "flats", "name": "Black leather flats", "type": "shoes"},
    {"id": "sequins", "name": "Black sequin dress", "type": "dress"},
    {"id": "heels", "name": "Black court shoes", "type": "shoes"},
    {"id": "clip-ins", "name": "Black cycling shoes", "type": "shoes"},
]


@pytest.mark.parametrize(
    ("sentence", "index", "fault"),
    [
        ("my grandfather's funeral", 2, "Black sequin dress is out of place for “funeral”."),
        ("a wedding, no heels", 3, "Black court shoes goes against “no heels”."),
        ("dinner", 4, "Black cycling shoes is out of place for “dinner”."),
    ],
)
def test_both_fail_what_the_situation_or_a_wish_rules_out_unless_it_is_pinned(
    sentence, index, fault
):
    wrong = PARTY_CLOSET[index]
    asked = {"wardrobe": PARTY_CLOSET, "everyday_request": sentence, "weather": {"temp_c": 19}}
    result, _request = ask_engine(**asked)
    assert validate(result)["ok"]
    result["recommendation"] = [
        wrong if each["type"] == wrong["type"] else each for each in result["recommendation"]
    ]
    pinned, _request = ask_engine(**asked, pinned_ids=[wrong["id"]])

    for check in (validate, partial(validate_result, vocabulary=VOCABULARY)):
        assert check(result)["checks"][0] == {"name": "occasion", "passed": False, "detail": fault}
        assert check(pinned)["ok"]


def test_it_passes_what_the_api_answers(closet, api):
    load_demo(closet=closet)
    answer = api.post("/api/v1/suggestions/", {"everyday_request": "gala"}, format="json").json()
    assert answer["recommendation"]
    assert validate(answer)["ok"]


@pytest.mark.parametrize(
    "changes",
    [
        {"everyday_request": "make me look slimmer"},
        {"everyday_request": "xyzzy"},
        {"everyday_request": "working from home"},
        {"everyday_request": "funeral, bright colours please"},
        {"everyday_request": "office, no trousers"},
        {"pinned_ids": ["3", "4"]},
        {"everyday_request": "gym", "pinned_ids": ["2"]},
        {"rejection_reasons": [{"item_id": "5", "reason": "they hide my socks"}]},
        {"wardrobe": [{"name": "Flawless hide jacket", "type": "outerwear"}]},
        {
            "wardrobe": {
                "clothing": [{"name": "Dress", "type": "dress"}],
                "shoes": [{"name": "Heels"}],
            }
        },
    ],
)
def test_refusals_pins_gaps_and_a_persons_own_words_pass(changes):
    assert list_failures(validate(*ask_engine(**changes))) == []


@pytest.mark.parametrize(
    ("worn", "changes", "fault"),
    [
        ({"id": "9", "name": "Silk shirt"}, {}, "Silk shirt is not in the wardrobe."),
        ({"name": "Silk shirt"}, {}, "Silk shirt is not in the wardrobe."),
        ({"id": "2", "name": "Ivory blouse"}, {}, "Ivory blouse is not available."),
        ({}, {"rejected_ids": [1]}, "White dress shirt was turned down."),
    ],
)
def test_with_the_request_it_catches_what_cannot_be_worn(worn, changes, fault):
    result, request = ask_engine()
    result["recommendation"][0].update(worn)
    report = validate(result, request | changes)
    assert report["checks"][-1] == {"name": "owned", "passed": False, "detail": fault}


@pytest.mark.parametrize("junk", [None, 3, 1.5, "text", [None], [[{}]], {"a": 1}, [{"id": {}}]])
def test_a_field_of_any_shape_gives_a_report(junk):
    result, request = ask_engine()
    for name in result:
        assert len(validate(result | {name: junk}, request | {"wardrobe": junk})["checks"]) == 6
