import pytest

from styling.explain.queries.ask import MAX_QUESTION_LENGTH
from tests.clothes import add
from tests.people import connect

ASK = "/api/v1/ask/"


def test_the_api_answers_a_read_only_token_with_items_and_citations(closet):
    shirt = add(closet, "Blue shirt", availability="in_laundry")
    body = (
        connect(closet, read_only=True).get(ASK, {"q": "Where is it?", "item_id": shirt.uid}).json()
    )
    assert (body["outcome"], body["text"]) == ("answered", "Blue shirt is in the laundry.")
    assert body["items"] == [{"item_id": str(shirt.uid), "name": "Blue shirt", "note": None}]
    assert [rule["id"] for rule in body["rules"]] == ["wardrobe-filtering-rules#R3"]
    assert {"subject": "Blue shirt", "relation": "HAS_TYPE", "object": "Top"} in body["facts"]


def test_a_note_that_rests_on_no_rule_cites_null(closet, api):
    add(closet, "Blue shirt")
    (item,) = api.get(ASK, {"q": "what have I never worn"}).json()["items"]
    assert item["note"] == {"text": "Not worn yet.", "rule": None}


@pytest.mark.parametrize(
    ("question", "outcome"), [("blorp?", "not_understood"), ("do I look fat?", "declined")]
)
def test_no_answer_is_no_error(api, question, outcome):
    answer = api.get(ASK, {"q": question})
    assert (answer.status_code, answer.json()["outcome"]) == (200, outcome)


def test_bad_input_is_named(api, stranger):
    theirs = add(stranger, "Red shirt").uid
    for query, field in (
        ({}, "q"),
        ({"q": "a" * (MAX_QUESTION_LENGTH + 1)}, "q"),
        ({"q": "a\0"}, "q"),
        ({"q": "where is it", "item_id": "7"}, "item_id"),
        ({"q": "where is it", "item_id": theirs}, "item_id"),
    ):
        answer = api.get(ASK, query)
        assert (answer.status_code, list(answer.json())) == (400, [field])


def test_the_page_shows_items_and_links_its_citations(closet, pages):
    shirt = add(closet, "<b>Blue</b> shirt")
    page = pages.get("/ask/", {"q": "where is my shirt"}).text
    assert f'data-item-id="{shirt.uid}"' in page
    assert "/rules/wardrobe-filtering-rules/#R3" in page
    assert "<b>Blue" not in page


def test_the_page_lets_one_of_several_be_picked(closet, pages):
    shirt, _other = add(closet, "Blue shirt"), add(closet, "Red shirt")
    assert (
        f"shirt&amp;item={shirt.uid}" in pages.get("/ask/", {"q": "what goes with my shirt"}).text
    )


def test_the_page_keeps_a_question_that_is_too_long(pages):
    question = "a" * (MAX_QUESTION_LENGTH + 1)
    page = pages.get("/ask/", {"q": question}).text
    assert "Keep a question to 300 characters." in page
    assert question in page


def test_an_item_leads_to_the_page_and_every_example_there_is_answered(pages, ids, ask):
    item = ids["Navy blazer"]
    assert f"/ask/?item={item}" in pages.get(f"/closet/{item}/").text
    for item_id in ("", item):
        for example in pages.get("/ask/", {"item": item_id}).context["examples"]:
            assert ask(example, item_id).outcome == "answered", example
