"""Reads an appraisal's picture. Only workers import this, and with it the models."""

from styling.advice.models import Appraisal
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.files import store_loose_picture
from wardrobe.services.store import delete_after_commit, read_file
from wardrobe.services.worker import exit_if_stuck, get_models
from wardrobe.vision.findings import Aim, Field, Reading, ReviewReason
from wardrobe.vision.pictures.decoding import PictureError
from wardrobe.vision.pipeline import read_photo
from wearly_lib.errors import Unavailable
from wearly_lib.jobs import JobStatus

_NOT_ONE_GARMENT = frozenset(
    {
        ReviewReason.UNFAMILIAR,
        ReviewReason.SEVERAL_GARMENTS,
        ReviewReason.WORN,
        ReviewReason.NO_GARMENT,
    }
)


def read_appraisal(appraisal: Appraisal) -> None:
    """An unforeseen error leaves the lease to run out, and so counts as an attempt."""
    if appraisal.is_out_of_attempts:
        appraisal.release(JobStatus.FAILED)
        return
    try:
        _read(appraisal)
    except (PictureError, FileNotFoundError):
        appraisal.release(JobStatus.FAILED)
    except Unavailable:
        appraisal.excuse_attempt()


def _read(appraisal: Appraisal) -> None:
    data, closet = read_file(appraisal.picture), appraisal.closet
    vocabulary = load_vocabulary(closet)
    kind = vocabulary.find_kind(appraisal.kind) or vocabulary.spot_kind(appraisal.name)
    with exit_if_stuck():
        aim = Aim(kind=kind, is_one_piece=True)
        reading = read_photo(data, models=get_models(), vocabulary=vocabulary, aim=aim)
    for name, value in _list_findings(reading).items():
        # What the page or the person said stands, even if they said it a moment ago.
        appraisal.select_held().filter(**{name: ""}).update(**{name: value})
    cutout = reading.renditions.cutout
    key = store_loose_picture(cutout, closet=closet, name="appraisal") if cutout else ""
    embedding = reading.embedding if cutout else b""
    if not appraisal.release(JobStatus.DONE, cutout=key, embedding=embedding):
        delete_after_commit([key])


def _list_findings(reading: Reading) -> dict[str, str]:
    if not reading.guesses or not _NOT_ONE_GARMENT.isdisjoint(reading.review_reasons):
        return {}
    pattern = reading.attributes.get(Field.PATTERN)
    return {
        "kind": reading.guesses[0].kind,
        "color": reading.colors[0].name if reading.colors else "",
        "pattern": pattern.value
        if pattern and Field.PATTERN not in reading.doubtful_fields
        else "",
    }
