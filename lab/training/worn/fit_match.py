"""Fits the head that matches a worn garment to an owned one.

python -m lab.training.worn.fit_match WORN_DIR GARMENTS_DIR
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from lab.training import dataset
from lab.training.features import (
    name_photo,
    open_models,
)
from lab.training.saving import save_head
from lab.training.worn.dataset import CREDIT, Split, WornPhoto, list_parts, list_worn
from lab.training.worn.selfies import compose_selfie
from lab.training.worn.views import Framing, draw_view
from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.color import parse_hex
from wardrobe.vision.heads import Head
from wardrobe.vision.naming import Named, Namer
from wardrobe.vision.wearer.matching import Look, compare, could_be
from wardrobe.vision.wearer.parsing import Part
from wardrobe.vision.wearer.reading import study_garment
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

CLOSET_SIZE = 60
_WORN_TWICE, _MIN_SHARE = 30, 0.005
_TYPED_EVERY = 4

# A worn garment, the same one as the closet has it, and the rest of that closet.
Case = tuple[Look, Look, Sequence[Look]]


def open_namer() -> Namer:
    return Namer(models=open_models(), vocabulary=load_shipped_vocabulary())


def recall_garment(photo: dataset.Photo) -> Look:
    return replace(_as_look(name_photo(photo, namer=open_namer())), is_worn=False)


def list_composed(people: Sequence[WornPhoto], photos: Sequence[dataset.Photo]) -> Iterator[Case]:
    chance, looks = np.random.default_rng(0), {photo: recall_garment(photo) for photo in photos}
    for number, person in enumerate(people):
        closet = [photos[n] for n in chance.choice(len(photos), CLOSET_SIZE, replace=False)]
        selfie = compose_selfie(person, closet=closet, chance=chance)
        for garment, (label, region) in selfie.worn.items():
            worn = _look_at(selfie.pixels, region=region, label=label)
            others = [looks[each] for each in closet if each != garment]
            yield worn, looks[garment], others
            if number % _TYPED_EVERY == 0:
                yield worn, _type_in(looks[garment]), list(map(_type_in, others))


def list_worn_twice(people: Sequence[WornPhoto]) -> Iterator[Case]:
    """The same photo, turned and lit in two ways, among other people's clothes."""
    chance, pairs = np.random.default_rng(0), []
    for person in people:
        views = [
            draw_view(person, framing=Framing.WHOLE, in_studio=False, is_close=False, chance=chance)
            for _ in range(2)
        ]
        values = views[0].values
        for value in np.flatnonzero(np.bincount(values.ravel()) > _MIN_SHARE * values.size):
            if list_parts(label := person.labels[value])[0] > Part.TRINKET:
                pairs.append(
                    [_look_at(e.pixels, region=e.values == value, label=label) for e in views]
                )
    for worn, owned in pairs:
        yield worn, owned, [each for _, each in pairs[:CLOSET_SIZE] if each is not owned]


def find_centres(cases: Sequence[Case], *, read: Callable[[Look], Floats | None]) -> Head:
    looks = {look for worn, owned, others in cases for look in (worn, owned, *others)}
    centres = [
        np.mean([v for e in looks if e.is_worn == is_worn and (v := read(e)) is not None], axis=0)
        for is_worn in (False, True)
    ]
    return Head(layers=((np.transpose(centres), np.zeros(2)),), labels=("laid out", "worn"))


def fit_match(cases: Sequence[Case]) -> Head:
    rows = [
        (compare(worn, look), look is owned)
        for worn, owned, others in cases
        for look in (owned, *others)
        if could_be(worn.kind, look.kind)
    ]
    model = LogisticRegression(C=30, max_iter=1000).fit(*zip(*rows, strict=True))
    weights = model.coef_.T
    # Nothing here lacks a colour. One that does is taken to be as unlike as most are.
    weights[3] = np.mean([inputs[:3] for inputs, _ in rows], axis=0) @ weights[:3] / 2
    return Head(layers=((weights, model.intercept_),))


def _look_at(pixels: Pixels, *, region: Flags, label: str) -> Look:
    mask, chances = region.astype(np.uint8) * 255, {list_parts(label)[0]: 1.0}
    return _as_look(study_garment(pixels, mask=mask, chances=chances, namer=open_namer()))


def _as_look(named: Named) -> Look:
    kind = load_shipped_vocabulary().find_kind(named.seen.guesses[0].kind)
    if kind is None:
        raise LookupError(named.seen.guesses[0].kind)
    colors = [asdict(color) for color in named.palette.colors]
    return Look.of(kind=kind, colors=colors, embedding=named.embedding, meaning=named.meaning)


def _type_in(look: Look) -> Look:
    """As if it had no photo, and the vocabulary's nearest swatch for a colour."""
    swatches = [parse_hex(e.hex) for e in load_shipped_vocabulary().colors if e.basic == look.basic]
    nearest = min(swatches, key=lambda each: float(np.linalg.norm(each - look.shade)))
    return replace(look, shade=nearest, embedding=None, meaning=None)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("worn", type=Path)
    parser.add_argument("garments", type=Path)
    arguments = parser.parse_args()
    people = list_worn(arguments.worn, Split.TUNE)
    photos = dataset.list_photos(arguments.garments, Split.TUNE)
    cases = [*list_composed(people, photos), *list_worn_twice(people[:_WORN_TWICE])]
    credit = f"{CREDIT} {dataset.CREDIT}"
    points = find_centres(cases, read=lambda look: look.embedding[0] if look.embedding else None)
    save_head(points, name="match-centres", credit=credit)
    meanings = find_centres(cases, read=lambda look: look.meaning)
    save_head(meanings, name="siglip/match-centres", credit=credit)
    # Every third again, as a site without SigLIP sees it.
    cases += [(replace(worn, meaning=None), owned, others) for worn, owned, others in cases[::3]]
    save_head(fit_match(cases), name="match", credit=credit)


if __name__ == "__main__":
    main()
