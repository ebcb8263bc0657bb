"""Which drawing stands for which kind."""

import pytest

from wardrobe.drawings.drawing import choose_drawing, list_drawings
from wardrobe.vocabulary.lookup import load_shipped_vocabulary
from wardrobe.vocabulary.terms import Slot

KINDS = load_shipped_vocabulary().kinds


def test_no_shipped_kind_falls_back_on_its_slot() -> None:
    unknown = [
        kind.name
        for kind in KINDS
        if len({choose_drawing(kind=kind.name, slot=slot) for slot in Slot}) > 1
    ]

    assert unknown == []


def test_the_drawings_are_exactly_those_that_shipped_kinds_use() -> None:
    assert {choose_drawing(kind=kind.name, slot=kind.slot) for kind in KINDS} == list_drawings()


@pytest.mark.parametrize("slot", Slot)
def test_an_unknown_kind_is_drawn_as_something_worn_in_the_same_place(slot: Slot) -> None:
    neighbours = {choose_drawing(kind=kind.name, slot=slot) for kind in KINDS if kind.slot == slot}

    assert choose_drawing(kind="heirloom", slot=slot) in neighbours


def test_case_and_spacing_do_not_matter() -> None:
    assert choose_drawing(kind=" Trench  Coat", slot=Slot.COAT) == "trench-coat"
