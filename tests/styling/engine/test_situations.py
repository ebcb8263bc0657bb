"""What a situation asks for, how it is found, and how a person makes it their own."""

import pytest

from lab.evaluation.closets import VOCABULARY, name_piece
from styling.engine.request import Custom, Event, Profile
from styling.engine.result import Gap, Problem
from tests.styling.engine.wardrobes import (
    BASICS,
    dress,
    list_offered,
    list_outfits,
    read_lines,
    recall,
    say,
)

SUIT = ("White dress shirt", "Navy suit jacket", "Navy suit trousers", "Black dress shoes")
WEEKEND = ("Grey t-shirt", "Blue jeans", "White trainers")
KIT = ("Black sports top", "Black gym shorts", "Grey running shoes")


def test_a_funeral_is_dark_and_plain_however_lately_the_plain_dress_was_worn():
    closet = ("Black sequin mini dress", "Red midi dress", "Navy midi dress", "Black flats")
    result = say("my grandfather's funeral", *closet, history=recall({"Navy midi dress": 1}))
    assert list_outfits(result) == [{"Navy midi dress", "Black flats"}]
    assert "funeral" in read_lines(result, "occasion-rules#R7")


def test_a_closet_that_cannot_meet_the_code_gets_the_nearest_outfit_and_is_told():
    result = say("funeral", "Black sequin mini dress", "Green midi dress", "Black flats")
    assert "Green midi dress" in result.item_ids
    assert result.gaps
    assert "dark" in " ".join(result.missing)
    assert result.summary.startswith("The nearest that you have")
    assert "plain" not in result.summary


def test_rotation_never_outranks_a_code():
    rested = ("Grey waistcoat", "Beige linen suit", "Brown hiking boots", *WEEKEND)
    history = recall(dict.fromkeys(SUIT, 1), count=9)
    result = say("interview at a bank", *SUIT, *rested, temp_f=60, history=history)
    assert set(SUIT) <= set(result.item_ids)
    assert list_offered(result) <= {*SUIT, "Grey waistcoat"}


def test_a_mosque_gets_covered_arms_legs_and_hair():
    covered = {"White long-sleeve blouse", "Navy maxi skirt", "Black flats", "Grey silk scarf"}
    result = say("open day at the mosque", *covered, "Black leather mini skirt", "Pink tank top")
    assert list_outfits(result) == [covered]


@pytest.mark.parametrize("shoes", [(), ("Black shoes",)])
def test_working_from_home_in_the_cold_needs_nothing_for_outdoors(shoes):
    outdoors = ("Red ski jacket", "Navy wool coat", "Black gloves", "Grey scarf", "Black backpack")
    closet = ("Grey sweater", "Blue jeans", *shoes, *outdoors)
    result = say("working from home", *closet, temp_f=37)
    assert {"Grey sweater", "Blue jeans"} <= set(result.item_ids)
    assert list_offered(result).isdisjoint(outdoors)
    assert not result.gaps


def test_a_hike_gets_boots_and_no_finery():
    finery = ("White leather sneakers", "Pink pashmina", "Pearl necklace", "Cream silk blouse")
    sturdy = {"Green t-shirt", "Grey hiking trousers", "Brown hiking boots"}
    result = say("a ten-mile hike", *sturdy, *finery, "Blue jeans", temp_f=62)
    assert sturdy <= set(result.item_ids)
    assert list_offered(result).isdisjoint(finery)


def test_the_beach_takes_swimwear_and_an_ordinary_hot_day_does_not():
    closet = ("White t-shirt", "Khaki shorts", "Blue flip-flops", "Red swimsuit")
    assert "Red swimsuit" in say("beach day", *closet, temp_f=88).item_ids
    assert "Red swimsuit" not in list_offered(say("errands", *closet, temp_f=88))


@pytest.mark.parametrize(
    ("kit", "its_own_day", "other_day", "temp_f"),
    [
        ("Black cycling shoes", "road cycling", "gym", 66),
        ("Black football boots", "football training", "gym", 66),
        ("Red ski jacket", "skiing", "errands", 30),
        ("Yellow hi-vis vest", "building site", "errands", 66),
    ],
)
def test_specialist_kit_belongs_to_its_activity_only(kit, its_own_day, other_day, temp_f):
    closet = (*KIT, *WEEKEND, "Navy parka", kit)
    assert kit in say(its_own_day, *closet, temp_f=temp_f).item_ids
    history = recall(dict.fromkeys(closet[:-1], 1), count=9)
    assert kit not in list_offered(say(other_day, *closet, temp_f=temp_f, history=history))


def test_cycling_shoes_leave_a_gap_at_the_gym_sooner_than_be_worn():
    result = say("gym", *KIT[:2], "Black cycling shoes")
    assert (set(result.item_ids), result.gaps) == (set(KIT[:2]), (Gap.SHOES,))


@pytest.mark.parametrize("name", ["Red ski jacket", "Blue Hawaiian shirt", "Brown hiking boots"])
def test_a_name_gives_no_tag_that_the_piece_cannot_live_up_to(name):
    assert "formal" not in name_piece(name).tags


@pytest.mark.parametrize("name", ["Blue pyjamas", "Pink nightdress", "Black bra", "Grey boxers"])
@pytest.mark.parametrize("sentence", ["errands", "working from home", "gym"])
def test_underwear_and_nightwear_are_never_the_outfit(name, sentence):
    result = say(sentence, name, "White trainers")
    assert name not in list_offered(result)
    assert Gap.TOP in result.gaps


def test_worn_out_clothes_are_for_chores():
    old = ("Paint-stained t-shirt", "Worn-out jeans")
    assert set(old) <= set(say("painting the spare room", *WEEKEND, *old).item_ids)
    history = recall(dict.fromkeys(WEEKEND, 1), count=9)
    assert list_offered(say("coffee with Sam", *WEEKEND, *old, history=history)) == set(WEEKEND)


def test_a_persons_word_on_a_trait_beats_the_name():
    plain = name_piece("Black sequin midi dress", traits="not sparkly")
    assert plain.id in say("funeral", plain, "Black flats").item_ids
    sparkly = name_piece("Black midi dress", traits="sparkly")
    assert sparkly.id not in say("funeral", sparkly, "Black flats").item_ids


def test_dress_first_does_not_overdress():
    closet = ("Emerald evening gown", "Cream blouse", "Black trousers", "Black flats")
    assert "Emerald evening gown" not in list_offered(say("dinner out", *closet))
    assert "Emerald evening gown" in say("black tie dinner", *closet).item_ids


@pytest.mark.parametrize(
    ("sentence", "situation"),
    [
        ("my cousin's wedding", "wedding"),
        ("a wedding on the beach", "beach wedding"),
        ("buy wedding gift", "errands"),
        ("order flowers for the funeral", "errands"),
        ("working from the kitchen table", "working from home"),
        ("jury duty", "jury service"),
    ],
)
def test_the_whole_sentence_names_the_situation_and_no_stray_keyword(sentence, situation):
    assert say(sentence, *BASICS).situation.name == situation


def test_an_unclear_sentence_is_offered_three_situations_and_no_guess():
    result = say("frobnicating", *BASICS)
    assert result.problem == Problem.UNKNOWN_OCCASION
    assert len({each.name for each in result.likely}) == 3
    assert all(each.label in result.error for each in result.likely)


@pytest.mark.parametrize(
    "event",
    [
        Event(title="Wedding, black tie"),
        Event(title="Sam and Jo's wedding", notes="Carriages at midnight. Dress code: black tie."),
    ],
)
def test_a_stated_dress_code_beats_the_events_own(event):
    closet = (*SUIT, "Black tuxedo", "Black bow tie", "Navy tie")
    assert "Black tuxedo" not in dress(*closet, event=Event(title="Wedding")).item_ids
    assert {"Black tuxedo", "Black bow tie"} <= set(dress(*closet, event=event).item_ids)


def test_a_stray_keyword_in_the_notes_does_not_decide():
    event = Event(title="Team meeting", notes="Sign the card for Priya's wedding")
    assert dress(*BASICS, event=event).occasion == "work"


def test_a_wish_in_the_notes_binds():
    event = Event(title="Garden wedding", notes="No heels please.")
    result = dress("Green midi dress", "Gold heels", "Tan flats", event=event)
    assert list_offered(result) == {"Green midi dress", "Tan flats"}


MOURNING = ("Black midi dress", "White midi dress", "Coral midi dress", "Black flats")


def test_a_funeral_can_ask_for_bright_colours():
    result = say("funeral, bright colours please", *MOURNING)
    assert "Coral midi dress" in result.item_ids
    assert not result.gaps


def test_a_persons_custom_changes_that_situation_and_no_other():
    profile = Profile(customs=(Custom(name="funeral", wishes="wear white, no black dress"),))
    result = say("Nani's funeral", *MOURNING, profile=profile)
    assert "White midi dress" in result.item_ids
    assert not result.gaps
    assert "wear white" in read_lines(result, "occasion-rules#R9")
    assert "White midi dress" not in say("a wedding", *MOURNING, profile=profile).item_ids


def test_an_office_can_be_jeans():
    profile = Profile(customs=(Custom(name="work", wishes="jeans are fine"),))
    closet = ("White shirt", "Blue jeans", "Brown loafers")
    assert dress(*closet).gaps == (Gap.BOTTOM,)
    result = dress(*closet, profile=profile)
    assert (set(result.item_ids), result.gaps) == (set(closet), ())


def test_a_person_can_add_a_situation_of_their_own():
    profile = Profile(customs=(Custom(name="Zorbs", like="running", phrases=("zorb night",)),))
    assert say("zorb night", *KIT, *BASICS).situation != VOCABULARY.find_situation("running")
    result = say("zorb night", *KIT, *BASICS, profile=profile)
    assert (result.situation.name, set(result.item_ids)) == ("Zorbs", set(KIT))


def test_shoes_alone_are_not_called_the_nearest_outfit():
    result = say("funeral", "Black sequin mini dress", "Black flats")
    assert result.summary.startswith("Nothing in your closet makes an outfit for a funeral.")


def test_black_tie_at_a_funeral_is_only_the_tie():
    tuxedo = ("Black tuxedo jacket", "Black tuxedo trousers", "Black bow tie")
    event = Event(title="Joan's funeral", notes="Dark suit, black tie.")
    result = dress(*SUIT, *tuxedo, "Black silk tie", event=event)
    assert {*SUIT, "Black silk tie"} <= set(result.item_ids)
    assert list_offered(result).isdisjoint(tuxedo)
