"""Reading the occasion, and what each occasion needs."""

from datetime import timedelta

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY, load_closet, name_piece
from styling.engine import build_piece
from styling.engine.reading import read_situation
from styling.engine.request import Event, Profile
from styling.engine.result import Gap, Problem, StepStatus
from tests.styling.engine.wardrobes import BASICS, dress, read_lines, recall, wear
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Formality, ItemType, Occasion, Slot


@pytest.mark.parametrize(
    ("text", "occasion", "formality"),
    [
        ("Workout", "gym", "athletic"),
        ("work dinner", "dinner", "business"),
        ("dinner with my boss", "dinner", "business"),
        ("update meeting", "work", "smart_casual"),
        ("not formal", "casual", "casual"),
        ("dinner, not formal", "dinner", "smart_casual"),
        ("SOIRÉE", "dinner", "smart_casual"),
        ("school run", "casual", "casual"),
        ("baby shower", "casual", "smart_casual"),
        ("Jo's bridal shower", "casual", "smart_casual"),
        ("afternoon tea", "casual", "smart_casual"),
        ("baby shower dinner", "dinner", "smart_casual"),
        ("gym after work", "gym", "athletic"),
        ("office then drinks", "work", "smart_casual"),
        ("haircut then the wedding", "formal", "formal"),
        ("Buy wedding gift", "casual", "casual"),
        ("Book a restaurant for our anniversary", "casual", "casual"),
        ("Collect my suit for the wedding", "casual", "casual"),
        ("Wedding dress fitting", "casual", "casual"),
        ("buy a gift then the wedding", "formal", "formal"),
        ("pick up Sam for the wedding", "formal", "formal"),
        ("book club dinner", "dinner", "smart_casual"),
        ("pay review", "work", "smart_casual"),
        ("resturant at 8", "dinner", "smart_casual"),
        ("smart casual dinner", "dinner", "smart_casual"),
        ("casual day at the office", "work", "casual"),
        ("yoga is cancelled, so brunch", "casual", "casual"),
        ("running late for the office", "work", "smart_casual"),
        ("my son's tennis", "casual", "casual"),
        ("I don't want anything formal", "casual", "casual"),
        ("skipping the gym for brunch", "casual", "casual"),
    ],
)
def test_the_most_specific_phrase_names_the_occasion(text, occasion, formality):
    reading = read_situation(text, VOCABULARY)
    assert (reading.occasion, reading.formality) == (occasion, formality)


@pytest.mark.parametrize("text", ["booking", "friends tonight", "causal"])
def test_a_faint_likeness_is_not_enough(text):
    assert read_situation(text, VOCABULARY) is None


def test_an_unknown_sentence_is_answered_with_the_five_tags():
    result = dress(*BASICS, occasion=None, everyday_request="frobnicating")
    assert result.problem == Problem.UNKNOWN_OCCASION
    assert not result.outfit
    assert all(tag in result.error for tag in Occasion)


@pytest.mark.parametrize("event", [None, Event(title="Xyzzy")])
@pytest.mark.parametrize(("days_on", "usual"), [(0, "work"), (5, "casual")])
def test_with_nothing_to_go_on_it_is_the_usual_day(event, days_on, usual):
    result = dress(*BASICS, event=event, date=MONDAY + timedelta(days_on))
    assert result.occasion == usual
    assert "usual day" in read_lines(result, "occasion-rules#R1")
    assert result.steps[0].status == StepStatus.FALLBACK


def test_an_events_type_beats_its_title():
    assert dress(*BASICS, event=Event(title="Gym", type="dinner")).occasion == "dinner"


def test_the_dress_code_sets_the_formality_of_ordinary_work_only():
    profile = Profile(dress_code=Formality.CASUAL)
    assert dress(*BASICS, profile=profile).event.formality == "casual"
    assert (
        dress(*BASICS, profile=profile, event=Event(title="Interview")).event.formality
        == "business"
    )


def test_travel_leans_to_comfort():
    closet = ("White t-shirt", "Denim jeans", "Grey joggers", "White trainers")
    assert "Denim jeans" in wear(*closet, occasion="casual")
    assert "Grey joggers" in wear(*closet, event=Event(title="Flight to Rome"))


@pytest.mark.parametrize(
    "text",
    [
        "make me look thinner at dinner",
        "hide my belly",
        "do I look fat in this",
        "what's trending",
        "what should I buy",
    ],
)
def test_requests_outside_its_job_are_declined(text):
    result = dress(*BASICS, occasion=None, everyday_request=text)
    assert result.problem == Problem.DECLINED
    assert result.trail[0].rule_id == "privacy-guidelines#R8"
    assert not result.outfit


@pytest.mark.parametrize(
    "text",
    ["dinner at a trendy restaurant", "food shopping", "body pump", "hide and seek in the park"],
)
def test_innocent_sentences_are_not_declined(text):
    assert dress(*BASICS, occasion=None, everyday_request=text).error is None


@pytest.mark.parametrize("occasion", list(Occasion))
@pytest.mark.parametrize("temp_f", [30, 50, 65, 85])
def test_a_closet_of_unedited_photos_covers_every_occasion(occasion, temp_f):
    result = dress(*load_closet("photos").closet, occasion=occasion, temp_f=temp_f)
    assert set(result.gaps) <= ({Gap.OUTERWEAR} if occasion == "gym" else set())


def test_formal_separates_need_a_tailored_jacket():
    assert dress(*BASICS, occasion="formal").gaps == (Gap.OUTERWEAR,)
    assert "Navy blazer" in wear(*BASICS, "Navy blazer", occasion="formal", temp_f=95)


def test_a_formal_dress_comes_before_other_dresses():
    assert "Red evening dress" in wear(
        *BASICS, "Black dress", "Red evening dress", occasion="formal"
    )


def test_separates_take_over_from_a_dress_worn_lately():
    closet = (*BASICS, "Black dress")
    assert "Black dress" in wear(*closet, occasion="dinner", history=recall({"Black dress": 15}))
    assert wear(*closet, occasion="dinner", history=recall({"Black dress": 2})) == set(BASICS)


def test_a_dress_worn_yesterday_is_better_than_nothing():
    worn = wear("Black dress", "Black shoes", occasion="dinner", history=recall({"Black dress": 1}))
    assert "Black dress" in worn


def test_what_is_always_worn_is_worn_and_no_kind_twice():
    worn = wear(*BASICS, "Gold watch", "Silver watch", "Navy headscarf")
    assert "Navy headscarf" in worn
    assert len(worn & {"Gold watch", "Silver watch"}) == 1


def test_a_tie_needs_a_shirt():
    suit = ("Navy trousers", "Navy blazer", "Black shoes", "Navy tie")
    assert "Navy tie" in wear("White shirt", *suit, occasion="formal")
    assert "Navy tie" not in wear("White blouse", *suit, occasion="formal")


def test_an_outfit_built_around_shorts_has_no_second_bottom():
    result = dress(*BASICS, "Khaki shorts", temp_f=30, pinned_ids=("Khaki shorts",))
    assert [each.piece.id for each in result.outfit if each.slot == Slot.LOWER] == ["Khaki shorts"]
    assert "pinned by you" in read_lines(result, "occasion-rules#R6")


@pytest.mark.parametrize("pins", [("White shirt", "Red polo"), ("Red dress", "Navy trousers")])
def test_pins_are_never_refused(pins):
    assert set(pins) <= wear(*BASICS, "Red polo", "Red dress", pinned_ids=pins)


def test_a_pin_that_is_not_owned_is_an_error():
    assert dress(*BASICS, pinned_ids=("Not mine",)).problem == Problem.PINS


def test_a_suit_is_worn_whole():
    jacket = name_piece("Grey suit jacket", linked_id="Grey suit trousers")
    closet = (*BASICS, jacket, "Grey suit trousers", "Black blazer")
    assert jacket.id in wear(*closet, pinned_ids=("Grey suit trousers",))
    assert "Grey suit trousers" in wear(*closet, pinned_ids=(jacket.id,))
    assert jacket.id not in wear(*closet, temp_f=62, pinned_ids=("Navy trousers",))


def test_a_custom_kind_is_worn_in_its_slot():
    kind = Kind(
        name="sari",
        label="Sari",
        type=ItemType.DRESS,
        slot=Slot.ONE_PIECE,
        formality=Formality.FORMAL,
    )
    sari = build_piece(
        vocabulary=VOCABULARY, id="sari", name="Silk sari", type=kind.type, kind=kind
    )
    assert wear(*BASICS, sari, occasion="formal") == {"sari", "Black shoes"}
