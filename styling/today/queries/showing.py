"""Puts pictures to the engine's pieces, and searches to its shopping suggestions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.queries.wishes import Search, list_searches
from styling.engine import Piece, Request, Result
from styling.engine.result import Gap, Worn
from styling.today.flatlay import (
    PICTURE_WIDTH,
    Flatlay,
    Pictured,
    Shown,
    Spot,
    build_flatlay,
    render_flatlay_png,
)
from wardrobe.drawings.drawing import draw_garment
from wardrobe.models import Rendition
from wardrobe.queries import items
from wardrobe.services.store import read_file
from wardrobe.vision.findings import ReviewReason
from wardrobe.vocabulary.lookup import Kind, Vocabulary
from wardrobe.vocabulary.terms import ItemType, Pattern, Slot
from wearly_lib.signed_links import sign_link

_STAND_INS = {
    Gap.TOP: ("t-shirt", ItemType.TOP, Slot.UPPER),
    Gap.BOTTOM: ("trousers", ItemType.BOTTOM, Slot.LOWER),
    Gap.SHOES: ("shoes", ItemType.SHOES, Slot.SHOES),
    Gap.OUTERWEAR: ("coat", ItemType.OUTERWEAR, Slot.COAT),
}


class Slotted(NamedTuple):
    """A piece of an outfit that the engine did not choose, and so has no reason for."""

    piece: Piece
    slot: Slot


def describe_by_id(
    closet: Closet, ids: Iterable[str], *, vocabulary: Vocabulary | None = None
) -> dict[str, items.Described]:
    rows = items.list_items(closet).filter(uid__in=set(ids))
    described = items.describe_items(closet, rows, vocabulary=vocabulary)
    return {str(each.item.uid): each for each in described}


def lay_out(
    outfit: Sequence[Worn | Slotted],
    *,
    described: Mapping[str, items.Described],
    gaps: Sequence[Gap] = (),
    link: Callable[[str], str] | None = None,
    small: bool = False,
    spots: Mapping[str, Spot] | None = None,
) -> Flatlay:
    pieces = [
        Shown(
            id=worn.piece.id,
            name=worn.piece.name,
            slot=worn.slot,
            kind=worn.piece.kind.name,
            image_url=each.thumbnail_url if small else each.image_url,
            href=link(worn.piece.id) if link else None,
            absence=each.absence,
            spot=(spots or {}).get(worn.piece.id),
        )
        for worn in outfit
        if (each := described.get(worn.piece.id))
    ]
    return build_flatlay([*pieces, *map(_show_gap, gaps)])


def draw_piece(piece: Piece) -> str:
    """The address of a drawing, for a piece that is no item."""
    hexes = [piece.color.hex] if piece.color else []
    return items.locate_drawing(piece.kind, hexes=hexes, pattern=piece.pattern or "")


def sign_flatlay(closet: Closet, outfit: Sequence[Worn | Slotted]) -> str:
    """The path of a PNG that needs no sign-in."""
    pieces = "-".join(f"{worn.slot}.{worn.piece.id.replace('-', '')}" for worn in outfit)
    return sign_link(reverse("flatlay", args=[closet.pk, pieces or "none"]))


def paint_flatlay(
    closet: Closet,
    pieces: Sequence[tuple[Slot, str]],
    *,
    spots: Mapping[str, Spot] | None = None,
    width: int = PICTURE_WIDTH,
) -> bytes:
    """A PNG of items by id, each in the slot that it is worn in."""
    described = describe_by_id(closet, (id for _slot, id in pieces))
    return render_flatlay_png(
        [
            Pictured(
                slot=slot,
                kind=each.kind.name,
                picture=_find_picture(each, kind=each.kind),
                spot=(spots or {}).get(id),
            )
            for slot, id in pieces
            if (each := described.get(id)) and each.kind
        ],
        width=width,
    )


def _show_gap(gap: Gap) -> Shown:
    name, type, slot = _STAND_INS[gap]
    ghost = items.locate_drawing(Kind(name=name, label=name, type=type, slot=slot))
    label = _("No %s") % gap.label.lower()
    return Shown(id="", name=label, slot=slot, kind=name, image_url=ghost, missing=True)


def _find_picture(each: items.Described, *, kind: Kind) -> bytes:
    item = each.item
    files = each.likeness.files if each.likeness else {}
    if item.cover and ReviewReason.NO_MODEL in item.cover.review_reasons:
        files = {}  # nobody has looked at it yet, so it may be of a person
    if key := files.get(Rendition.CUTOUT) or files.get(Rendition.PICTURE):
        return read_file(key)
    color, accent, *_rest = [*(c["hex"] for c in item.colors if c["hex"]), None, None]
    pattern = Pattern(item.pattern) if item.pattern in tuple(Pattern) else None
    drawing = draw_garment(
        kind=kind.name,
        slot=kind.slot,
        color=color or items.UNKNOWN_COLOR,
        accent=accent,
        pattern=pattern,
    )
    return drawing.encode()


@dataclass(frozen=True, kw_only=True)
class Lead:
    name: str
    kind: str
    color: str
    gap: str
    searches: list[Search]
    is_wished: bool


def list_leads(closet: Closet, *, request: Request, result: Result) -> list[Lead]:
    leads = []
    for purchase in result.purchases:
        kind, color = purchase.kind, purchase.color.name if purchase.color else ""
        words = f"{color} {kind.label}".strip().lower()
        leads.append(
            Lead(
                name=words.capitalize(),
                kind=kind.name,
                color=color,
                gap=purchase.gap,
                searches=list_searches(closet, words=words),
                is_wished=any(wish.name.lower() == words for wish in request.wishlist),
            )
        )
    return leads
