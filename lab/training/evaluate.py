"""Measures the real pipeline on people kept out of fitting.

python -m lab.training.evaluate DIR
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from lab.training.dataset import CREDIT, Part, interleave_contributors, list_photos
from lab.training.features import MODELS_FOLDER
from lab.training.figures import Outcome, Reader
from lab.training.fit_recognition import fit_fields
from lab.training.report_closets import report_corrections, report_second_photos, report_several
from lab.training.report_fields import report_attributes, report_colors, report_kinds, report_types
from lab.training.report_judgements import report_cutouts
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.pipeline import read_photo
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


class _WithoutSiglip(Models):
    def find_siglip(self) -> None:
        return None


@contextmanager
def open_reader(folder: Path, *, with_siglip: bool = True) -> Iterator[Reader]:
    """The pipeline, with heads that know nothing of the held-out people, unlike those that ship."""
    with TemporaryDirectory() as heads:
        fit_fields(list_photos(folder, Part.FIT, Part.TUNE), folder=Path(heads))
        kind = Models if with_siglip else _WithoutSiglip
        models = kind(folder=MODELS_FOLDER, threads=1, heads=Path(heads))
        models.load_backbone()  # with no model, fail here instead of scoring empty readings
        if with_siglip:
            models.load_siglip()
        yield partial(read_photo, models=models, vocabulary=load_shipped_vocabulary())


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    parser.add_argument("--count", type=int, help="read only this many photos")
    parser.add_argument("--without-siglip", action="store_true")
    arguments = parser.parse_args()
    photos = interleave_contributors(list_photos(arguments.photos, Part.HELD_OUT))
    photos = photos[: arguments.count]
    print(f"{len(photos)} photos from {len({photo.contributor for photo in photos})} people")
    with open_reader(arguments.photos, with_siglip=not arguments.without_siglip) as read:
        outcomes = [Outcome(photo=each, reading=read(each.path.read_bytes())) for each in photos]
        for section in (
            report_types(outcomes),
            report_kinds(outcomes),
            report_attributes(outcomes),
            report_colors(outcomes),
            report_cutouts(),
            report_corrections(outcomes),
            report_second_photos(outcomes, read=read),
            report_several(outcomes, read=read),
        ):
            print("", *section, sep="\n", flush=True)
    print(f"\n{CREDIT}\nEvery label but the type is model-labelled.")


if __name__ == "__main__":
    main()
