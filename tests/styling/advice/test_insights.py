from datetime import timedelta
from decimal import Decimal
from itertools import product
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from styling.explain.queries.ask import answer_question
from styling.explain.queries.graph import load_graph
from tests.clothes import add
from wardrobe.models import Item
from wardrobe.services.items import update_item
from wardrobe.services.starters import load_demo
from wardrobe.services.wears import record_wear

INSIGHTS = "/api/v1/insights/"
WHEREABOUTS = ("retired", "loaned_out", "in_laundry")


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


def test_the_highest_cost_per_wear_is_among_what_has_been_worn(pages, closet):
    def list_costs():
        ((_spending, costs),) = pages.get("/insights/").context["spending"]
        return [[use.described.item.name for use in uses] for _label, uses in costs]

    tops = [add(closet, f"{color} top", price=Decimal(5)).name for color in ("Red", "Tan", "Blue")]
    wear(closet, add(closet, "Navy blazer", price=Decimal(400)), 1)
    assert list_costs() == [[], ["Navy blazer"], tops[::-1]]
    wear(closet, add(closet, "Blue jeans", price=Decimal(60)), 1, 2, 3)
    assert list_costs() == [["Blue jeans"], ["Navy blazer"], tops[::-1]]


def test_wears_with_no_date_are_wears_on_the_page_of_unworn_pieces(pages, closet):
    long_ago = timezone.now() - timedelta(days=400)
    add(closet, "Camel coat", purchased_on=long_ago.date())
    Item.objects.update(earlier_wears=20)
    assert "Nothing is gathering dust" in pages.get("/insights/unworn/").text
    Item.objects.update(created_at=long_ago)
    assert "Worn 20 times, with no date recorded." in pages.get("/insights/unworn/").text


@pytest.mark.parametrize("seed", range(3))
def test_insights_ask_the_graph_and_an_items_page_agree(api, pages, closet, seed):
    chance, counts = Random(seed), {}
    for color, kind in product(("Red", "Blue", "Green"), ("shirt", "coat", "skirt")):
        item = add(closet, f"{color} {kind}", price=Decimal(chance.randint(1, 400)))
        days = chance.choices((0, 1, 90, 91, 400), k=chance.choice((0, 0, 1, 4)))
        wear(closet, item, *days)
        earlier = chance.choice((0, 0, 20))
        added = timezone.now() - timedelta(days=chance.choice((3, 500)))
        Item.objects.filter(pk=item.pk).update(earlier_wears=earlier, created_at=added)
        counts[item] = len(set(days)) + earlier
    away = chance.sample(list(counts), 3)
    for item, where in zip(away, WHEREABOUTS, strict=True):
        update_item(item=item, changes={"availability": where})

    def ask(question):
        return answer_question(closet, question=question)

    insights, graph = api.get(INSIGHTS).json(), load_graph(closet)
    owned = {item.name: count for item, count in counts.items() if item != away[0]}
    assert {each["name"]: each["worn_count"] for each in insights["items"]} == owned
    for item, count in counts.items():
        assert graph.nodes[f"item:{item.uid}"].metrics["worn_count"] == count
        on_page = {0: "Not worn yet", 1: "Worn once"}.get(count, f"Worn {count} times")
        assert on_page in pages.get(reverse("item", args=[item.uid])).text
        said = {0: "no wear recorded", 1: "once", 2: "twice"}.get(count, f" {count} times")
        assert said in ask(f"how often have I worn the {item.name}").text
    idle = [each.piece.name for each in ask("what is gathering dust").items]
    assert sorted(idle) == sorted(each["name"] for each in insights["unworn"])
    assert owned[ask("what do I wear most").items[0].piece.name] == max(owned.values())
    costs = {each["name"]: each["cost_per_wear"] for each in insights["items"]}
    worst = [Decimal(costs[each.piece.name]) for each in ask("worst cost per wear").items]
    assert worst == sorted(map(Decimal, filter(None, costs.values())), reverse=True)
    coats = next(each["count"] for each in insights["kinds"] if each["name"] == "Coat")
    assert len(ask("how many coats").items) == coats
    assert graph.nodes["type:outerwear"].metrics["item_count"] == coats
    said = ask("which colour do I own most").text
    assert all(f"{each['name']} ({each['count']})" in said for each in insights["colors"])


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
    add(closet, "Red socks", purchased_on=closet.profile.today - timedelta(days=400))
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
