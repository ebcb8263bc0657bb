"""Alternatives, swaps and “why not this one?”."""

from styling.engine import explain_absence, explain_outfit, rank_swaps
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.request import Modesty
from styling.engine.result import Gap
from tests.styling.engine.wardrobes import BASICS, TWIN, ask, dress, prefer, read_lines, recall

CLOSET = (*BASICS, "Pink shirt", "Red dress shirt", "Grey t-shirt", "Grey chinos", "Black dress")


def test_alternatives_have_different_main_pieces():
    result = dress(*CLOSET)
    mains = {
        frozenset(each.piece.id for each in outfit if each.slot in MAIN_SLOTS)
        for outfit in (result.outfit, *result.alternatives)
    }
    assert len(mains) == 3


def test_swaps_are_the_wearable_pieces_for_the_slot_best_first():
    swaps = rank_swaps(ask(*CLOSET), BASICS, "White shirt")
    assert [swap.piece.id for swap in swaps] == ["Pink shirt", "Red dress shirt"]


def test_a_swap_never_uncovers_what_modesty_covered():
    request = ask(
        *BASICS,
        "Pink sleeveless blouse",
        "Grey cardigan",
        profile=prefer(modesty_preference=Modesty.MODERATE),
    )
    assert not rank_swaps(request, BASICS, "White shirt")
    assert rank_swaps(request, (*BASICS, "Grey cardigan"), "White shirt")


def test_a_piece_outside_the_outfit_has_no_swaps():
    assert rank_swaps(ask(*CLOSET), BASICS, "Pink shirt") == ()


def test_a_filtered_piece_is_answered_with_the_rule_that_kept_it_out():
    absence = explain_absence(ask(*CLOSET), BASICS, "Grey t-shirt")
    assert absence.line.cited == "Grey t-shirt: more relaxed than work asks. [occasion-rules#R5]"
    assert absence.lost_by is None


def test_a_beaten_piece_is_answered_with_the_points_that_a_swap_would_cost():
    request = ask(*BASICS, "White dress shirt")
    absence = explain_absence(request, BASICS, "White dress shirt")
    assert absence.lost_by == -rank_swaps(request, BASICS, "White shirt")[0].points > 0
    assert "behind your white shirt" in absence.line.text


def test_a_piece_that_nobody_would_wear_with_the_rest_is_answered_without_points():
    absence = explain_absence(ask(*BASICS, "Black tights", temp_f=40), BASICS, "Black tights")
    assert "under a skirt or a dress" in absence.line.text
    assert absence.lost_by is None


def test_an_accessory_out_of_its_season_is_told_so():
    absence = explain_absence(ask(*BASICS, "Grey scarf"), BASICS, "Grey scarf")
    assert absence.line.text.endswith("for colder days.")


def test_an_equal_piece_worn_lately_is_answered_with_freshness():
    request = ask(*BASICS, TWIN, history=recall({TWIN: 1}))
    assert explain_absence(request, BASICS, TWIN).line.rule_id == "wear-history-rules#R3"


def test_an_exact_outfit_gains_nothing_and_has_its_gaps_named():
    result = explain_outfit(
        ask(*CLOSET, "Navy coat", "Gold watch", temp_f=35), ["Grey t-shirt", "Grey chinos"]
    )
    assert result.item_ids == ("Grey t-shirt", "Grey chinos")
    assert result.gaps == (Gap.SHOES, Gap.OUTERWEAR)
    assert "more relaxed than work asks" in read_lines(result, "occasion-rules#R6")
