"""The tones derived from a colour keep a garment readable."""

import pytest
from PIL import ImageColor

from wardrobe.drawings.drawing import derive_tones
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


def measure_gap(one: str, other: str) -> int:
    greys = [ImageColor.getcolor(color, "L") for color in (one, other)]
    assert isinstance(greys[0], int)
    assert isinstance(greys[1], int)
    return abs(greys[0] - greys[1])


@pytest.mark.parametrize(("color", "ground"), [("#f7f7f5", "#f3eee6"), ("#1b1b1d", "#35302b")])
def test_an_outline_parts_a_garment_from_a_ground_of_its_own_shade(color: str, ground: str) -> None:
    assert measure_gap(derive_tones(color=color).line, ground) > 40


def test_seams_and_prints_show_on_every_named_colour() -> None:
    for color in load_shipped_vocabulary().colors:
        tones = derive_tones(color=color.hex)

        assert measure_gap(tones.line, color.hex) > 25, color.name
        assert measure_gap(tones.ink, color.hex) > 60, color.name
