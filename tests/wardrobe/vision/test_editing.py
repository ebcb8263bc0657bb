import pytest
from PIL import Image

from tests.wardrobe.vision.drawn import NAVY, RED, SIZE, draw_photo, draw_shape, encode, overlap
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import (
    Box,
    crop_picture,
    decode_mask,
    encode_renditions,
    turn_renditions,
)
from wardrobe.vision.pipeline import apply_mask

UPPER, LOWER = draw_shape(box=(60, 10, 240, 190)), draw_shape(box=(60, 210, 240, 390))
STORED = encode_renditions(draw_photo((RED, UPPER), (NAVY, LOWER)), mask=UPPER)


def test_a_quarter_turn_is_clockwise_and_takes_the_mask_along():
    turned = turn_renditions(picture=STORED.picture, mask=STORED.mask, quarter_turns=1)
    picture = decode_picture(turned.picture)
    assert picture.size == SIZE[::-1]
    assert picture.getpixel((300, 150)) == pytest.approx(RED, abs=15)
    assert overlap(decode_mask(turned.mask), UPPER.transpose(Image.Transpose.ROTATE_270)) == 1


def test_a_plain_photo_turns_without_gaining_a_cutout():
    assert turn_renditions(picture=STORED.picture, mask=None, quarter_turns=-1).cutout is None


def test_a_crop_stops_at_the_edge_of_the_picture():
    crop = decode_picture(crop_picture(STORED.picture, box=Box(-50, 200, 900, 900)))
    assert crop.size == (300, 200)
    assert crop.getpixel((150, 100)) == pytest.approx(NAVY, abs=15)


@pytest.mark.parametrize("box", [Box(0, 0, 5, 300), Box(200, 200, 10, 10), Box(400, 0, 600, 99)])
def test_a_box_that_holds_nothing_is_refused(box):
    with pytest.raises(PictureError, match="too small"):
        crop_picture(STORED.picture, box=box)


def test_colours_follow_an_edited_mask_and_the_picture_is_untouched(vocabulary):
    cutout = apply_mask(picture=STORED.picture, mask=encode(LOWER), vocabulary=vocabulary)
    assert [color.name for color in cutout.colors] == ["navy"]
    assert cutout.renditions.picture == STORED.picture
    assert overlap(decode_mask(cutout.renditions.mask), LOWER) == 1
    assert not cutout.can_be_refined


def test_a_mask_may_come_from_a_smaller_canvas_with_its_erasures_see_through(vocabulary):
    canvas = Image.new("RGBA", (150, 200), "white")
    canvas.putalpha(LOWER.resize(canvas.size))
    cutout = apply_mask(picture=STORED.picture, mask=encode(canvas), vocabulary=vocabulary)
    assert overlap(decode_mask(cutout.renditions.mask), LOWER) > 0.95


def test_the_plain_photo_has_no_cutout_and_is_coloured_by_its_middle(vocabulary):
    cutout = apply_mask(picture=encode(draw_photo()), mask=None, vocabulary=vocabulary)
    assert cutout.renditions.cutout is None
    assert cutout.renditions.mask is None
    assert decode_picture(cutout.renditions.picture).size == SIZE
    assert cutout.colors[0].basic == "blue"


def test_a_mask_with_nothing_left_is_refused(vocabulary):
    with pytest.raises(PictureError, match="erased"):
        apply_mask(picture=STORED.picture, mask=encode(Image.new("L", SIZE)), vocabulary=vocabulary)
