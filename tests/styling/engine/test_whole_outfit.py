"""Sets, layers, accessories by role, and alternatives."""

import pytest

from lab.evaluation.closets import name_piece
from styling.engine import explain_outfit
from styling.engine.past import History
from styling.engine.request import Weather
from styling.engine.sets import find_sets
from tests.styling.engine.wardrobes import (
    BASICS,
    ask,
    dress,
    list_offered,
    list_outfits,
    recall,
    say,
    wear,
)
from wardrobe.vocabulary.terms import Availability

NAVY_SUIT = {"Navy suit jacket", "Navy suit trousers"}
GREY_SUIT = {"Grey suit jacket", "Grey suit trousers"}
TUXEDO = {"Black tuxedo jacket", "Black tuxedo trousers"}
WITH_A_SUIT = ("White dress shirt", "Black dress shoes")


def test_sets_are_found_by_name_cloth_and_colour():
    closet = (*NAVY_SUIT, "Navy linen suit trousers", "Grey suit jacket", "Navy chinos")
    sets = find_sets(map(name_piece, closet))
    assert {id: [each.id for each in mates] for id, mates in sets.items()} == {
        "Navy suit jacket": ["Navy suit trousers"],
        "Navy suit trousers": ["Navy suit jacket"],
    }


def test_two_suits_are_never_mixed_whichever_halves_are_rested():
    history = recall({"Navy suit jacket": 1, "Grey suit trousers": 1}, count=9)
    result = say("job interview", *NAVY_SUIT, *GREY_SUIT, *WITH_A_SUIT, history=history)
    suits = [outfit - set(WITH_A_SUIT) for outfit in list_outfits(result)]
    assert suits in ([NAVY_SUIT, GREY_SUIT], [GREY_SUIT, NAVY_SUIT])


def test_a_tuxedo_is_worn_whole_with_a_white_shirt_and_a_bow_tie():
    whole = {*TUXEDO, *WITH_A_SUIT, "Black bow tie"}
    history = recall({"White dress shirt": 1}, count=9)
    result = say("black tie", *whole, "Blue dress shirt", "Red tie", *NAVY_SUIT, history=history)
    assert list_outfits(result) == [whole]


def test_half_a_tuxedo_stays_at_home():
    trousers = name_piece("Black tuxedo trousers", availability=Availability.IN_LAUNDRY)
    result = say("black tie", "Black tuxedo jacket", trousers, *NAVY_SUIT, *WITH_A_SUIT)
    assert set(result.item_ids) == {*NAVY_SUIT, *WITH_A_SUIT}
    assert result.missing


def test_a_waistcoat_is_never_the_only_top():
    assert "top" in dress("Grey waistcoat", *BASICS[1:]).gaps


def test_dungarees_take_a_top():
    closet = {"Denim dungarees", "White t-shirt", "White trainers"}
    assert wear(*closet, occasion="casual") == closet


@pytest.mark.parametrize(
    ("under", "over"),
    [
        (("White t-shirt", "Blue jeans"), "Red flannel shirt"),
        (("Navy midi dress",), "Cream cardigan"),
        (("Navy midi dress",), "Cream jumper"),
    ],
)
def test_one_piece_can_go_over_another(under, over):
    result = dress(*under, over, "Brown boots", occasion="casual", pinned_ids=(under[0], over))
    assert {each.piece.id: each.slot for each in result.outfit}[over] == "mid_layer"
    assert set(under) <= set(result.item_ids)
    assert "pair.same_place" not in {line.verdict.message for line in result.trail}


@pytest.mark.parametrize(
    ("lower", "temp_f", "has_tights"),
    [("Grey skirt", 40, True), ("Grey skirt", 80, False), ("Grey trousers", 40, False)],
)
def test_tights_go_under_a_skirt_in_the_cold_only(lower, temp_f, has_tights):
    worn = wear("White blouse", lower, "Black loafers", "Black tights", temp_f=temp_f)
    assert lower in worn
    assert ("Black tights" in worn) == has_tights


def test_accessories_with_a_job_do_not_count_against_the_two_ornaments():
    with_a_job = {"Navy tie", "Grey scarf", "Black gloves", "Black umbrella", "Black briefcase"}
    closet = (*NAVY_SUIT, *WITH_A_SUIT, "Grey wool coat", *with_a_job)
    weather = Weather(temp_f=38, precip_chance_pct=90)
    assert with_a_job <= set(say("interview at a bank", *closet, weather=weather).item_ids)


def test_there_are_two_ornaments_at_most():
    ornaments = {"Gold necklace", "Gold earrings", "Gold bracelet", "Gold brooch", "Gold ring"}
    result = say("a gala", "Emerald evening gown", "Black heels", "Black clutch", *ornaments)
    assert "Black clutch" in result.item_ids
    assert 0 < len(ornaments.intersection(result.item_ids)) <= 2


def test_one_bag_is_carried_and_it_suits_the_day():
    bags = {"Black briefcase", "Gold clutch", "Green backpack"}
    assert wear(*BASICS, *bags) & bags == {"Black briefcase"}


def test_nothing_is_added_as_filler():
    idle = ("Grey scarf", "Pink silk scarf", "Black umbrella", "Navy tie", "Black gloves")
    closet = ("White t-shirt", "Blue jeans", "White trainers")
    assert list_offered(say("errands", *closet, *idle, temp_f=66)) == set(closet)


def test_black_and_navy_do_not_always_win():
    tops = ("Black shirt", "Navy shirt", "Pink shirt", "Green shirt")
    request, history, worn = ask(*tops, "Grey trousers", "Brown shoes"), History(), set()
    for _ in tops:
        item_ids = dress(*request.closet, history=history).item_ids
        worn.update(item_ids)
        history = history.with_wear(item_ids=item_ids, on=request.date)
    assert worn >= set(tops)


def test_alternatives_meet_the_code_that_the_first_choice_meets():
    sombre = {"Black midi dress", "Navy midi dress", "Black flats"}
    others = ("Yellow midi dress", "White t-shirt", "Blue jeans", "Black mini dress")
    result = say("funeral", *sombre, *others)
    assert len(result.alternatives) == 1
    assert list_offered(result) == sombre


def test_no_alternative_is_better_than_a_bad_one():
    assert not dress(*BASICS, "Grey hoodie", "Khaki shorts", "Red sequin dress").alternatives


def test_the_persons_own_outfit_is_kept_and_only_remarked_on():
    own = ("Blue pyjamas", "Red ski jacket", "Gold heels", "Black shoes")
    result = explain_outfit(ask(*own, occasion="formal"), own)
    assert (result.error, set(result.item_ids)) == (None, set(own))
    assert "choice.kept" in {line.verdict.message for line in result.trail}
