"""Filters, rejections and the gaps that they leave."""

from dataclasses import replace

import pytest

from lab.evaluation.closets import load_closet, name_piece
from styling.engine import suggest
from styling.engine.past import Rejection, RejectionReason, read_reason
from styling.engine.request import Profile, Weather, WishlistEntry
from styling.engine.result import Gap
from tests.styling.engine.wardrobes import BASICS, TWIN, dress, list_offered, read_lines, wear
from wardrobe.vocabulary.terms import Availability, Slot


def reject(item_id, reason="", **more):
    return (Rejection(item_id=item_id, reason=reason, **more),)


@pytest.mark.parametrize(
    "stated",
    [
        {"availability": Availability.IN_LAUNDRY},
        {"awaits_review": True},
        {"tags": ["versatile"]},
        {"tags": []},
    ],
)
def test_tags_and_readiness_are_never_relaxed(stated):
    assert dress(name_piece("White shirt", **stated), *BASICS[1:]).gaps == (Gap.TOP,)


def test_the_season_gives_way_only_in_a_slot_that_would_be_empty():
    summer = [name_piece(name, seasons=["summer"]) for name in ("White shirt", "Black chinos")]
    result = dress(*summer, *BASICS[1:], temp_f=62)
    assert set(result.item_ids) == set(BASICS)
    assert read_lines(result, "wardrobe-filtering-rules#R4").startswith("White shirt")


def test_a_rejection_heads_the_trail_and_the_other_pieces_stay():
    request = replace(load_closet("large"), weather=Weather(temp_f=50))
    before = suggest(request)
    shoes = next(each.piece for each in before.outfit if each.slot == Slot.SHOES)
    after = suggest(
        replace(request, rejections=reject(shoes.id, "they squeak"), previous_ids=before.item_ids)
    )
    assert after.trail[0].text == f"{shoes.name}: left out, because you said “they squeak”."
    assert after.removed_ids == (shoes.id,)
    assert len(after.added_ids) == 1


def test_the_previous_outfit_is_worked_out_when_it_is_not_sent():
    result = dress(*BASICS, TWIN, rejections=reject("White shirt"))
    assert (result.removed_ids, result.added_ids) == (("White shirt",), (TWIN,))


def test_a_piece_that_no_longer_goes_with_the_rest_is_changed_too():
    closet = ("White shirt", "Red floral shirt", "Green checked trousers", *BASICS[1:])
    previous = ("White shirt", "Green checked trousers", "Black shoes")
    assert "Navy trousers" in wear(*closet, rejections=reject("White shirt"), previous_ids=previous)


def test_a_rejection_beats_a_pin():
    assert "White shirt" not in wear(
        *BASICS, rejections=reject("White shirt"), pinned_ids=("White shirt",)
    )


def test_a_permanent_rejection_binds_without_a_line():
    result = dress(*BASICS, TWIN, rejections=reject("White shirt", permanent=True))
    assert "White shirt" not in result.item_ids
    assert not result.rejected


@pytest.mark.parametrize(
    ("reason", "steered"),
    [
        (RejectionReason.TOO_FORMAL, "White t-shirt"),
        ("not smart enough", "White twill dress shirt"),
        (RejectionReason.NOT_MODEST, "White plain long-sleeve top"),
        (RejectionReason.COLOR, "Black shirt"),
        ("itchy", "White polo"),
        ("I'd be too cold", "White turtleneck"),
    ],
)
def test_the_reason_steers_the_replacement(reason, steered):
    closet = (*BASICS, "White oxford shirt", name_piece(steered, tags=["work"]))
    assert steered not in wear(*closet, temp_f=65, rejections=reject("White shirt"))
    assert steered in wear(*closet, temp_f=65, rejections=reject("White shirt", reason))


@pytest.mark.parametrize("others", [(), ("Pink shirt",), ("Navy cocktail dress",)])
def test_too_formal_never_brings_something_more_formal(others):
    closet = (*BASICS, "White dress shirt", *others)
    result = dress(*closet, rejections=reject("White shirt", RejectionReason.TOO_FORMAL))
    assert list_offered(result) == {*BASICS[1:], *others} - {"Navy cocktail dress"}


def test_too_casual_never_brings_something_more_casual():
    result = dress(*BASICS, "Grey t-shirt", rejections=reject("White shirt", "too casual"))
    assert result.empty_places == (Gap.TOP,)


@pytest.mark.parametrize("reason", list(RejectionReason))
def test_each_reason_is_recognised_by_its_own_label(reason):
    assert read_reason(reason.label) == read_reason(reason.value) == reason


def test_a_piece_said_to_be_dirty_can_be_marked_for_the_laundry():
    assert (
        dress(*BASICS, rejections=reject("White shirt", "it's in the wash"))
        .rejected[0]
        .offers_laundry
    )


def test_a_piece_in_the_laundry_is_named_instead_of_a_purchase():
    result = dress(name_piece("White shirt", availability=Availability.IN_LAUNDRY), *BASICS[1:])
    assert "in the laundry" in read_lines(result, "shopping-gap-rules#R1")
    assert not result.shopping_suggestions


def test_the_nearest_owned_piece_is_offered():
    trainers = name_piece("White trainers", tags=["casual"])
    (offer,) = dress(
        "White t-shirt", "Black leggings", "Black heels", trainers, occasion="gym"
    ).offers
    assert (offer.piece, offer.tag) == (trainers, "gym")


def test_trainers_are_not_offered_for_a_gala():
    assert not dress("Black dress", "White trainers", occasion="formal").offers


def test_an_empty_closet_gets_gaps_two_suggestions_and_no_dress_to_buy():
    result = dress(occasion="formal", temp_f=30, favorite_stores=("Arket",))
    assert set(result.gaps) == set(Gap) - {Gap.ACCESSORY}
    assert len(result.shopping_suggestions) == 2
    assert all("Arket" in text and "dress" not in text for text in result.shopping_suggestions)


def test_shopping_suggestions_can_be_switched_off():
    result = dress(profile=Profile(shopping_suggestions=False))
    assert result.gaps
    assert not result.shopping_suggestions


def test_only_the_wish_that_closes_the_gap_is_mentioned():
    wishlist = (
        WishlistEntry(name="Linen blazer", category="outerwear"),
        WishlistEntry(name="Camel coat", category="outerwear"),
    )
    said = read_lines(dress(*BASICS, temp_f=35, wishlist=wishlist), "shopping-gap-rules#R7")
    assert "Camel coat" in said
    assert "blazer" not in said
