"""Draws cut-outs to judge by eye: `python -m lab.training.contact_sheet PHOTOS_DIR SHEETS_DIR`.

Each photo appears three times, cut by u2net alone, by the quick pass and by their fusion. The
three are shuffled, and `key.csv` says which is which, to be opened after judging.
"""

import csv
import random
from argparse import ArgumentParser
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from lab.training.dataset import Part, Photo, interleave_contributors, list_photos
from lab.training.features import load_features_of, open_models
from wardrobe.vision.cutting.fuse import fuse_masks
from wardrobe.vision.cutting.quick import score_cells
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.pictures.renditions import decode_mask
from wardrobe.vision.pipeline import read_photo
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

_TILE = (220, 250)
_COLUMNS, _PHOTOS_PER_SHEET = 6, 8
# What was cut away stays faintly visible under a colour that few garments have.
_VEIL, _VEIL_STRENGTH = (255, 0, 255), 0.8


class Method(StrEnum):
    U2NET = "u2net"
    QUICK = "quick"
    FUSED = "fused"


def cut_three_ways(photo: Photo) -> dict[Method, Image.Image]:
    models, vocabulary = open_models(), load_shipped_vocabulary()
    stored = read_photo(photo.path.read_bytes(), models=models, vocabulary=vocabulary).renditions
    picture, quick = decode_picture(stored.picture), np.asarray(decode_mask(stored.mask or b""))
    pixels, removed = np.asarray(picture), np.asarray(models.load_remover().find_mask(picture))
    scores = score_cells(load_features_of(pixels))
    fused = fuse_masks(pixels, quick=quick, removed=removed, scores=scores).mask
    masks = {Method.U2NET: removed, Method.QUICK: quick, Method.FUSED: fused}
    veiled = Image.blend(picture, Image.new("RGB", picture.size, _VEIL), _VEIL_STRENGTH)
    return {
        method: Image.composite(picture, veiled, Image.fromarray(np.asarray(mask)))
        for method, mask in masks.items()
    }


def draw_sheet(tiles: Sequence[tuple[str, Image.Image]]) -> Image.Image:
    width, height = _TILE
    sheet = Image.new("RGB", (width * _COLUMNS, height * -(-len(tiles) // _COLUMNS)), "white")
    for number, (caption, tile) in enumerate(tiles):
        corner = (number % _COLUMNS * width, number // _COLUMNS * height)
        sheet.paste(ImageOps.contain(tile, (width - 2, height - 2)), corner)
        ImageDraw.Draw(sheet).text(corner, caption, "white", stroke_width=2, stroke_fill="black")
    return sheet


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("sheets", type=Path)
    parser.add_argument("--part", type=Part, choices=list(Part), default=Part.TUNE)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    photos = interleave_contributors(list_photos(arguments.photos, arguments.part))
    photos = photos[arguments.skip :][: arguments.count]
    arguments.sheets.mkdir(parents=True, exist_ok=True)
    key = [("tile", "photo", "method")]
    for start in range(0, len(photos), _PHOTOS_PER_SHEET):
        tiles = []
        for number, photo in enumerate(photos[start : start + _PHOTOS_PER_SHEET], start=start):
            cuts = cut_three_ways(photo)
            for letter, method in zip("abc", random.sample(list(Method), 3), strict=True):
                tiles.append((f"{number}{letter}", cuts[method]))
                key.append((f"{number}{letter}", photo.path.name, method))
        draw_sheet(tiles).save(arguments.sheets / f"{start:03}.png")
    with (arguments.sheets / "key.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(key)


if __name__ == "__main__":
    main()
