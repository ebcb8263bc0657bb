"""What a selfie proposes, among the items that are still in the closet."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from styling.planning.models import Selfie
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.vocabulary import load_vocabulary
from wearly_lib.jobs import JobStatus


@dataclass(frozen=True, kw_only=True)
class Match:
    type: str
    kind: str
    label: str
    candidates: list[Described]  # best first
    proposed: Described | None


def list_matches(selfie: Selfie) -> list[Match]:
    closet, vocabulary = selfie.closet, load_vocabulary(selfie.closet)
    items = list_items(closet).filter(uid__in={id for e in selfie.pieces for id in e["candidates"]})
    by_id = {str(each.item.uid): each for each in describe_items(closet, items)}
    return [
        Match(
            type=piece["type"],
            kind=piece["kind"],
            label=kind.label if (kind := vocabulary.find_kind(piece["kind"])) else piece["kind"],
            candidates=[by_id[id] for id in piece["candidates"] if id in by_id],
            proposed=by_id.get(next(iter(piece["candidates"]), "")) if piece["is_likely"] else None,
        )
        for piece in selfie.pieces
    ]


def explain_nothing(selfie: Selfie) -> str:
    """Why it has no pieces, once it has been read."""
    if selfie.pieces or selfie.is_under_way:
        return ""
    if selfie.status == JobStatus.FAILED:
        return _("Wearly could not read this photo.")
    if selfie.shows_person:
        return _("Wearly sees someone in this photo, but found no garment.")
    return _("Wearly found nobody in this photo.")
