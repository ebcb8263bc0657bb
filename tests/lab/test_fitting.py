from pathlib import Path

import numpy as np
import pytest

from lab.training.dataset import Part, Photo
from lab.training.figures import measure_miscalibration
from lab.training.fit_recognition import fit_fields
from lab.training.kernel import KernelRidge
from lab.training.props import Garment, Props
from lab.training.scenes import Layout, compose_scene
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vocabulary.terms import ItemType


def make_photo(name, *, type=ItemType.TOP, contributor="someone", labels=()):
    return Photo(
        path=Path(f"{name}.jpg"),
        contributor=contributor,
        type=type,
        part=Part.FIT,
        labels=dict(labels),
    )


def test_a_head_is_only_as_sure_as_it_proves_right_on_other_people():
    chance = np.random.default_rng(0)
    points = chance.normal(size=(900, 4))
    answers = np.where((points[:, 0] > 0) ^ (chance.random(900) < 0.2), "a", "b")
    nearness = np.exp(-((points[:, None] - points[:500]) ** 2).sum(axis=2) / 8)
    ridge = KernelRidge(nearness[:500], contributors=[str(n % 50) for n in range(500)])
    head = ridge.fit(answers[:500].tolist()).head
    chances = softmax(head.score(nearness[500:]))
    is_right = np.array(head.labels)[chances.argmax(axis=1)] == answers[500:]
    assert is_right.mean() > 0.7
    assert chances.max(axis=1).mean() == pytest.approx(is_right.mean(), abs=0.06)


@pytest.mark.parametrize("head", ["type", "siglip/type"])
def test_heads_fitted_for_evaluation_give_no_say_to_photos_left_out(tmp_path, head):
    labels = dict.fromkeys(Field, "shirt")
    photos = [
        make_photo(name, contributor=str(number % 4), labels=labels)
        for number, name in enumerate(load_head("anchors").labels[:20])
    ]
    fit_fields(photos, folder=tmp_path)
    ((weights, _),) = load_head(head, tmp_path).layers
    assert weights[:20].any()
    assert not weights[20:].any()


def test_miscalibration_is_the_gap_between_sure_and_right():
    assert measure_miscalibration([(0.9, n < 6) for n in range(10)]) == pytest.approx(0.3)


@pytest.mark.parametrize("layout", Layout)
def test_a_scene_s_mask_lies_on_its_garments(layout):
    region = np.pad(np.ones((80, 60), bool), 10)
    red, grey = np.full((100, 80, 3), (220, 0, 0), np.uint8), np.full((90, 90, 3), 150, np.uint8)
    garments = [Garment(photo=make_photo(t, type=t), pixels=red, region=region) for t in ItemType]
    props = Props(garments=garments, floors=[grey])
    scene = compose_scene(props, layout=layout, seed=1, may_dye=False)
    is_red = scene.pixels[..., 0] > 2 * scene.pixels[..., 1].astype(int)
    assert (is_red == (scene.numbers > 0)).mean() > 0.98
    assert scene.numbers.max() == len(scene.photos)
