"""Fits the heads that name a basic colour: `python -m lab.training.fit_color PHOTOS_DIR`."""

from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.linalg import block_diag  # type: ignore[import-untyped]
from sklearn.linear_model import LogisticRegression

from lab.training.captions import embed_captions
from lab.training.dataset import Part, Photo, list_photos
from lab.training.features import (
    load_features,
    load_mask,
    load_meaning,
    load_pixels,
    locate_garment,
)
from lab.training.kernel import weigh_contributors
from lab.training.network import Lesson, fit_network
from lab.training.saving import save_head
from wardrobe.vision.arrays import Floats
from wardrobe.vision.color import (
    Sample,
    convert_from_oklab,
    convert_to_oklab,
    group_shades,
    parse_hex,
    take_sample,
)
from wardrobe.vision.findings import Field
from wardrobe.vision.heads import Head
from wardrobe.vision.recognition import describe_cloth
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

# Below this the label may be speaking of another of the garment's colours.
_MIN_MAIN_SHARE = 0.55
_COPIES, _JITTER = 6, 0.08
_SWATCH_COPIES = 25
# The say of the floor and of each network, then of the captions. The garment's colours have 1.
_SIDE_SAY, _CAPTION_SAY = 0.35, 0.7
_LOOSENESS = 10


@dataclass(frozen=True, kw_only=True, eq=False)
class Case:
    color: str
    contributor: str
    shades: Floats  # of the garment's largest cloth, as the head reads them
    share: float
    whole: tuple[Floats, ...]  # the garment's colours, the floor's, and each network's view


def study_photo(photo: Photo) -> Case:
    sample = take_sample(load_pixels(photo), mask=load_mask(photo))
    main, features = group_shades(convert_to_oklab(sample.cloth))[0], load_features(photo)
    return Case(
        color=photo.labels[Field.COLOR],
        contributor=photo.contributor,
        shades=sample.describe(main).astype(np.float32),
        share=len(main) / len(sample.cloth),
        whole=(
            *sample.sign(),
            describe_cloth(features, likelihood=locate_garment(features)),
            load_meaning(photo),
        ),
    )


def teach_swatches() -> Iterator[Lesson]:
    """The vocabulary's colours in good light, as a shop shows them, cover what photos lack."""
    chance = np.random.default_rng(0)
    for color in load_shipped_vocabulary().colors * _SWATCH_COPIES:
        shading = chance.uniform(1 - chance.uniform(0, 0.3), 1, (20, 1))
        cloth = convert_from_oklab(parse_hex(color.hex)) * shading
        sample = Sample(cloth=cloth, floor=np.full((1, 3), chance.uniform(0.55, 1)))
        shades = sample.describe(convert_to_oklab(cloth)).astype(np.float32)
        yield shades[None], np.array([color.basic.value])


def fit_shades(cases: Sequence[Case]) -> Head:
    """Jitter keeps the head from learning one home's lamp by heart."""
    plain = [case for case in cases if case.share > _MIN_MAIN_SHARE]
    say, chance = weigh_contributors([case.contributor for case in plain]), np.random.default_rng(0)
    drawn = chance.choice(len(plain), _COPIES * len(plain), p=say / say.sum())
    shades = np.array([case.shades for case in plain])[drawn]
    shades += chance.normal(0, _JITTER, shades.shape)
    lesson = (shades, np.array([case.color for case in plain])[drawn])
    return fit_network(
        [lesson, *teach_swatches()], hidden=(64,), epochs=20, stiffness=0.05, pace=0.01
    )


def fit_main_color(cases: Sequence[Case], *, with_siglip: bool) -> Head:
    """Each block of inputs is mapped to what the regression reads, and the maps are folded in."""
    garment, floor, cloth, meaning = map(np.array, zip(*(c.whole for c in cases), strict=True))
    blocks = [
        (garment, np.eye(garment.shape[1])),
        (floor, _SIDE_SAY * np.eye(floor.shape[1])),
        (cloth, _SIDE_SAY * _standardize(cloth)),
    ]
    if with_siglip:
        maps = [_SIDE_SAY * _standardize(meaning), _CAPTION_SAY * _compare_with_captions(meaning)]
        blocks.append((meaning, np.hstack(maps)))
    inputs, mapping = np.hstack([rows for rows, _ in blocks]), block_diag(*(m for _, m in blocks))
    mean, say = inputs.mean(axis=0), weigh_contributors([case.contributor for case in cases])
    model = LogisticRegression(C=_LOOSENESS, max_iter=400, tol=3e-4)
    model.fit(((inputs - mean) @ mapping).astype(np.float32), [case.color for case in cases], say)
    weights = mapping @ model.coef_.T
    layer = (weights, model.intercept_ - mean @ weights.astype(np.float16))  # as they are saved
    return Head(layers=(layer,), labels=tuple(model.classes_.tolist()))


def _standardize(rows: Floats) -> Floats:
    return np.diag(1 / (rows.std(axis=0) * rows.shape[1] ** 0.5))


def _compare_with_captions(meanings: Floats) -> Floats:
    """The directions in which SigLIP says "navy" or "cream" teach more than all of its others."""
    names = [f"a {color.name} garment" for color in load_shipped_vocabulary().colors]
    captions = embed_captions(names)
    directions = (captions - captions.mean(axis=0)).T
    scaled: Floats = directions / np.sqrt((meanings @ directions).var(axis=0).sum())
    return scaled


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, Part.FIT, Part.TUNE)
    cases = [study_photo(photo) for photo in photos if Field.COLOR in photo.labels]
    save_head(fit_shades(cases), name="color")
    save_head(fit_main_color(cases, with_siglip=False), name="main-color")
    save_head(fit_main_color(cases, with_siglip=True), name="siglip/main-color")


if __name__ == "__main__":
    main()
