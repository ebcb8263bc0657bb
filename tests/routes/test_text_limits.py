import json

import pytest

from styling.today.models import Suggestion
from tests.routes.inventing import list_body_shapes, load_schema

MEGABYTE = 1024 * 1024


def list_texts(shape, at):
    if name := shape.get("$ref", "").rpartition("/")[2]:
        shape, at = load_schema()["components"]["schemas"][name], name
    for each in (*shape.get("allOf", ()), *shape.get("oneOf", ())):
        yield from list_texts(each, at)
    for name, each in shape.get("properties", {}).items():
        yield from list_texts(each, f"{at}.{name}")
    if "items" in shape:
        yield from list_texts(shape["items"], at)
    if shape.get("type") == "string" and not {"enum", "pattern", "format"} & shape.keys():
        yield at, shape


def test_every_text_in_a_body_states_its_limit():
    texts = {
        at: text
        for path, operations in load_schema()["paths"].items()
        for operation in operations.values()
        for shape in list_body_shapes(operation).values()
        for at, text in list_texts(shape, path)
    }
    assert len(texts) > 100
    assert [at for at, shape in texts.items() if "maxLength" not in shape] == []


@pytest.mark.parametrize(
    ("body", "field", "limit"),
    [
        ({"everyday_request": "work " * 500_000}, "everyday_request", "2,000 characters"),
        ({"calendar_event": {"notes": "x" * 10_001}}, "calendar_event.notes", "10,000"),
        ({"weather": {"temp_c": 9, "condition": "x" * 2_001}}, "weather.condition", "2,000"),
        ({"fit_profile": {"style_goals": ["x" * 501]}}, "fit_profile.style_goals[0]", "500"),
        ({"favorite_stores": ["x"] * 501}, "favorite_stores", "500 entries"),
        ({"rejection_reasons": [{"reason": "x" * 501}]}, "rejection_reasons[0].reason", "500"),
    ],
)
def test_a_suggestion_refuses_text_beyond_its_limit_and_keeps_nothing(api, body, field, limit):
    answer = api.post("/api/v1/suggestions/", body)
    assert answer.status_code == 400
    assert limit in answer.json()[field][0]
    assert not Suggestion.objects.exists()


def test_text_with_no_limit_of_its_own_has_the_general_one(api):
    answer = api.post("/api/v1/product-previews/", {"url": "x" * 10_001})
    assert "10000 characters" in answer.json()["url"][0]


def test_a_json_body_can_be_8_mb_and_no_more(api):
    def post(size):
        body = json.dumps({"name": "Shirt", "type": "top"}).ljust(size)
        return api.post("/api/v1/items/", body, content_type="application/json")

    assert post(8 * MEGABYTE).status_code == 201
    assert "8 MB" in post(8 * MEGABYTE + 1).json()["detail"]
