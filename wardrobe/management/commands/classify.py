"""Runs the upload pipeline on files, with no account and no database."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wardrobe.vision.findings import FoundColor, Guess, Reading
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pictures.decoding import MAX_BYTES, PictureError
from wardrobe.vision.pictures.renditions import EXTENSION
from wardrobe.vision.pipeline import read_photo, refine_reading
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

# Each holds a decoded photo, which can take a few hundred megabytes.
_MOST_AT_ONCE = 4


class Command(BaseCommand):
    help = "Print the type, kind and colours of each photo as one line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("photos", nargs="+", metavar="PHOTO")
        parser.add_argument("--quick", action="store_true", help="skip rembg")
        parser.add_argument(
            "--cutouts",
            type=Path,
            metavar="DIR",
            help="write the renditions, and each piece's mask",
        )

    def handle(
        self, *args: Any, photos: list[str], quick: bool, cutouts: Path | None, **options: Any
    ) -> None:
        models = Models(folder=settings.MODELS_DIR, threads=settings.VISION_THREADS)
        with suppress(ModelUnavailableError):
            models.load_backbone()
            models.load_siglip()
        read = partial(_classify, quick=quick, cutouts=cutouts, models=models)
        at_once = min(_MOST_AT_ONCE, max(1, (os.cpu_count() or 1) // settings.VISION_THREADS))
        with ThreadPoolExecutor(at_once) as pool:
            for line in pool.map(read, photos, _choose_stems(photos)):
                self.stdout.write(json.dumps(line))
                self.stdout.flush()


def _classify(
    photo: str, stem: str, *, quick: bool, cutouts: Path | None, models: Models
) -> dict[str, Any]:
    try:
        reading = _read_file(photo, quick=quick, models=models)
    except PictureError as error:
        return {"file": photo, "error": str(error)}
    masks = _write_files(reading, folder=cutouts, stem=stem) if cutouts else []
    return {
        "file": photo,
        **_describe(reading.guesses[0] if reading.guesses else None, colors=reading.colors),
        "confidence": round(reading.type_confidence, 3),
        "needs_review": reading.needs_review,
        "pieces": [
            _describe(piece.guess, colors=piece.colors) | {"mask": mask}
            for piece, mask in zip_longest(reading.pieces, masks)
        ],
    }


def _read_file(photo: str, *, quick: bool, models: Models) -> Reading:
    try:
        with Path(photo).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PictureError(f"This file cannot be opened: {error.strerror}.") from error
    vocabulary = load_shipped_vocabulary()
    reading = read_photo(data, models=models, vocabulary=vocabulary)
    return reading if quick else refine_reading(reading, models=models, vocabulary=vocabulary)


def _describe(guess: Guess | None, *, colors: Sequence[FoundColor]) -> dict[str, Any]:
    return {
        "type": guess and guess.type,
        "kind": guess and guess.kind,
        "colors": [asdict(color) for color in colors],
    }


def _choose_stems(photos: list[str]) -> list[str]:
    """Number the repeats, so that `a/1.jpg` and `b/1.heic` do not overwrite each other."""
    seen: Counter[str] = Counter()
    stems = []
    for stem in (Path(photo).stem for photo in photos):
        seen[stem] += 1
        stems.append(stem if seen[stem] == 1 else f"{stem}.{seen[stem]}")
    return stems


def _write_files(reading: Reading, *, folder: Path, stem: str) -> list[str]:
    """Return the path of each piece's mask."""
    masks = {
        folder / f"{stem}.piece-{n}.png": each.mask for n, each in enumerate(reading.pieces, 1)
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in asdict(reading.renditions).items():
            if content:
                (folder / f"{stem}.{name}.{EXTENSION}").write_bytes(content)
        for path, mask in masks.items():
            mask.save(path, compress_level=1)
    except OSError as error:
        raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error
    return list(map(str, masks))
