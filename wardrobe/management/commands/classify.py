"""Runs the upload pipeline on files, with no account and no database."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wardrobe.vision.findings import Reading
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pictures.decoding import MAX_BYTES, PictureError
from wardrobe.vision.pictures.renditions import EXTENSION, Renditions
from wardrobe.vision.pipeline import read_photo, refine_reading
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


class Command(BaseCommand):
    help = "Print the type, kind and colours of each photo as one line of JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("photos", nargs="+", metavar="PHOTO")
        parser.add_argument("--quick", action="store_true", help="skip rembg")
        parser.add_argument(
            "--cutouts", type=Path, metavar="DIR", help="write the renditions as they are stored"
        )

    def handle(
        self, *args: Any, photos: list[str], quick: bool, cutouts: Path | None, **options: Any
    ) -> None:
        models = Models(folder=settings.MODELS_DIR, threads=settings.VISION_THREADS)
        with suppress(ModelUnavailableError):
            models.load_backbone()
            models.load_siglip()
        for photo, stem in zip(photos, _choose_stems(photos), strict=True):
            try:
                reading = _read_file(photo, quick=quick, models=models)
            except PictureError as error:
                self.stdout.write(json.dumps({"file": photo, "error": str(error)}))
                continue
            if cutouts:
                _write_renditions(reading.renditions, folder=cutouts, stem=stem)
            self.stdout.write(json.dumps({"file": photo} | _describe(reading)))
            self.stdout.flush()


def _read_file(photo: str, *, quick: bool, models: Models) -> Reading:
    try:
        with Path(photo).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PictureError(f"This file cannot be opened: {error.strerror}.") from error
    vocabulary = load_shipped_vocabulary()
    reading = read_photo(data, models=models, vocabulary=vocabulary)
    return reading if quick else refine_reading(reading, models=models, vocabulary=vocabulary)


def _describe(reading: Reading) -> dict[str, Any]:
    best = reading.guesses[0] if reading.guesses else None
    return {
        "type": best and best.type,
        "kind": best and best.kind,
        "confidence": round(reading.type_confidence, 3),
        "needs_review": reading.needs_review,
        "colors": [asdict(color) for color in reading.colors],
    }


def _choose_stems(photos: list[str]) -> list[str]:
    """Number the repeats, so that `a/1.jpg` and `b/1.heic` do not overwrite each other."""
    seen: Counter[str] = Counter()
    stems = []
    for stem in (Path(photo).stem for photo in photos):
        seen[stem] += 1
        stems.append(stem if seen[stem] == 1 else f"{stem}.{seen[stem]}")
    return stems


def _write_renditions(renditions: Renditions, *, folder: Path, stem: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in asdict(renditions).items():
            if content:
                (folder / f"{stem}.{name}.{EXTENSION}").write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write to {folder}: {error.strerror}.") from error
