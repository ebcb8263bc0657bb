"""Freshness, rotation and learnt taste."""

from datetime import timedelta

import pytest

from lab.evaluation.closets import MONDAY, name_piece
from styling.engine.past import History, PastRejection, RejectionReason, Taste, WornSet, learn_taste
from tests.styling.engine.wardrobes import BASICS, TWIN, dress, read_lines, recall, wear


def test_the_fresher_of_two_good_tops_wins_and_the_trail_says_so():
    result = dress(*BASICS, TWIN, history=recall({"White shirt": 1}))
    assert TWIN in result.item_ids
    assert read_lines(result, "wear-history-rules#R3")


def test_the_longest_unworn_wins_between_equally_fresh_tops():
    assert TWIN in wear(*BASICS, TWIN, history=recall({"White shirt": 9, TWIN: 10}))


def test_freshness_never_brings_in_a_misfit():
    sweater = name_piece("Grey sweater", seasons=["all"])
    assert "White shirt" in wear(
        *BASICS, sweater, temp_f=90, history=recall({"White shirt": 1}, count=9)
    )


def test_recent_and_returning_pieces_are_pointed_out():
    result = dress(*BASICS, history=recall({"White shirt": 1, "Navy trousers": 45}))
    assert read_lines(result, "wear-history-rules#R4") == "White shirt: worn yesterday."
    assert read_lines(result, "wear-history-rules#R5") == "Navy trousers: back after 45 days."


@pytest.mark.parametrize(("days_on", "top"), [(-14, TWIN), (3, TWIN), (-15, "White shirt")])
def test_a_set_worn_or_planned_within_two_weeks_is_not_repeated(days_on, top):
    history = History(
        recent_sets=(WornSet(item_ids=frozenset(BASICS), on=MONDAY + timedelta(days_on)),)
    )
    assert top in wear(*BASICS, TWIN, history=history)


def test_a_small_closet_repeats_with_a_note():
    result = dress(*BASICS, history=History().with_wear(item_ids=BASICS, on=MONDAY - timedelta(1)))
    assert set(result.item_ids) == set(BASICS)
    assert read_lines(result, "wardrobe-filtering-rules#R7")


def test_colours_often_worn_together_become_a_sentence():
    taste = learn_taste(wears=[[name_piece("Camel sweater"), name_piece("Navy trousers")]] * 4)
    assert "You often wear camel with navy." in taste.sentences


def test_what_was_only_saved_is_not_said_to_be_often_worn():
    taste = learn_taste(saves=[[name_piece("Camel sweater"), name_piece("Navy trousers")]] * 2)
    assert "You seem to like camel with navy." in taste.sentences


def test_a_colour_turned_down_twice_moves_other_pieces_in_it_down():
    taste = learn_taste(
        rejections=[PastRejection(piece=name_piece(name)) for name in ("White polo", "White skirt")]
    )
    assert "You tend to turn down white." in taste.sentences
    assert "White shirt" in wear(*BASICS, "Black shirt")
    assert "Black shirt" in wear(*BASICS, "Black shirt", taste=taste)
    assert "White shirt" in wear(*BASICS, taste=taste)


def test_a_rejection_about_the_day_teaches_nothing():
    dirty = PastRejection(piece=name_piece("White shirt"), reason=RejectionReason.IN_LAUNDRY)
    assert learn_taste(rejections=[dirty] * 5) == Taste()


def test_saving_an_outfit_moves_its_pieces_up():
    closet = ("Blue shirt", "Pink shirt", *BASICS[1:])
    assert "Blue shirt" in wear(*closet)
    assert "Pink shirt" in wear(*closet, taste=learn_taste(saves=[[name_piece("Pink shirt")]] * 2))
