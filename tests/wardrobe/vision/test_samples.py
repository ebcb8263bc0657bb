"""Real files from phones and from other projects' test suites."""

import numpy as np
import pytest

from wardrobe.vision.findings import ReviewReason
from wardrobe.vision.pictures.decoding import decode_picture


@pytest.fixture(scope="module")
def samples(shared):
    return shared / "samples" / "images"


def open_sample(path):
    return decode_picture(path.read_bytes())


def test_all_eight_orientations_show_the_same_picture(samples):
    upright, *others = (open_sample(path) for path in sorted(samples.glob("orientation_*")))
    assert len(others) == 7
    assert all(np.abs(np.asarray(each, int) - upright).mean() < 3 for each in others)


@pytest.mark.parametrize(
    ("name", "size", "place", "color"),
    [
        ("iphone8_rotated_p3.heic", (1536, 2048), None, (164, 159, 155)),
        ("rotated_mirrored.avif", (640, 427), None, (130, 138, 97)),
        ("two_frames.mpo", (640, 480), None, (108, 104, 101)),
        ("png16_grey.png", (128, 128), None, (127, 127, 127)),
        ("cmyk.jpg", (100, 100), (5, 1), (245, 20, 30)),
    ],
)
def test_an_awkward_file_has_its_true_shape_and_colours(samples, name, size, place, color):
    picture = open_sample(samples / name)
    seen = picture.getpixel(place) if place else np.asarray(picture).mean(axis=(0, 1)).tolist()
    assert picture.size == size
    assert seen == pytest.approx(color, abs=25 if place else 3)


@pytest.mark.slow
def test_every_sample_is_read_and_none_passes_for_a_garment(samples, read):
    readings = {path.name: read(path.read_bytes()) for path in samples.iterdir()}
    assert all(reading.needs_review for reading in readings.values())
    assert ReviewReason.UNFAMILIAR in readings["iphone13_gps_p3.heic"].review_reasons  # a dog
    arrived_cut_out = readings["palette_alpha.png"]
    assert arrived_cut_out.renditions.mask
    assert not arrived_cut_out.can_be_refined
