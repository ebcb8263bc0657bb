from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from styling.engine.edge.validation import validate_result
from styling.today import tasks
from styling.today.models import Rejection, Suggestion
from tests.clothes import add
from tests.people import connect
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.starters import load_demo
from wardrobe.services.wears import record_wear

SUGGESTIONS = "/api/v1/suggestions/"
WORK = {"everyday_request": "a day at the office", "weather": {"temp_c": 20}}


@pytest.fixture
def demo(closet):
    load_demo(closet=closet)


def suggest(api, **body):
    response = api.post(SUGGESTIONS, WORK | body)
    assert response.status_code == 201, response.json()
    return response.json()


def list_ids(result):
    return [item["id"] for item in result["recommendation"]]


def test_a_suggestion_has_whole_items_and_passes_the_validator(api, demo):
    result = suggest(api)
    first = result["recommendation"][0]
    assert first == api.get(f"/api/v1/items/{first['id']}/").json()
    assert (result["event"]["type"], result["weather"]["source"]) == ("work", "given")
    assert len(result["alternatives"]) == 2
    assert validate_result(result, vocabulary=load_vocabulary())["ok"]


def test_a_suggestion_can_be_read_again_by_its_owner_until_it_is_old(api, demo, stranger):
    result = suggest(api)
    url = f"{SUGGESTIONS}{result['id']}/"
    tasks.forget_old()
    assert api.get(url).json() == result
    assert connect(stranger).get(url).status_code == 404

    Suggestion.objects.update(created_at=timezone.now() - timedelta(days=31))
    tasks.forget_old()
    assert api.get(url).status_code == 404


def test_a_rejection_binds_its_own_request_and_no_other(api, demo):
    before = list_ids(suggest(api))
    reasons = [{"item_id": before[0], "reason": "itchy"}]
    for _ in range(2):
        after = suggest(api, rejected_ids=[before[0]], rejection_reasons=reasons)
        assert before[0] not in list_ids(after)
        assert "itchy" in after["reasoning"][0]
    assert list_ids(suggest(api)) == before
    assert Rejection.objects.count() == 1


def test_from_the_next_day_a_rejection_informs_taste_until_it_is_reset(api, demo, closet):
    first = suggest(api)["recommendation"][0]
    suggest(api, rejected_ids=[first["id"]])
    Rejection.objects.update(date=closet.profile.today - timedelta(days=1))

    assert first["name"] in " ".join(api.get("/api/v1/taste/").json()["sentences"])
    assert first["id"] not in list_ids(suggest(api))

    assert api.delete("/api/v1/taste/").status_code == 204
    assert api.get("/api/v1/taste/").json() == {"sentences": []}
    assert first["id"] in list_ids(suggest(api))


def test_an_edit_a_deletion_and_a_wear_each_show_in_the_next_suggestion(api, demo):
    first = list_ids(suggest(api))[0]
    api.patch(f"/api/v1/items/{first}/", {"availability": "loaned_out"})
    second = list_ids(suggest(api))[0]
    api.delete(f"/api/v1/items/{second}/")
    third = list_ids(suggest(api))
    api.post("/api/v1/wears/", {"item_ids": third})
    assert len({first, second, third[0]}) == 3
    assert list_ids(suggest(api))[:2] != third[:2]


def test_an_item_that_waits_for_review_stays_out(api, closet):
    add(closet, "White shirt")
    Item.objects.update(classification_status="needs_review")
    result = suggest(api)
    assert (result["recommendation"], result["awaiting_review"]) == ([], 1)
    assert {"top", "bottom", "shoes"} <= set(result["gaps"])


def test_a_kind_of_one_s_own_is_used_in_outfits(api, closet):
    sari = add(closet, "Silk sari", kind="sari", slot="one_piece")
    result = suggest(api, everyday_request="dinner with friends")
    assert (list_ids(result), result["gaps"]) == ([str(sari.uid)], ["shoes"])


def test_a_linked_suit_is_worn_together(api, demo, closet):
    trousers = str(add(closet, "Plum trousers").uid)
    jacket = add(closet, "Plum blazer", linked_id=trousers)
    assert str(jacket.uid) in list_ids(suggest(api, pinned_ids=[trousers]))


def test_someone_else_s_item_cannot_be_pinned_or_named(api, demo, stranger):
    theirs = str(add(stranger, "Secret dress").uid)
    for body in ({"pinned_ids": [theirs]}, {"rejected_ids": [theirs, "not an id"]}):
        response = api.post(SUGGESTIONS, WORK | body)
        assert response.status_code == 201
        assert "Secret" not in response.text


def test_an_unknown_occasion_is_a_result_with_an_error(api, demo):
    result = suggest(api, everyday_request="blorp")
    assert result["error"]
    assert result["recommendation"] == []


def test_with_nothing_asked_and_no_place_it_is_the_usual_day_and_an_estimate(api, demo):
    result = api.post(SUGGESTIONS, {"date": "2026-03-07"}).json()
    assert (result["event"]["type"], result["weather"]["source"]) == ("casual", "seasonal")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"wardrobe": []}, "wardrobe"),
        ({"wether": {}}, "wether"),
        ({"weather": {"temp_f": "warm"}}, "weather.temp_f"),
        ({"date": "soon"}, "date"),
        ([], "request"),
    ],
)
def test_bad_input_is_a_400_that_names_the_field(api, body, field):
    response = api.post(SUGGESTIONS, body)
    assert (response.status_code, list(response.json())) == (400, [field])


@pytest.mark.parametrize(
    "body",
    [
        {"date": "0001-01-01"},
        {"date": "9999-12-31"},
        {"everyday_request": "office\0"},
        {"calendar_event": {"title": "x" * 100_000}},
    ],
)
def test_odd_input_is_answered(api, demo, body):
    assert api.post(SUGGESTIONS, body).status_code in (201, 400)


@pytest.mark.parametrize("path", ["/api/v1/today/", "/", SUGGESTIONS])
def test_query_counts_stay_flat_as_the_closet_grows(api, pages, closet, path):
    def count_queries():
        add(closet, "Another belt")
        client = api if path.startswith("/api/") else pages
        with CaptureQueriesContext(connection) as queries:
            response = client.post(path, WORK) if path == SUGGESTIONS else client.get(path)
        assert response.status_code < 300
        return len(queries)

    # With a gap, the page would also look up where to shop.
    add(closet, "Black loafers")
    record_wear(closet=closet, items=[add(closet, "White shirt"), add(closet, "Navy chinos")])
    count_queries()
    few = count_queries()
    load_demo(closet=closet)
    for days, item in enumerate(Item.objects.all()[:20]):
        record_wear(closet=closet, items=[item], on=closet.profile.today - timedelta(days=days))
    assert count_queries() == few
