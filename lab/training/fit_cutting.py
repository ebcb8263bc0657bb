"""Fits the heads that find and outline garments: `python -m lab.training.fit_cutting PHOTOS_DIR`.

The photos have no masks. A self-taught locator picks out those that colour alone can cut, and the
heads learn from these and from scenes composed of them. rembg plays no part.
"""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from lab.training.dataset import Part, Photo, interleave_contributors, list_photos
from lab.training.features import load_features, load_features_of
from lab.training.network import Lesson, fit_network
from lab.training.props import Garment, gather_props
from lab.training.saving import save_head
from lab.training.scenes import Layout, Scene, compose_scene
from lab.training.seed_locator import seed_locator, teach_cells
from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.quick import (
    ROUNDS,
    WORKING_SIDE,
    Cues,
    describe_pixels,
    score_cells,
    settle_outline,
)
from wardrobe.vision.cutting.several import Zone
from wardrobe.vision.cutting.shapes import shrink, stretch
from wardrobe.vision.heads import Head
from wardrobe.vocabulary.terms import ItemType

_PHOTOS = 2000
_SCENES = 1200
_REAL_PICTURES = 700
_LAYOUTS = (*[Layout.SINGLE] * 6, Layout.LAID_OUT, Layout.OUTFIT)
# The outline heads must see the locator's real mistakes, so it never learns from their pictures.
_OUTLINE_EVERY = 5
_PLAIN_PATCH_SHARE = 0.35
_PIXELS_PER_PICTURE = 1500
_PATCHES_PER_GARMENT = 20
_ZONES = {
    ItemType.ACCESSORY: Zone.HEAD,  # the photos' only accessories are hats
    ItemType.TOP: Zone.UPPER,
    ItemType.OUTERWEAR: Zone.UPPER,
    ItemType.BOTTOM: Zone.LOWER,
    ItemType.DRESS: Zone.ONE_PIECE,
    ItemType.SHOES: Zone.FEET,
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Masked:
    pixels: Pixels
    region: Flags
    photo: Photo | None = None

    @property
    def features(self) -> Features:
        return load_features(self.photo) if self.photo else load_features_of(self.pixels)


def list_masked(scenes: Iterable[Scene], garments: Iterable[Garment]) -> list[Masked]:
    return [Masked(pixels=each.pixels, region=each.numbers > 0) for each in scenes] + [
        Masked(pixels=each.pixels, region=each.region, photo=each.photo) for each in garments
    ]


def fit_locator(pictures: Sequence[Masked]) -> Head:
    """Every patch on an edge teaches; of the plain ones, a share is enough."""
    chance = np.random.default_rng(0)
    lessons = []
    for picture in pictures:
        tokens, answers = teach_cells(picture.features, region=picture.region)
        on_edge = answers.any(axis=1) & ~answers.all(axis=1)
        kept = on_edge | (chance.random(len(tokens)) < _PLAIN_PATCH_SHARE)
        lessons.append((tokens[kept], answers[kept]))
    return fit_network(lessons, hidden=(192,), epochs=6)


def fit_outline(pictures: Sequence[Masked], *, locator: Head) -> list[Head]:
    heads: list[Head] = []
    for _ in ROUNDS:
        lessons = _teach_pixels(pictures, locator=locator, earlier=heads)
        heads.append(fit_network(lessons, hidden=(32, 16), epochs=8, stiffness=1e-4, pace=0.004))
    return heads


def _teach_pixels(
    pictures: Sequence[Masked], *, locator: Head, earlier: Sequence[Head]
) -> Iterator[Lesson]:
    chance = np.random.default_rng(len(earlier))
    for picture in pictures:
        small = shrink(picture.pixels, side=WORKING_SIDE)
        cues, first = Cues(small), stretch(score_cells(picture.features, head=locator), like=small)
        scores = settle_outline(first, cues=cues, heads=earlier)
        where, inputs = describe_pixels(scores, first=first, cues=cues)
        answers = (stretch(picture.region.astype(np.float32), like=small) > 0.5)[where]
        kept = chance.permutation(len(inputs))[:_PIXELS_PER_PICTURE]
        yield inputs[kept], answers[kept]


def fit_zones(scenes: Sequence[Scene], photos: Sequence[Photo], *, locator: Head) -> Head:
    lessons = []
    for scene in scenes:
        features = load_features_of(scene.pixels)
        for number, photo in enumerate(scene.photos, start=1):
            lessons.append(_teach_zone(features, cover=scene.numbers == number, photo=photo))
    for photo in photos:
        features = load_features(photo)
        cover = score_cells(features, head=locator) > 0
        lessons.append(_teach_zone(features, cover=cover, photo=photo))
    return fit_network(lessons, hidden=(64,), epochs=6, stiffness=0.3)


def _teach_zone(features: Features, *, cover: Flags, photo: Photo) -> Lesson:
    rows, columns, _ = features.patches.shape
    shares = cv2.resize(cover.astype(np.float32), (columns, rows), interpolation=cv2.INTER_AREA)
    tokens = np.random.default_rng(0).permutation(features.patches[shares > 0.5])
    kept = tokens[:_PATCHES_PER_GARMENT].copy()
    return kept, np.full(len(kept), _ZONES[photo.type].value, "U16")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    everyone = list_photos(parser.parse_args().photos, Part.FIT, Part.TUNE)
    photos = interleave_contributors(everyone)[:_PHOTOS]
    props = gather_props(photos, locator=seed_locator(photos))
    scenes = [
        compose_scene(props, layout=_LAYOUTS[seed % len(_LAYOUTS)], seed=seed)
        for seed in range(_SCENES)
    ]
    pictures = list_masked(scenes, props.garments[:_REAL_PICTURES])
    locator = fit_locator([each for n, each in enumerate(pictures) if n % _OUTLINE_EVERY])
    save_head(locator, name="locator")
    outline = fit_outline(pictures[::_OUTLINE_EVERY], locator=locator)
    for name, head in zip(ROUNDS, outline, strict=True):
        save_head(head, name=name)
    save_head(fit_zones(scenes, photos, locator=locator), name="zones")


if __name__ == "__main__":
    main()
