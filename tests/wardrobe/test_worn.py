"""Outfits that people really wear can be built and logged."""

from lab.evaluation.worn import FITTING, measure, read_outfits

# A sample keeps it quick. The first outfit with each label is tried as well.
EVERY = 10


def test_real_outfits_are_built_and_logged_with_each_piece_in_a_fitting_kind(closet, shared):
    outfits = read_outfits(shared / "worn" / "outfits.csv")
    firsts = [next((each for each in outfits if label in each), None) for label in FITTING]

    tally = measure(closet, [*outfits[::EVERY], *filter(None, firsts)])

    assert tally.passed >= 0.95 * tally.outfits, tally.faults


def test_a_kind_chosen_by_hand_and_a_refusal_are_counted_apart(closet):
    layered = ["t-shirt", "shirt", "dress", "jeans", "jacket", "coat", "boots", "bag", "purse"]

    tally = measure(closet, [layered, ["vest", "shirt", "pants"], []])

    assert (tally.outfits, tally.passed, tally.unaided) == (3, 2, 1)
    assert tally.misread == {"vest": "tank top"}
    assert tally.faults == {"Choose at least one piece.": 1}
