"""Requests and results as JSON, and the validator."""

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY
from styling.engine import suggest
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import amend_request, read_request
from styling.engine.edge.results import write_result
from styling.engine.edge.validation import validate_result
from styling.engine.request import Modesty
from tests.styling.engine.wardrobes import BASICS, ask, prefer

SHIRT = {"id": "top", "name": "White shirt", "type": "top", "brand": "Acme"}
WARDROBE = [
    SHIRT,
    {"id": "legs", "name": "Stitch Fix chinos", "type": "bottom"},
    {"id": "feet", "name": "Loafers", "type": "shoes"},
]


def answer(**body):
    document = read_request({"wardrobe": WARDROBE} | body, vocabulary=VOCABULARY, today=MONDAY)
    return write_result(suggest(document.request), write_item=document.write_item)


def list_failed_checks(result):
    return [
        each["name"]
        for each in validate_result(result, vocabulary=VOCABULARY)["checks"]
        if not each["passed"]
    ]


def test_a_result_hands_back_whole_items_and_seven_steps():
    result = answer(calendar_event={"title": "Standup", "date": "2026-07-04", "time": "9:30 AM"})
    assert result["recommendation"][0].items() >= SHIRT.items()
    assert result["event"] == {
        "title": "Standup",
        "date": "2026-07-04",
        "time": "09:30",
        "type": "work",
        "formality": "smart_casual",
        "situation": "work",
        "setting": "indoors",
    }
    assert [step["step"] for step in result["steps"]] == [1, 2, 3, 4, 5, 6, 7]
    assert result["weather"]["source"] == "seasonal"


def test_the_prototypes_wardrobe_is_read():
    result = answer(
        wardrobe={
            "owner": {
                "name": "Ana",
                "skin_tone": "warm olive",
                "style_preferences": ["Classic"],
                "height": 170,
            },
            "clothing": [
                SHIRT | {"availability": "in laundry"},
                {"id": "C002", "name": "Wrap", "type": "dress", "color": "gold/white"},
            ],
            "shoes": [{"id": "S001", "name": "Ankle boots", "tags": ["Work"]}],
        },
        weather={"temp_f": 85},
    )
    assert [item["id"] for item in result["recommendation"]] == ["C002", "S001"]
    assert result["recommendation"][1]["season"] == ["all"]
    assert result["color_score"]["score"] == 68


def test_customs_traits_and_wishes_go_in_and_what_is_missing_comes_out():
    result = answer(
        user={"customs": [{"name": "Shiva", "like": "funeral", "wishes": "no leather"}]},
        wardrobe=[SHIRT | {"traits": ["sparkly"]}, *WARDROBE[1:]],
        everyday_request="shiva, no loafers",
    )
    assert (result["event"]["situation"], result["event"]["type"]) == ("Shiva", "formal")
    assert result["wishes"] == [{"text": "no loafers", "understood": True}]
    assert [item["id"] for item in result["recommendation"]] == ["legs"]
    assert "something dark" in result["missing"]


def test_celsius_in_gives_celsius_in_the_trail_and_can_be_sent_back():
    result = answer(weather={"temp_c": 0, "wind_kmh": 40})
    assert "0°C" in " ".join(result["reasoning"])
    assert amend_request(ask(), {"weather": result["weather"]}).weather.temp_f == 32


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"wether": {}}, "wether"),
        ({"weather": {"wind_mph": 3}}, "weather.temp_f"),
        ({"weather": {"temp_f": float("nan")}}, "weather.temp_f"),
        ({"weather": {"temp_f": True}}, "weather.temp_f"),
        ({"weather": []}, "weather"),
        ({"date": "01/02/2026"}, "date"),
        ({"calendar_event": {"titel": "x"}}, "calendar_event.titel"),
        ({"fit_profile": {"modesty_preference": "very"}}, "fit_profile.modesty_preference"),
        ({"rejection_reasons": [{"reason": "x"}]}, "rejection_reasons[0].item_id"),
        ({"wear_history": {"top": {"worn_count": -1}}}, "wear_history.top.worn_count"),
        ({"wardrobe": [SHIRT, SHIRT]}, "wardrobe[1].id"),
        ({"wardrobe": [SHIRT | {"colour": "red"}]}, "wardrobe[0].colour"),
        ({"wardrobe": [SHIRT | {"type": "hat"}]}, "wardrobe[0].type"),
        ({"wardrobe": None}, "wardrobe"),
    ],
)
def test_bad_input_is_refused_by_the_name_of_its_field(body, field):
    with pytest.raises(InvalidRequestError) as refusal:
        answer(**body)
    assert refusal.value.field == field


def test_an_amendment_changes_only_the_fields_that_it_gives():
    request = ask(*BASICS, profile=prefer(modesty_preference=Modesty.HIGH))
    fit = amend_request(
        request, {"fit_profile": {"comfort_needs": ["soft or stretchy fabrics"]}}
    ).profile.fit
    assert (fit.modesty_preference, fit.comfort_needs) == ("high", ("soft_fabrics",))


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"everyday_request": "make me look slimmer"},
        {"everyday_request": "fix the thing"},
        {"rejected_ids": ["legs"]},
    ],
)
def test_the_engines_own_results_validate_whatever_the_person_wrote(body):
    assert list_failed_checks(answer(**body)) == []


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"event": {"type": "picnic"}}, "occasion"),
        ({"event": {"type": "gym"}}, "occasion"),
        ({"recommendation": WARDROBE[:2]}, "required_pieces"),
        ({"recommendation": [*WARDROBE, SHIRT]}, "required_pieces"),
        ({"color_score": {"score": 101}}, "color_score"),
        ({"reasoning": ["Because."]}, "citations"),
        ({"reasoning": ["Because. [weather-rules#R99]"]}, "citations"),
        ({"shopping_suggestions": ["A top to fix your look"]}, "language"),
    ],
)
def test_a_tampered_result_fails_the_matching_check(change, check):
    assert list_failed_checks(answer() | change) == [check]
