from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor

from tests.wardrobe.vision.drawn import NAVY, RED, WHITE, draw_photo, draw_shape, encode
from wardrobe.vision.findings import Field
from wardrobe.vision.pipeline import apply_mask

SHIRT = draw_shape()


@pytest.fixture
def cut(vocabulary):
    def cut(picture, *, vocabulary=vocabulary, models=None):
        picture = encode(picture, compress_level=0)
        return apply_mask(picture=picture, mask=encode(SHIRT), vocabulary=vocabulary, models=models)

    return cut


def light(picture, gains):
    return Image.fromarray((np.asarray(picture) * gains).clip(0, 255).astype(np.uint8))


@pytest.mark.parametrize(
    "name", ["black", "white", "grey", "navy", "burgundy", "olive", "beige", "brown", "pink"]
)
def test_a_plain_garment_gets_its_own_name_whatever_the_floor(cut, vocabulary, name):
    color = ImageColor.getrgb(vocabulary.find_color(name).hex)
    (found,) = cut(draw_photo((color, SHIRT), floor=(205, 205, 205))).colors
    assert (found.name, found.weight) == (name, 1)


def test_navy_in_dim_light_is_not_black(cut):
    assert cut(light(draw_photo((NAVY, SHIRT)), 0.7)).colors[0].basic == "blue"


def test_white_half_in_shadow_is_only_white(cut):
    shade = np.where(np.arange(300) < 150, 0.68, 0.9)[:, None]
    found = cut(light(draw_photo((WHITE, SHIRT)), shade)).colors
    assert [color.basic for color in found] == ["white"]


def test_stripes_give_both_colours_and_not_their_blend(cut):
    stripes = np.asarray(SHIRT) * (np.arange(400) % 20 < 7)[:, None]
    first, second = cut(draw_photo((WHITE, SHIRT), (RED, Image.fromarray(stripes)))).colors
    assert (first.basic, second.basic) == ("white", "red")
    assert second.weight == pytest.approx(0.35, abs=0.05)


def test_a_colour_between_two_names_is_doubtful_but_needs_no_review(cut):
    steps = [cut(draw_photo(((n, n, n), SHIRT))) for n in range(40, 110, 6)]
    assert (steps[0].colors[0].basic, steps[-1].colors[0].basic) == ("black", "grey")
    assert any(each.doubtful_fields == (Field.COLOR,) for each in steps)
    assert not any(each.needs_review for each in steps)


def test_only_colours_that_staff_have_kept_are_named(cut, vocabulary):
    kept = tuple(color for color in vocabulary.colors if color.basic != "blue")
    (found,) = cut(draw_photo(), vocabulary=replace(vocabulary, colors=kept)).colors
    assert found.name in {color.name for color in kept}


def test_an_edit_that_changes_nothing_keeps_the_first_verdict(cut, read, models):
    picture = draw_photo(((70, 74, 84), SHIRT))
    first, edited = read(encode(picture)), cut(picture, models=models)
    assert edited.colors[0].name == first.colors[0].name
    assert edited.color_confidence == pytest.approx(first.color_confidence, abs=0.05)


def test_an_edit_is_coloured_even_when_the_model_is_missing(cut, no_models):
    assert cut(draw_photo(), models=no_models).colors[0].name == "navy"
