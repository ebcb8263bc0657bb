"""What a sensible friend would and would not hand over."""

from datetime import timedelta

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY, name_piece
from styling.engine import build_piece
from styling.engine.past import History
from styling.engine.request import Event
from styling.engine.result import Gap
from tests.styling.engine.wardrobes import BASICS, dress, read_lines, recall, wear
from wardrobe.vocabulary.terms import Formality, ItemType


def test_a_cocktail_dress_waits_for_more_than_an_ordinary_dinner():
    closet = ("Black dress", "Red cocktail dress", "Black shoes")
    assert "Black dress" in wear(*closet, occasion="dinner")
    assert "Red cocktail dress" in wear(*closet, occasion="cocktail party")


def test_a_mini_skirt_stays_in_when_it_freezes_however_rested():
    closet = ("Grey sweater", "Black mini skirt", "Blue jeans", "Black boots", "Navy parka")
    history = recall({"Blue jeans": 1}, count=9)
    assert "Blue jeans" in wear(*closet, occasion="casual", temp_f=20, history=history)


@pytest.mark.parametrize(
    ("summery", "usual", "rest"),
    [
        ("Terracotta linen top", "White t-shirt", ("Blue jeans", "Grey cardigan")),
        ("Blue linen shirt", "Black turtleneck", ("Blue jeans", "Grey cardigan")),
        ("Beige linen trousers", "Blue jeans", ("Grey sweater",)),
    ],
)
def test_rotation_does_not_bring_linen_out_under_a_parka(summery, usual, rest):
    closet = (summery, *rest, "Black boots", "Navy parka")
    cold = {"occasion": "casual", "temp_f": 39, "history": recall({usual: 1}, count=9)}
    assert summery not in wear(*closet, usual, **cold)
    assert summery in wear(*closet, **cold)
    assert summery in wear(*closet, usual, **cold | {"temp_f": 72})


@pytest.mark.parametrize("title", ["baby shower", "church"])
def test_a_smart_day_off_gets_neither_an_evening_dress_nor_joggers(title):
    closet = ("Red evening dress", "Grey top", "Black joggers", "Blue jeans", "White trainers")
    day = {"event": Event(title=title), "temp_f": 62, "history": recall({"Blue jeans": 1}, count=9)}
    assert wear(*closet, **day) == {"Grey top", "Blue jeans", "White trainers"}


def test_rotation_does_not_bring_jeans_to_a_heatwave():
    closet = ("White t-shirt", "Khaki shorts", "Blue jeans", "White trainers")
    history = recall({"Khaki shorts": 1}, count=9)
    assert "Khaki shorts" in wear(*closet, occasion="casual", temp_f=95, history=history)


def test_blue_jeans_go_with_any_colour():
    result = dress("Burgundy sweater", "Blue jeans", "Black boots", occasion="casual", temp_f=62)
    assert "a neutral lets the colour stand out" in read_lines(
        result, "color-coordination-rules#R7"
    )


def test_with_no_coat_the_blazer_is_worn_and_the_gap_still_named():
    result = dress("Grey turtleneck", "Navy trousers", "Black boots", "Navy blazer", temp_f=30)
    assert "Navy blazer" in result.item_ids
    assert result.gaps == (Gap.OUTERWEAR,)


def test_trainers_lose_at_a_gala_even_when_tagged_and_versatile():
    trainers = name_piece("Black trainers", formality=Formality.VERSATILE, tags=["formal"])
    assert "Red heels" in wear("Black evening dress", trainers, "Red heels", occasion="formal")


def test_bare_pieces_left_in_are_explained_and_the_purchase_suits_the_cold():
    result = dress(
        "Grey sweater", "Blue jeans", "Tan sandals", "Navy parka", occasion="casual", temp_f=20
    )
    assert "Tan sandals: too bare" in read_lines(result, "weather-rules#R7")
    assert "boots" in result.shopping_suggestions[0]
    (purchase,) = result.purchases
    assert (purchase.kind.name, purchase.gap) == ("boots", "shoes")
    assert f"in {purchase.color.name} " in result.shopping_suggestions[0]


@pytest.mark.parametrize("name", ["Grey wool hat", "Silver cufflinks", "Black umbrella"])
def test_an_accessory_is_not_added_out_of_its_place(name):
    piece = build_piece(vocabulary=VOCABULARY, id=name, name=name, type=ItemType.ACCESSORY)
    closet = ("White t-shirt", "Khaki shorts", "White trainers", piece)
    assert piece.id not in wear(*closet, occasion="casual", temp_f=88)


def test_pieces_last_worn_on_one_day_count_as_a_set():
    history = recall({"White shirt": 5, "Navy trousers": 5, "Grey trousers": 9})
    assert {(each.item_ids, each.on) for each in history.list_sets()} == {
        (frozenset({"White shirt", "Navy trousers"}), MONDAY - timedelta(5)),
        (frozenset({"Grey trousers"}), MONDAY - timedelta(9)),
    }
    assert "last two weeks" in read_lines(
        dress(*BASICS, history=history), "wardrobe-filtering-rules#R7"
    )


def test_a_dress_on_record_within_two_weeks_lets_separates_take_a_turn():
    history = History().with_wear(item_ids=["Black dress"], on=MONDAY - timedelta(7))
    assert wear(*BASICS, "Black dress", occasion="dinner", history=history) == set(BASICS)


def test_each_piece_has_a_reason_of_its_own():
    reasons = [each.reason.text for each in dress(*BASICS, history=recall({BASICS[2]: 12})).outfit]
    assert len(set(reasons)) == len(BASICS)
    assert "Rested for 12 days." in reasons


@pytest.mark.parametrize(
    ("temp_f", "more"), [(35, " It feels like 35°F, so wear your camel wool coat."), (72, "")]
)
def test_the_summary_says_why(temp_f, more):
    summary = dress(*BASICS, "Camel wool coat", temp_f=temp_f).summary
    assert summary == f"Work, so neat and comfortable: your white shirt and navy trousers.{more}"


@pytest.mark.parametrize(
    ("name", "type", "occasion"),
    [
        ("Pyjama top", ItemType.TOP, "work"),
        ("Slippers", ItemType.SHOES, "dinner"),
        ("Swimsuit", ItemType.ACTIVEWEAR, "gym"),
        ("Hawaiian shirt", ItemType.TOP, "formal"),
    ],
)
def test_a_name_can_keep_an_untagged_piece_at_home(name, type, occasion):
    piece = build_piece(vocabulary=VOCABULARY, id=name, name=name, type=type)
    assert not wear(piece, occasion=occasion)


def test_a_short_sleeve_is_no_pair_of_shorts():
    kind = VOCABULARY.infer_kind(name="Quick-dry short sleeve", type=ItemType.ACTIVEWEAR)
    assert kind.name == "sports top"


def test_a_light_coat_beats_a_parka_on_a_cool_day():
    assert "Navy raincoat" in wear(
        *BASICS, "Navy raincoat", "Black parka", occasion="casual", temp_f=55
    )
