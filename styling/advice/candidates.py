"""Plain pieces that could close a gap. Nothing here is for sale anywhere."""

from collections.abc import Mapping

from styling import engine
from styling.engine.palettes import load_coloring
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.terms import Availability, Slot

_FOR_ANYONE = (
    *("shirt", "dress shirt", "t-shirt", "long-sleeve top", "sweater", "sports top"),
    *("chinos", "dress trousers", "jeans", "shorts", "joggers"),
    *("loafers", "dress shoes", "trainers", "boots", "running shoes"),
    *("suit jacket", "wool coat", "trench coat", "parka", "raincoat", "windbreaker"),
)
# Each is proposed only to someone who already owns that other kind.
_FOR_WEARERS_OF = {"dress": "dress", "evening dress": "dress", "skirt": "skirt", "flats": "flats"}
_COLORS_TRIED = 3


def list_candidates(request: engine.Request) -> Mapping[Slot, list[engine.Piece]]:
    """In colours from the person's palette, and never one that they own already."""
    owned = [each for each in request.closet if each.availability != Availability.RETIRED]
    kinds = {piece.kind.name for piece in owned}
    names = [*_FOR_ANYONE, *(name for name, other in _FOR_WEARERS_OF.items() if other in kinds)]
    taken = {(piece.kind.name, piece.color.name) for piece in owned if piece.color}
    by_slot: dict[Slot, list[engine.Piece]] = {slot: [] for slot in Slot}
    for kind in filter(None, map(request.vocabulary.find_kind, names)):
        colors = [each for each in _list_colors(request, kind) if (kind.name, each) not in taken]
        for color in colors[:_COLORS_TRIED]:
            piece = _build(request, kind=kind, color=color)
            by_slot[piece.slots[0]].append(piece)
    return by_slot


def _list_colors(request: engine.Request, kind: Kind) -> list[str]:
    """A top can carry any colour of the palette. Everything else goes further in a neutral."""
    palette = load_coloring(request).palette
    names = (*palette.best, *palette.good, "navy", "black")
    colors = dict.fromkeys(filter(None, map(request.vocabulary.find_color, names)))
    is_top = kind.slot in (Slot.UPPER, Slot.MID_LAYER, Slot.ONE_PIECE)
    return [color.name for color in colors if is_top or color.neutral]


def _build(request: engine.Request, *, kind: Kind, color: str) -> engine.Piece:
    return engine.build_piece(
        vocabulary=request.vocabulary,
        id=f"{color} {kind.name}",
        name=f"{color.capitalize()} {kind.name}",
        type=kind.type,
        kind=kind,
        color=color,
        dress_code=request.profile.dress_code,
    )
