"""Measures the real pipeline on people kept out of fitting: `python -m training.evaluate DIR`."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from training.dataset import CREDIT, Part, Photo, list_photos
from training.features import open_models
from wardrobe.vision.findings import Reading
from wardrobe.vision.pipeline import read_photo
from wardrobe.vocabulary.shipped import load_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType


@dataclass(frozen=True, kw_only=True)
class Outcome:
    photo: Photo
    reading: Reading

    @property
    def has_right_type(self) -> bool:
        return self.reading.guesses[0].type == self.photo.type

    def has_kind_among(self, first: int) -> bool:
        return any(
            guess.kind == self.photo.labels.get("kind") for guess in self.reading.guesses[:first]
        )


def evaluate(photos: Iterable[Photo]) -> list[Outcome]:
    models, vocabulary = open_models(), load_shipped_vocabulary()
    models.load_backbone()  # with no model, fail here instead of scoring empty readings
    return [
        Outcome(
            photo=photo,
            reading=read_photo(photo.path.read_bytes(), models=models, vocabulary=vocabulary),
        )
        for photo in photos
    ]


def write_report(outcomes: Sequence[Outcome]) -> str:
    accepted = [each for each in outcomes if not each.reading.needs_review]
    reasons = Counter(reason for each in outcomes for reason in each.reading.review_reasons)
    stages = {
        stage: median(each.reading.timings[stage] for each in outcomes)
        for stage in outcomes[0].reading.timings
    }
    lines = [
        f"{len(outcomes)} photos from {len({each.photo.contributor for each in outcomes})} people",
        _format_share("Type right", (each.has_right_type for each in outcomes)),
        *(
            _format_share(f"  {type}", (o.has_right_type for o in outcomes if o.photo.type == type))
            for type in ItemType
            if any(each.photo.type == type for each in outcomes)
        ),
        _format_share("Kind right", (each.has_kind_among(1) for each in outcomes)),
        _format_share("Kind in the first three", (each.has_kind_among(3) for each in outcomes)),
        _format_share("Accepted automatically", (not o.reading.needs_review for o in outcomes)),
        _format_share("Type right when accepted", (each.has_right_type for each in accepted)),
        "Held for review: " + ", ".join(f"{reason} {n}" for reason, n in reasons.most_common()),
        "Median ms: " + ", ".join(f"{stage} {ms:.0f}" for stage, ms in stages.items()),
        CREDIT,
    ]
    return "\n".join(lines)


def _format_share(title: str, results: Iterable[bool]) -> str:
    counts = Counter(results)
    share = counts[True] / max(1, counts.total())
    return f"{title:<26}{share:7.1%}  ({counts[True]} of {counts.total()})"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--part", type=Part, choices=list(Part), default=Part.HELD_OUT)
    arguments = parser.parse_args()
    print(write_report(evaluate(list_photos(arguments.photos, arguments.part))))


if __name__ == "__main__":
    main()
