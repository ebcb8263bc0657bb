"""Guards the published figures, on a part of the held-out photos and so with some slack."""

import numpy as np
import pytest

from lab.training.dataset import Part, interleave_contributors, list_photos
from lab.training.evaluate import open_reader
from lab.training.figures import Outcome
from lab.training.kinds import find_taught_kind
from wardrobe.vision.captions import FINER_KINDS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def outcomes(shared):
    photos = interleave_contributors(list_photos(shared / "garments", Part.HELD_OUT))[:200]
    with open_reader(shared / "garments") as read:
        return [Outcome(photo=each, reading=read(each.path.read_bytes())) for each in photos]


def test_the_type_is_right_for_people_kept_out_of_fitting(outcomes):
    assert np.mean([each.has_right_type for each in outcomes]) >= 0.94


def test_automatic_mode_accepts_most_photos_and_is_seldom_wrong(outcomes):
    accepted = [each.has_right_type for each in outcomes if not each.reading.needs_review]
    assert len(accepted) >= 0.8 * len(outcomes)
    assert np.mean(accepted) >= 0.98


def test_the_kind_is_mostly_as_taught(outcomes):
    pairs = [(find_taught_kind(o.photo.labels.get("kind")), o.reading.guesses[0]) for o in outcomes]
    assert (
        np.mean([guess.kind in (kind, *FINER_KINDS.get(kind, ())) for kind, guess in pairs if kind])
        >= 0.9
    )


def test_the_main_colour_is_mostly_as_labelled(outcomes):
    labelled = [each for each in outcomes if "color" in each.photo.labels]
    assert np.mean([o.reading.colors[0].basic == o.photo.labels["color"] for o in labelled]) >= 0.8
