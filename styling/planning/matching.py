"""Finds the owned pieces in a selfie. Only workers import this, and with it the models."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from styling.planning.models import Selfie
from styling.today.models import Choice
from wardrobe.models import Item, Wear
from wardrobe.queries.matches import list_looks
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.store import read_file
from wardrobe.services.worker import exit_if_stuck, get_models
from wardrobe.vision.findings import Piece, ReviewReason
from wardrobe.vision.naming import Namer
from wardrobe.vision.pictures.decoding import PictureError
from wardrobe.vision.pipeline import read_photo
from wardrobe.vision.wearer.matching import LIKELY_MATCH, Look, rate_matches
from wardrobe.vision.wearer.reading import study_pieces
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Availability
from wearly_lib.errors import Unavailable
from wearly_lib.jobs import JobStatus

MAX_CANDIDATES = 8
_SELFIES_RECALLED = 200
# In log odds. These settle a close call, such as two pairs of black trousers, and no more.
_EXPECTED, _AWAY = 1.5, -1.5


def read_selfie(selfie: Selfie) -> None:
    """An unforeseen error leaves the lease to run out, and so counts as an attempt."""
    if selfie.is_out_of_attempts or not selfie.picture:
        selfie.release(JobStatus.FAILED)
        return
    try:
        _read(selfie)
    except (PictureError, FileNotFoundError):
        selfie.release(JobStatus.FAILED)
    except Unavailable:
        selfie.excuse_attempt()


def _read(selfie: Selfie) -> None:
    data, models, vocabulary = (
        read_file(selfie.picture),
        get_models(),
        load_vocabulary(selfie.closet),
    )
    with exit_if_stuck():
        reading = read_photo(data, models=models, vocabulary=vocabulary)
        namer = Namer(models=models, vocabulary=vocabulary)
        pieces = study_pieces(reading, namer=namer).pieces if reading.worn_as else ()
    if ReviewReason.NO_MODEL in reading.review_reasons:
        selfie.release(JobStatus.FAILED)
        return
    matched = match_pieces(pieces, selfie=selfie, vocabulary=vocabulary)
    selfie.release(JobStatus.DONE, shows_person=bool(reading.worn_as), pieces=matched)


def match_pieces(
    pieces: Sequence[Piece], *, selfie: Selfie, vocabulary: Vocabulary
) -> list[dict[str, Any]]:
    """An item is proposed for one piece at most: the larger."""
    looks = list(list_looks(selfie.closet, vocabulary=vocabulary))
    items = {str(item.uid): item for item, _look in looks}
    looks += _recall_sightings(selfie, items=items, vocabulary=vocabulary)
    expected, proposed, matched = _list_expected(selfie), set(), []
    for piece in pieces:
        if not (piece.guess and (kind := vocabulary.find_kind(piece.guess.kind))):
            continue
        colors = [asdict(color) for color in piece.colors]
        odds = rate_matches(
            Look.of(kind=kind, colors=colors, embedding=piece.embedding, meaning=piece.meaning),
            looks,
        )
        for item in odds:
            is_away = item.availability != Availability.AVAILABLE
            odds[item] += _EXPECTED if str(item.uid) in expected else _AWAY * is_away
        ranked = sorted(odds, key=lambda item: (item in proposed, -odds[item]))[:MAX_CANDIDATES]
        is_likely = bool(ranked) and ranked[0] not in proposed and odds[ranked[0]] >= LIKELY_MATCH
        proposed.update(ranked[:is_likely])
        matched.append(
            {
                "type": kind.type,
                "kind": kind.name,
                "colors": colors,
                "embedding": base64.b64encode(piece.embedding).decode(),
                "candidates": [str(item.uid) for item in ranked],
                "is_likely": is_likely,
                "item_id": None,
            }
        )
    return matched


def _list_expected(selfie: Selfie) -> set[str]:
    """What was suggested, planned or recorded for that day."""
    closet, on = selfie.closet, selfie.date
    planned = Choice.objects.of(closet).filter(date=on).values_list("item_ids", flat=True)
    worn = Wear.objects.of(closet).filter(date=on).values_list("items__uid", flat=True)
    return {id for ids in planned for id in ids} | set(map(str, worn))


def _recall_sightings(
    selfie: Selfie, *, items: Mapping[str, Item], vocabulary: Vocabulary
) -> Iterator[tuple[Item, Look]]:
    """A confirmed match teaches for as long as the journal says that the piece was worn then."""
    confirmed = Selfie.objects.of(selfie.closet).filter(is_confirmed=True).order_by("-pk")
    earlier = list(confirmed.values_list("date", "pieces")[:_SELFIES_RECALLED])
    wears = Wear.objects.of(selfie.closet).filter(date__in={on for on, _pieces in earlier})
    worn = {(on, str(uid)) for on, uid in wears.values_list("date", "items__uid")}
    for on, pieces in earlier:
        for piece in pieces:
            item, kind = items.get(piece["item_id"]), vocabulary.find_kind(piece["kind"])
            if item and kind and (on, piece["item_id"]) in worn:
                embedding = base64.b64decode(piece["embedding"])
                yield item, Look.of(kind=kind, colors=piece["colors"], embedding=embedding)
