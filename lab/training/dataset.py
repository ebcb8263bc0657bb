"""The garment photos, and the one split by contributor that every figure rests on."""

import csv
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from wardrobe.vision.findings import Field
from wardrobe.vocabulary.terms import ItemType

CREDIT = (
    "Photos and labels: the Clothing Dataset by Alexey Grigorev and its contributors "
    "(github.com/alexeygrigorev/clothing-dataset, CC0 1.0)."
)

MODEL_LABELS = Path(__file__).parent / "labels" / "photos.csv"
# Colours labelled again from larger pictures, which take the place of the first answers.
CLOSER_COLORS = MODEL_LABELS.with_name("colors.csv")
CUTS = MODEL_LABELS.with_name("cuts.csv")

# Whoever gave more photos than this is kept for fitting, so that no figure is one person's floor.
PROLIFIC = 40
_HELD_OUT_SHARE = 0.42
_TUNE_SHARE = 0.40


class Part(StrEnum):
    FIT = "fit"
    TUNE = "tune"
    HELD_OUT = "held-out"  # for reporting only


@dataclass(frozen=True, kw_only=True)
class Photo:
    path: Path
    contributor: str
    type: ItemType  # the dataset's own label
    part: Part
    labels: Mapping[Field, str] = field(compare=False)  # model-labelled; some may be missing


def list_photos(folder: Path, *parts: Part) -> list[Photo]:
    """Read `labels.csv` beside `photos/`; `folder` is either that folder or its parent."""
    root = folder if (folder / "labels.csv").exists() else folder.parent
    rows = read_rows(root / "labels.csv").values()
    ours = read_rows(MODEL_LABELS)
    for name, row in (*read_rows(CLOSER_COLORS).items(), *read_rows(CUTS).items()):
        ours[name] |= row
    counts = Counter(row["contributor"] for row in rows)
    photos = [
        Photo(
            path=root / "photos" / row["photo"],
            contributor=row["contributor"],
            labels={
                name: value for name in Field if (value := ours.get(row["photo"], {}).get(name))
            },
            type=ItemType(row["type"]),
            part=assign_part(contributor=row["contributor"], photos=counts[row["contributor"]]),
        )
        for row in rows
    ]
    return [photo for photo in photos if photo.part in parts]


def assign_part(*, contributor: str, photos: int) -> Part:
    draw = int.from_bytes(hashlib.sha256(contributor.encode()).digest()[:4]) / 2**32
    if photos > PROLIFIC or draw >= _HELD_OUT_SHARE + _TUNE_SHARE:
        return Part.FIT
    return Part.HELD_OUT if draw < _HELD_OUT_SHARE else Part.TUNE


def interleave_contributors(photos: Sequence[Photo]) -> list[Photo]:
    """Everyone's first photo, then everyone's second: as many floors as possible, early on."""
    seen: Counter[str] = Counter()
    turns = {}
    for photo in photos:
        turns[photo] = seen[photo.contributor]
        seen[photo.contributor] += 1
    return sorted(photos, key=turns.__getitem__)


def read_rows(path: Path) -> dict[str, dict[str, str]]:
    """Each photo's row, by its file name."""
    with path.open(newline="", encoding="utf-8") as file:
        return {row["photo"]: row for row in sorted(csv.DictReader(file), key=lambda r: r["photo"])}
