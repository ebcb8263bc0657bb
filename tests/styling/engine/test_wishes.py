"""What a sentence asks for beside its situation."""

import pytest

from styling.engine.request import Event
from tests.styling.engine.wardrobes import (
    BASICS,
    dress,
    list_offered,
    list_outfits,
    read_lines,
    recall,
    say,
)

GUEST = ("Green midi dress", "Navy midi dress", "Gold heels", "Black court shoes", "Tan flats")
WEEKEND = ("White t-shirt", "Blue jeans", "White trainers")


@pytest.mark.parametrize(
    "wish", ["no heels, I've sprained my ankle", "flat shoes please", "I can't face heels"]
)
def test_no_heels_binds_the_outfit_and_its_alternatives(wish):
    assert "Tan flats" not in say("a wedding", *GUEST).item_ids
    result = say(f"a wedding, {wish}", *GUEST)
    assert all("Tan flats" in outfit for outfit in list_outfits(result))
    assert result.situation.name == "wedding"
    assert result.wishes
    assert all(each.is_understood for each in result.wishes)


def test_a_refused_kind_leaves_a_gap_sooner_than_be_worn():
    result = say("a wedding, no heels", "Green midi dress", "Gold heels")
    assert (result.item_ids, result.gaps) == (("Green midi dress",), ("shoes",))


def test_someone_sick_of_black_and_grey_gets_colour():
    drab = ("Black shirt", "Grey shirt", "Black trousers", "Grey trousers")
    closet = (*drab, "White shirt", "Coral blouse", "Navy trousers", "Brown loafers")
    result = say("Something colourful, I'm sick of black and grey", *closet)
    assert all("Coral blouse" in outfit for outfit in list_outfits(result))
    assert list_offered(result).isdisjoint(drab)


@pytest.mark.parametrize("wish", ["I want to wear my green dress", "something green"])
def test_a_wanted_piece_is_worn_however_lately_it_was(wish):
    history = recall({"Green midi dress": 1}, count=9)
    assert "Green midi dress" not in say("dinner", *GUEST, history=history).item_ids
    result = say(f"dinner, {wish}", *GUEST, history=history)
    assert all("Green midi dress" in outfit for outfit in list_outfits(result))
    assert "green" in read_lines(result, "occasion-rules#R8")


def test_a_wish_outranks_the_situations_code():
    closet = ("Navy midi dress", "Black heels", "White trainers")
    assert "White trainers" in say("a wedding, I'm wearing my trainers", *closet).item_ids


def test_a_cloth_can_be_refused():
    closet = ("Navy wool trousers", "Beige chinos", "White shirt", "Brown shoes")
    assert "Navy wool trousers" not in list_offered(say("office, no wool", *closet, temp_f=62))


def test_dressier_is_a_step_up():
    assert set(say("errands", *WEEKEND, *BASICS).item_ids) == set(WEEKEND)
    assert set(say("errands, but dressier", *WEEKEND, *BASICS).item_ids) == set(BASICS)


def test_warmer_adds_a_layer():
    assert "Grey cardigan" not in say("office", *BASICS, "Grey cardigan").item_ids
    assert "Grey cardigan" in say("office, something warm", *BASICS, "Grey cardigan").item_ids


def test_cycling_there_changes_the_clothes_and_not_the_situation():
    result = say("office, I'm cycling there", *BASICS, "Black maxi skirt", "Black cycling shoes")
    assert (result.occasion, list_offered(result)) == ("work", set(BASICS))


def test_a_wish_goes_with_a_chosen_occasion():
    result = dress(*GUEST, event=Event(type="dinner"), everyday_request="no heels")
    assert result.occasion == "dinner"
    assert "Tan flats" in result.item_ids


def test_a_wish_that_the_closet_cannot_meet_is_said_to_be_missing():
    result = say("office, I want to wear a kilt", *BASICS)
    assert set(result.item_ids) == set(BASICS)
    assert "kilt" in read_lines(result, "shopping-gap-rules#R1")
    assert not result.shopping_suggestions


def test_a_wish_that_was_not_understood_is_named():
    result = say("office, I want to wear my zibellino", *BASICS)
    assert [each.is_understood for each in result.wishes] == [False]
    assert "zibellino" in result.summary


def test_a_piece_that_is_only_spoken_of_is_no_wish():
    assert not say("pick up my suit from the cleaners", *WEEKEND, "Navy suit").wishes


@pytest.mark.parametrize("wish", ["I'm sick of black and grey", "no heels", "I'm cycling there"])
def test_a_wish_alone_leaves_the_usual_day_as_it_is(wish):
    assert say(wish, *BASICS).situation.name == "work"
