"""The real networks, on photos of people that were kept out of fitting."""

import json
import re
from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command
from PIL import Image

from lab.training.worn.dataset import Split, list_worn
from lab.training.worn.evaluate import report_masks, undress
from lab.training.worn.views import Framing, draw_view, select_parts
from tests.wardrobe.vision.drawn import encode, overlap
from wardrobe.vision.findings import Aim, ReviewReason
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.wearer.parsing import Part


@pytest.fixture(scope="module")
def person(shared):
    """The first who wears a T-shirt, trousers and shoes, and no coat."""
    for photo in list_worn(shared / "worn", Split.HELD_OUT):
        worn = {photo.labels[value] for value in np.unique(photo.load()[1])}
        layers = {"coat", "jacket", "blazer", "sweater", "vest", "suit", "scarf"}
        if {"t-shirt", "shoes"} <= worn and worn & {"pants", "jeans"} and not worn & layers:
            return photo
    raise LookupError


def test_classify_writes_a_mask_for_each_garment(person, models, tmp_path):
    out, values = StringIO(), person.load()[1]
    call_command("classify", str(person.path), "--quick", "--cutouts", str(tmp_path), stdout=out)
    line = json.loads(out.getvalue())
    masks = {each["type"]: np.asarray(Image.open(each["mask"])) for each in line["pieces"]}
    for part in (Part.TOP, Part.BOTTOM, Part.SHOES):
        assert (
            overlap(masks[part.name.lower()], 255 * select_parts(values, part, photo=person)) > 0.5
        )
    assert line["needs_review"]


def test_most_garments_are_found_and_hardly_any_skin_is_left(shared, siglip):
    photos = list_worn(shared / "worn", Split.HELD_OUT)[:20]
    report = list(report_masks([undress(photo, closely=False) for photo in photos]))
    found, skin = (float(re.search(r"([\d.]+)%", report[at])[1]) for at in (0, -2))
    assert (found > 70, skin < 6) == (True, True), report


def test_a_name_picks_the_garment_and_nothing_is_asked(person, read, vocabulary):
    reading = read(person.path.read_bytes(), aim=Aim(kind=vocabulary.find_kind("chinos")))
    assert (reading.worn_as, reading.guesses[0].type, reading.review_reasons) == (
        "bottom",
        "bottom",
        (),
    )


def test_a_named_thing_that_is_not_found_leaves_the_photo_uncut(person, read, vocabulary):
    reading = read(person.path.read_bytes(), aim=Aim(kind=vocabulary.find_kind("watch")))
    assert (reading.renditions.cutout, reading.colors) == (None, ())
    assert ReviewReason.NO_GARMENT in reading.review_reasons


@pytest.mark.parametrize("is_screenshot", [False, True])
def test_a_shop_s_picture_gives_what_it_frames(person, read, is_screenshot):
    chance = np.random.default_rng(0)
    view = draw_view(person, framing=Framing.UPPER, in_studio=True, is_close=False, chance=chance)
    picture = Image.fromarray(view.pixels)
    if is_screenshot:
        page = Image.new("RGB", (picture.width, 2 * picture.height), "white")
        page.paste(picture, (0, picture.height // 4))
        page.paste("black", (10, page.height - 80, page.width - 10, page.height - 40))
        picture = page
    reading = read(encode(picture))
    assert (reading.worn_as, reading.guesses[0].type) == ("top", "top")
    assert ReviewReason.WORN not in reading.review_reasons


def test_a_large_photo_is_kept_at_2048_pixels_and_a_piece_is_cut_from_that(person, read):
    large = Image.open(person.path).resize((2650, 4000))
    stored = read(encode(large, "JPEG")).renditions
    assert max(decode_picture(stored.picture).size) == 2000
    assert max(decode_picture(stored.cutout).size) > 500
