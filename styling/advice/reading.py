"""Reads an appraisal's picture. Only workers import this, and with it the models."""

from styling.advice.models import Appraisal
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.files import store_loose_picture
from wardrobe.services.store import delete_after_commit, read_file
from wardrobe.services.worker import exit_if_stuck, get_models
from wardrobe.vision.findings import Field, Reading, ReviewReason
from wardrobe.vision.pipeline import read_photo

_NOT_ONE_GARMENT = frozenset({ReviewReason.UNFAMILIAR, ReviewReason.SEVERAL_GARMENTS})


def read_appraisal(key: int) -> None:
    rows = Appraisal.objects.filter(pk=key, is_being_read=True)
    if (appraisal := rows.first()) is None:
        return
    try:
        data, vocabulary = read_file(appraisal.picture), load_vocabulary(appraisal.closet)
        with exit_if_stuck():
            reading = read_photo(data, models=get_models(), vocabulary=vocabulary)
        for name, value in _list_findings(reading).items():
            # What the page or the person said stands, even if they said it a moment ago.
            rows.filter(**{name: ""}).update(**{name: value})
        if reading.renditions.cutout:
            cutout = store_loose_picture(
                reading.renditions.cutout, closet=appraisal.closet, name="appraisal"
            )
            if not rows.update(cutout=cutout, embedding=reading.embedding):
                delete_after_commit([cutout])
    finally:
        rows.update(is_being_read=False)


def _list_findings(reading: Reading) -> dict[str, str]:
    if not reading.guesses or not _NOT_ONE_GARMENT.isdisjoint(reading.review_reasons):
        return {}
    pattern = None if Field.PATTERN in reading.doubtful_fields else reading.attributes.pattern
    return {
        "kind": reading.guesses[0].kind,
        "color": reading.colors[0].name if reading.colors else "",
        "pattern": pattern.value if pattern else "",
    }
