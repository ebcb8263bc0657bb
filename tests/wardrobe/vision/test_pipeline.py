import pytest
from PIL import ExifTags, Image

from tests.wardrobe.vision.drawn import (
    NAVY,
    RED,
    TROUSERS,
    WHITE,
    draw_photo,
    draw_shape,
    encode,
    overlap,
)
from wardrobe.vision.findings import Example, Field, ReviewReason, find_same_garment
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.pictures.renditions import crop_picture, decode_mask, find_box
from wardrobe.vision.pipeline import read_photo, refine_cutout, refine_reading

PHOTO = encode(draw_photo())


@pytest.fixture(scope="module")
def reading(read):
    return read(PHOTO)


def test_a_garment_is_cut_out_coloured_and_named(reading):
    assert overlap(decode_mask(reading.renditions.mask), draw_shape()) > 0.96
    box = find_box(decode_mask(reading.renditions.mask))
    assert box == pytest.approx(draw_shape().getbbox(), abs=5)
    assert [color.name for color in reading.colors] == ["navy"]
    assert reading.guesses[0].type == "top"
    assert reading.proposed_boxes == ()
    assert set(reading.timings) == {"decode", "locate", "cut_out", "classify", "encode"}


def test_the_cutout_has_no_halo_of_floor(reading):
    cutout = decode_picture(reading.renditions.cutout)
    on_black = Image.alpha_composite(Image.new("RGBA", cutout.size, "black"), cutout)
    floor_pixels = sum(on_black.getchannel("R").histogram()[90:])
    assert floor_pixels < 20  # of an outline more than a thousand long


def test_a_photo_stored_on_its_side_reads_as_the_upright_one(read, reading):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    turned = read(encode(draw_photo().transpose(Image.Transpose.ROTATE_90), exif=exif))
    assert (turned.guesses, turned.renditions) == (reading.guesses, reading.renditions)


def test_a_picture_that_arrives_cut_out_keeps_its_transparency(read):
    picture = draw_photo()
    picture.putalpha(draw_shape(TROUSERS))
    reading = read(encode(picture))
    assert decode_mask(reading.renditions.mask).tobytes() == draw_shape(TROUSERS).tobytes()
    assert not reading.can_be_refined


def test_a_white_shirt_on_a_white_sheet_is_whole_or_flagged(read):
    reading = read(encode(draw_photo((WHITE, draw_shape()), floor=(232, 232, 230))))
    is_whole = overlap(decode_mask(reading.renditions.mask), draw_shape()) > 0.9
    assert is_whole or ReviewReason.DOUBTFUL_CUTOUT in reading.review_reasons


def test_a_bare_floor_goes_to_review_with_nothing_assumed(read):
    reading = read(encode(draw_photo((NAVY, Image.new("L", (300, 400))))))
    assert ReviewReason.UNFAMILIAR in reading.review_reasons
    assert Field.KIND in reading.doubtful_fields
    assert not reading.attributes


@pytest.mark.parametrize("size", [(1, 1), (2, 900), (900, 3)])
def test_a_picture_of_any_shape_is_read(read, size):
    assert read(encode(Image.new("RGB", size, RED))).needs_review


def test_garments_laid_side_by_side_get_a_box_each(read):
    size = (520, 360)
    shirt = draw_shape(box=(20, 50, 250, 300), size=size)
    trousers = draw_shape(TROUSERS, box=(280, 30, 500, 330), size=size)
    reading = read(encode(draw_photo((RED, shirt), (NAVY, trousers), size=size)))
    left, right = sorted(reading.proposed_boxes)
    assert ReviewReason.SEVERAL_GARMENTS in reading.review_reasons
    assert right == pytest.approx(trousers.getbbox(), abs=25)
    assert read(crop_picture(reading.renditions.picture, box=left)).colors[0].basic == "red"


def test_a_correction_teaches_a_kind_that_no_head_knows(read, reading):
    again = encode(draw_photo((NAVY, draw_shape(box=(40, 80, 265, 320)))))
    taught = read(again, examples=[Example(embedding=reading.embedding, kind="scarf")])
    assert (taught.guesses[0].kind, taught.guesses[0].type) == ("scarf", "accessory")
    assert ReviewReason.UNFAMILIAR not in taught.review_reasons


def test_a_garment_is_known_again_on_another_floor_but_not_in_another_colour(read, reading):
    closet = {"navy shirt": reading.embedding}
    moved = draw_photo((NAVY, draw_shape(box=(50, 60, 266, 294))), floor=(190, 190, 185))
    assert find_same_garment(read(encode(moved)).embedding, closet) == "navy shirt"
    red = read(encode(draw_photo((RED, draw_shape()))))
    assert find_same_garment(red.embedding, closet) is None


def test_with_no_model_the_photo_is_kept_for_later(no_models, vocabulary):
    reading = read_photo(PHOTO, models=no_models, vocabulary=vocabulary)
    assert ReviewReason.NO_MODEL in reading.review_reasons
    assert decode_picture(reading.renditions.picture).size == (300, 400)


def test_without_rembg_the_quick_cutout_stands(reading, backbone_alone, vocabulary):
    stored = reading.renditions
    with pytest.raises(ModelUnavailableError):
        refine_cutout(
            picture=stored.picture, mask=stored.mask, models=backbone_alone, vocabulary=vocabulary
        )
    assert refine_reading(reading, models=backbone_alone, vocabulary=vocabulary) is reading


@pytest.mark.slow
def test_rembg_refines_the_cutout_and_leaves_the_guesses(reading, models, vocabulary):
    try:
        models.load_remover()
    except ModelUnavailableError:
        pytest.skip("u2net is absent: set REMBG_HOME to what scripts/fetch-test-weights prints.")
    refined = refine_reading(reading, models=models, vocabulary=vocabulary)
    assert (reading.can_be_refined, refined.can_be_refined) == (True, False)
    assert overlap(decode_mask(refined.renditions.mask), draw_shape()) > 0.96
    assert refined.guesses == reading.guesses
    assert refined.renditions.picture == reading.renditions.picture
