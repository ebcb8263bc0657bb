"""Looks for half-remembered pieces among 150 photos: `python -m lab.evaluation.searches GARMENTS`.

The pieces are named by Wearly alone, with heads that know nothing of the people who own them.
"""

import csv
import os
from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import django

from lab.training.dataset import Part, interleave_contributors, list_photos
from lab.training.features import MODELS_FOLDER, name_photo
from lab.training.figures import format_share
from lab.training.fit_recognition import fit_fields
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.naming import Named, Namer
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

if TYPE_CHECKING:
    from wardrobe.queries.catalog import Catalog

CLOSETS = ("tuning", "held-out")
_DATA = Path(__file__).parent / "data" / "searches"
_SIZE, _FIRST = 150, 3


def build_catalog(pieces: Sequence[Named]) -> "Catalog":
    """Each card's key is its place among `pieces`."""
    from accounts.models import Closet, Profile
    from wardrobe.models import Item, Photo
    from wardrobe.queries.catalog import Catalog, write_card
    from wardrobe.queries.items import describe_items
    from wardrobe.services.guesses import apply_attributes, compose_name

    closet, vocabulary, items = Closet(), load_shipped_vocabulary(), []
    closet.profile = Profile()
    for key, named in enumerate(pieces):
        seen = named.seen
        cover = Photo(
            guesses=[asdict(guess) for guess in seen.guesses],
            attributes={name: asdict(each) for name, each in seen.attributes.items()},
            doubtful_fields=seen.doubtful_fields,
            meaning=named.meaning,
        )
        item = Item(pk=key, cover=cover, type=seen.guesses[0].type, kind=seen.guesses[0].kind)
        item.colors = [asdict(color) for color in named.palette.colors]
        apply_attributes(item, vocabulary=vocabulary)
        item.name = compose_name(item, vocabulary=vocabulary)
        items.append(item)
    cards = [write_card(each) for each in describe_items(closet, items, vocabulary=vocabulary)]
    return Catalog(vocabulary=vocabulary, dress_code=None, cards=cards)


def place_wanted(catalog: "Catalog", *, photos: Sequence[str], name: str) -> list[tuple[int, int]]:
    """For each search, the wanted piece's place, or 0 if it is missing, and how many were found."""
    from wardrobe.queries.search import rank_cards

    with (_DATA / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    results = [[photos[card.key] for card in rank_cards(catalog, text=e["search"])] for e in rows]
    return [
        (found.index(row["photo"]) + 1 if row["photo"] in found else 0, len(found))
        for row, found in zip(rows, results, strict=True)
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    folder = parser.parse_args().photos
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")
    django.setup()
    everyone = interleave_contributors(list_photos(folder, Part.HELD_OUT))
    with TemporaryDirectory() as heads:
        fit_fields(list_photos(folder, Part.FIT, Part.TUNE), folder=Path(heads))
        models = Models(folder=MODELS_FOLDER, threads=1, heads=Path(heads))
        namer = Namer(models=models, vocabulary=load_shipped_vocabulary())
        for number, name in enumerate(CLOSETS):
            photos = everyone[number * _SIZE :][:_SIZE]
            catalog = build_catalog([name_photo(photo, namer=namer) for photo in photos])
            blind = replace(catalog, cards=[replace(e, meaning=b"") for e in catalog.cards])
            for title, each in ((name, catalog), ("  by fields alone", blind)):
                places = place_wanted(each, photos=[e.path.name for e in photos], name=name)
                share = format_share(title, (0 < place <= _FIRST for place, _ in places))
                print(f"{share}, of {sum(count for _, count in places) / len(places):.0f} results")


if __name__ == "__main__":
    main()
