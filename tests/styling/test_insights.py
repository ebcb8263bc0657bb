from datetime import timedelta
from decimal import Decimal

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clothes import add
from wardrobe.services.starters import load_demo
from wardrobe.services.wears import record_wear

INSIGHTS = "/api/v1/insights/"


def wear(closet, item, *days_ago):
    for days in days_ago:
        record_wear(closet=closet, items=[item], on=closet.profile.today - timedelta(days=days))


def test_cost_per_wear_copes_with_no_wears_no_price_and_two_currencies(api, pages, closet):
    wear(closet, add(closet, "Blue jeans", price=Decimal(100), currency="EUR"), 1, 2, 3)
    wear(closet, add(closet, "White shirt"), 1)
    wear(closet, add(closet, "Red hat", price=Decimal(0), currency="EUR"), 1)
    add(closet, "Black boots", price=Decimal(50), currency="EUR")
    add(closet, "Navy blazer", price=Decimal(9000), currency="JPY")

    insights = api.get(INSIGHTS).json()

    assert {each["name"]: each["cost_per_wear"] for each in insights["items"]} == {
        "Blue jeans": "33.33",
        "White shirt": None,
        "Red hat": "0.00",
        "Black boots": None,
        "Navy blazer": None,
    }
    assert insights["items"][0]["name"] == "Blue jeans"
    assert insights["spending"] == [
        {"currency": "EUR", "total": "150.00", "cost_per_wear": "37.50"},
        {"currency": "JPY", "total": "9000.00", "cost_per_wear": None},
    ]
    text = pages.get("/insights/").text
    assert all(figure in text for figure in ("150.00 EUR", "9,000.00 JPY", "33.33"))


def test_colours_and_kinds_count_what_is_still_owned(api, closet, stranger):
    add(stranger, "Red dress")
    for name in ("Navy shirt", "Blue shirt", "Black jeans"):
        add(closet, name)
    add(closet, "Pink skirt", availability="retired")
    insights = api.get(INSIGHTS).json()
    assert insights["colors"] == [{"name": "blue", "count": 2}, {"name": "black", "count": 1}]
    assert insights["kinds"] == [{"name": "Shirt", "count": 2}, {"name": "Jeans", "count": 1}]


def test_a_piece_unworn_for_a_season_comes_with_a_way_to_wear_it(api, pages, closet, stranger):
    load_demo(closet=closet)
    wear(closet, add(closet, "Red shirt"), 89)
    wear(closet, shorts := add(closet, "Red shorts", availability="stored"), 91)
    add(closet, "Red tie", purchased_on=closet.profile.today - timedelta(days=400))

    assert [each["name"] for each in api.get(INSIGHTS).json()["unworn"]] == [
        "Red tie",
        "Red shorts",
    ]
    way = api.get(f"{INSIGHTS}way-to-wear/{shorts.uid}/").json()
    assert "Red shorts" in [item["name"] for item in way["recommendation"]]
    assert way["weather"]["temp_f"] > 60
    assert f'data-item-id="{shorts.uid}"' in pages.get("/insights/unworn/").text
    assert api.get(f"{INSIGHTS}way-to-wear/{add(stranger, 'Red dress').uid}/").status_code == 404


def test_empty_pages_say_what_to_do(pages):
    assert "Add clothes" in pages.get("/insights/").text
    assert "Nothing is gathering dust" in pages.get("/insights/unworn/").text


def test_query_counts_stay_flat(pages, closet):
    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            pages.get("/insights/")
        return len(queries)

    wear(closet, add(closet, "Blue jeans", price=Decimal(10)), 1)
    count_queries()
    few = count_queries()
    load_demo(closet=closet)
    assert count_queries() == few
