"""The pieces whose sleeves, neckline or hem nobody has stated."""

from accounts.models import Closet
from styling import engine
from styling.queries.pieces import load_stock
from wardrobe.vocabulary.terms import Availability


def list_unsettled(closet: Closet) -> dict[str, tuple[str, ...]]:
    """The unknown fields, by item id."""
    return {
        piece.id: tuple(unknown)
        for piece in load_stock(closet).by_key.values()
        if piece.availability != Availability.RETIRED and not piece.awaits_review
        if (unknown := engine.list_unknown_cuts(piece, piece.slots[0]))
    }
