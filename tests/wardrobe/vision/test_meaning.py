"""What SigLIP adds, and what stays the same without it."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from tests.wardrobe.vision.drawn import NAVY, RED, SIZE, WHITE, draw_photo, draw_shape, encode
from wardrobe.vision.findings import Example, Field, ReviewReason
from wardrobe.vision.pictures.renditions import decode_mask
from wardrobe.vision.pipeline import apply_mask, read_photo, refine_reading

pytestmark = pytest.mark.usefixtures("siglip")

PHOTO = encode(draw_photo())


def draw_scarf():
    """Striped, fringed, and folded into two legs."""
    cloth = Image.new("L", SIZE)
    pen = ImageDraw.Draw(cloth)
    pen.line([(95, 330), (125, 70), (175, 70), (205, 330)], fill=255, width=62, joint="curve")
    stripes = Image.fromarray(np.asarray(cloth) * (np.arange(400) % 44 < 16)[:, None])
    for x in (*range(67, 126, 8), *range(177, 236, 8)):
        pen.line([(x, 325), (x, 368)], fill=255, width=3)
    return encode(draw_photo((RED, cloth), (WHITE, stripes)))


def test_a_scarf_is_named_although_no_fitted_photo_shows_one(read):
    reading = read(draw_scarf())
    assert reading.guesses[0].kind == "scarf"
    assert ReviewReason.UNFAMILIAR not in reading.review_reasons
    assert reading.attributes == {}


def test_a_scarf_like_one_that_the_person_confirmed_is_not_questioned(read):
    example = Example(embedding=read(draw_scarf()).embedding, kind="scarf")
    assert read(draw_scarf(), examples=[example]).doubtful_fields in {(), (Field.COLOR,)}


def test_without_siglip_a_photo_is_still_read_and_has_the_same_embedding(
    read, backbone_alone, vocabulary
):
    alone, both = read_photo(PHOTO, models=backbone_alone, vocabulary=vocabulary), read(PHOTO)
    assert (alone.guesses[0].type, alone.colors[0].name) == ("top", "navy")
    assert alone.guesses != both.guesses
    assert alone.embedding == both.embedding


def test_an_edit_takes_its_colour_from_what_is_kept(models, vocabulary):
    badge = draw_shape(box=(15, 330, 75, 395))
    picture = encode(draw_photo((NAVY, draw_shape()), (RED, badge)))
    cut = apply_mask(picture=picture, mask=encode(badge), vocabulary=vocabulary, models=models)
    assert [color.basic for color in cut.colors] == ["red"]


def refine(reading, *, removed, models, vocabulary, monkeypatch):
    remover = SimpleNamespace(find_mask=lambda picture: removed)
    monkeypatch.setattr(models, "load_remover", lambda: remover)
    return refine_reading(reading, models=models, vocabulary=vocabulary)


def test_a_refinement_that_barely_moves_the_mask_keeps_the_colours(
    read, models, vocabulary, monkeypatch
):
    reading = read(PHOTO)
    monkeypatch.setattr(models, "find_siglip", pytest.fail)
    same = decode_mask(reading.renditions.mask)
    refined = refine(
        reading, removed=same, models=models, vocabulary=vocabulary, monkeypatch=monkeypatch
    )
    assert (reading.can_be_refined, refined.can_be_refined) == (True, False)
    assert (refined.colors, refined.color_confidence) == (reading.colors, reading.color_confidence)


def test_a_refinement_that_finds_the_garment_colours_it_afresh(
    read, models, vocabulary, monkeypatch
):
    whole = encode(Image.new("L", SIZE, 255))
    reading = read(PHOTO)
    lost = replace(reading, colors=(), renditions=replace(reading.renditions, mask=whole))
    refined = refine(
        lost, removed=draw_shape(), models=models, vocabulary=vocabulary, monkeypatch=monkeypatch
    )
    assert [color.name for color in refined.colors] == ["navy"]
