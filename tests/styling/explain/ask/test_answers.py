from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from lab.evaluation.closets import read_table
from styling.explain.ask.answer import MOST_ITEMS, Fact, Outcome
from styling.explain.queries.ask import answer_question
from tests.clothes import add
from tests.routes.furnishing import copy_rows
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bin import bin_item
from wardrobe.services.items import build_item, update_item
from wardrobe.services.wears import record_wear


def list_names(answer):
    return [each.piece.name for each in answer.items]


def test_an_answer_carries_the_way_from_its_item_to_its_rules(ask, ids):
    answer = ask("Why does the blazer work for me?")
    assert {point.rule for point in answer.points} == set(answer.rules)
    way = [
        ("Navy blazer", "SUITABLE_FOR", "Work"),
        ("Work", "USES_RULE", "Occasions"),
        ("Occasions", "CONTAINS_RULE", "Dressed for the occasion"),
    ]
    assert {Fact(subject=s, relation=r, object=o) for s, r, o in way} <= set(answer.facts)


def test_trainers_go_with_chinos_and_snow_boots_are_not_offered(ask, ids):
    names = list_names(ask("Which shoes go with my chinos?"))
    assert "White trainers" in names
    assert "Snow boots" not in names


@pytest.mark.parametrize(
    "question",
    [
        "what goes with my vegan blazer",
        "does the blazer match my eyes",
        "what goes with the blazer except jeans",
        "what have I not worn since Easter",
        "what did my sister wear yesterday",
        "what did I wear the day before last Saturday",
        "what did I wear before yesterday",
        "what did I wear on Saturday and Sunday",
        "what should I wear every Monday",
        "what should I wear to work a fortnight on Friday",
        "what should I wear to a wedding in Spain",
        "what goes with the blazer cheaply",
        "which summer clothes have I not worn",
        "list my new shirts",
        "how many blue and white shirts do I have",
        "what do I have most of",
    ],
)
def test_a_word_that_could_change_the_question_is_never_passed_over(ask, ids, question):
    assert ask(question).outcome == Outcome.NOT_UNDERSTOOD


@pytest.mark.parametrize(
    "question",
    [
        "have I worn the blazer before",
        "what goes with my new blazer",
        "what should I wear to my cousin's wedding",
        "what should I wear to dinner with Sam",
    ],
)
def test_a_word_is_passed_over_where_it_changes_nothing(ask, ids, question):
    assert ask(question).outcome == Outcome.ANSWERED


def test_the_day_before_yesterday_is_not_yesterday(ask, closet):
    for name, days in (("Red shirt", 1), ("Blue shirt", 2)):
        on = closet.profile.today - timedelta(days)
        record_wear(closet=closet, items=[add(closet, name)], on=on)
    assert list_names(ask("What did I wear the day before yesterday?")) == ["Blue shirt"]


@pytest.mark.parametrize(
    "question",
    ["list my long-sleeved tops", "how many long sleeve tops", "which tops have long sleeves?"],
)
def test_long_sleeved_tops_are_all_those_with_long_sleeves(ask, closet, question):
    add(closet, "Black top", kind="long-sleeve top")
    add(closet, "Cream blouse", sleeve="long")
    for name in ("Grey turtleneck", "White t-shirt", "Blue shirt", "Navy blazer"):
        add(closet, name)
    answer = ask(question)
    assert list_names(answer) == ["Black top", "Cream blouse", "Grey turtleneck"]
    assert answer.points[0].text == "No sleeve length is recorded for Blue shirt."


def test_a_sort_of_garment_does_not_take_in_all_that_is_worn_in_its_place(ask, closet):
    for name in ("Camel coat", "Olive parka", "Denim jacket", "Red gilet", "Tan jumpsuit"):
        add(closet, name)
    add(closet, "Green rain jacket", kind="raincoat")
    assert list_names(ask("how many coats do I have")) == ["Camel coat", "Olive parka"]
    assert list_names(ask("how many jackets")) == ["Denim jacket", "Green rain jacket"]
    assert list_names(ask("how many dresses")) == []
    assert "Green rain jacket" in list_names(ask("which coat for the rain"))


@pytest.fixture
def purchases(closet):
    today = closet.profile.today
    for name, price, currency, bought, wears, availability in (
        ("Navy blazer", 400, "GBP", today, 1, "available"),
        ("Camel coat", 200, "GBP", today - timedelta(366), 20, "stored"),
        ("White shirt", 15, "GBP", None, 0, "available"),
        ("Red hat", 5, "GBP", today, 50, "retired"),
        ("Blue scarf", 3000, "EUR", today, 2, "available"),
    ):
        fields = {"currency": currency, "purchased_on": bought, "availability": availability}
        item = add(closet, name, price=Decimal(price), **fields)
        Item.objects.filter(pk=item.pk).update(earlier_wears=wears)
    bin_item(item=add(closet, "Pink tie", price=Decimal(1), currency="GBP", purchased_on=today))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("What is my cheapest piece?", "The cheapest: White shirt, £15; Blue scarf, €3,000."),
        ("my most expensive piece", "The dearest: Navy blazer, £400; Blue scarf, €3,000."),
        ("best cost per wear", "lowest cost per wear: Camel coat, £10; Blue scarf, €1,500."),
        ("what is the least value for money", "highest cost per wear: Navy blazer, £400;"),
        ("How much have I spent this year?", "You spent £405 and €3,000 on 3 pieces since 1 Jan"),
        ("How much have I spent this year?", "with no date of purchase: White shirt."),
        ("what did I buy this year", "You spent £405 and €3,000"),
        ("how much have I spent on clothes", "You spent £620 and €3,000 on 5 pieces."),
        ("what is my closet worth", "4 pieces, £615 and €3,000 in all"),
        ("what did the red hat cost", "£5, worn 50 times, so £0.10 a wear. Retired."),
        ("what goes with the red hat", "Red hat is retired."),
    ],
)
def test_money_is_told_by_currency_and_retired_pieces_count_as_spent(
    ask, purchases, question, words
):
    answer = ask(question)
    assert words in " ".join([answer.text, *(each.text for each in answer.points)])


def test_two_colours_share_the_garment_that_follows_them(ask, closet):
    for name in ("Black shirt", "Red shirt", "Black jeans"):
        add(closet, name)
    assert list_names(ask("do I have a black or red shirt")) == ["Black shirt", "Red shirt"]


def test_what_was_worn_on_a_day_takes_in_a_piece_retired_since(ask, closet):
    record_wear(closet=closet, items=[shirt := add(closet, "Red shirt")], on=closet.profile.today)
    update_item(item=shirt, changes={"availability": "retired"})
    assert list_names(ask("what did I wear today")) == ["Red shirt"]


@pytest.mark.parametrize(
    "question", ["my shirts except the red one", "which shirts are not red", "shirts without silk"]
)
def test_a_list_can_leave_something_out(ask, closet, question):
    for name in ("Blue shirt", "Red silk shirt", "Black jeans"):
        add(closet, name)
    assert list_names(ask(question)) == ["Blue shirt"]


def test_an_outfit_for_a_day_with_no_forecast_says_so(ask, ids):
    cited = {rule.id for rule in ask("what should I wear to dinner tomorrow").rules}
    assert "weather-rules#R6" in cited


def test_not_knowing_is_no_negation(ask, ids):
    assert ask("I don't know what goes with the blazer").text.startswith("With Navy blazer")


def test_namesakes_are_asked_about_and_then_told_apart(ask, closet):
    first, second = (str(add(closet, "Black shirt").uid) for _ in range(2))
    add(closet, "Blue jeans")
    answer = ask("what goes with the black shirt")
    assert answer.outcome == Outcome.WHICH_ONE
    assert {each.piece.id for each in answer.items} == {first, second}
    assert ask("what goes with the black shirt", second).items[0].piece.id == second


def test_a_piece_is_found_by_a_word_of_its_own_name(ask, closet):
    add(closet, "Zoë’s Patagonia", kind="fleece", availability="loaned_out")
    assert ask("where is my patagonia").text == "Zoë’s Patagonia is on loan."


def test_a_garments_name_is_not_a_request_to_decline(ask, closet):
    add(closet, "Slimming jeans")
    assert ask("where are my slimming jeans").outcome == Outcome.ANSWERED
    assert ask("are my slimming jeans slimming").outcome == Outcome.DECLINED


def test_someone_elses_clothes_and_wears_are_in_no_answer(ids, stranger):
    for question in ("list my clothes", "what did I wear yesterday", "where is this"):
        answer = answer_question(stranger, question=question, item_id=ids["Navy blazer"])
        assert (answer.items, "blazer" in answer.text) == ((), False)


def test_a_long_list_is_counted_whole_and_cut_with_no_more_queries(ask, closet):
    def count_queries():
        ask("how many shirts do I have")
        with CaptureQueriesContext(connection) as queries:
            ask("how many shirts do I have")
        return len(queries)

    add(closet, "Blue shirt")
    few, vocabulary = count_queries(), load_vocabulary(closet)
    row = {"kind": "shirt", "color": "red"}
    items = [build_item(closet=closet, changes=row, vocabulary=vocabulary) for _ in range(69)]
    Item.create_all(closet, items)
    answer = ask("how many shirts do I have")
    assert ("70 pieces" in answer.text, len(answer.items)) == (True, MOST_ITEMS)
    assert count_queries() == few


def list_jumbles(count):
    """Two questions' halves, spliced."""
    chance = Random(0)
    texts = [row["text"].split() for row in read_table("questions_tuning.toml")["question"]]
    for first, second in (chance.sample(texts, 2) for _ in range(count)):
        yield " ".join(
            first[: chance.randint(1, len(first))] + second[chance.randrange(len(second)) :]
        )


def test_any_jumble_gets_an_answer_about_owned_pieces_and_changes_nothing(ask, closet, ids):
    before = copy_rows(closet)
    for question in ("", "?", "%s {0} %(name)s", "👗", "-999°C", *list_jumbles(60)):
        answer = ask(question, ids["Navy blazer"])
        assert answer.text
        assert set(list_names(answer)) <= set(ids), question
    assert copy_rows(closet) == before


def test_an_empty_closet_gets_an_answer_to_anything(ask):
    for row in read_table("questions.toml")["question"]:
        assert ask(row["text"]).items == ()
