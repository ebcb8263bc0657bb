"""Narrows a closet to a capsule. The other pieces stay in it, so the engine can say why not."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from styling.engine.pieces import OUTSIDE_CAPSULE, Piece
from wardrobe.vocabulary.terms import Availability


def confine(pieces: Iterable[Piece], *, to: Collection[str]) -> tuple[Piece, ...]:
    """What is always worn, such as a headscarf, belongs to every capsule."""
    return tuple(
        _admit(piece)
        if piece.id in to or piece.always_worn or piece.availability == Availability.RETIRED
        else replace(piece, traits=piece.traits | {OUTSIDE_CAPSULE})
        for piece in pieces
    )


def admit(pieces: Iterable[Piece], *, among: Collection[str]) -> tuple[Piece, ...]:
    """As though those were in the capsule."""
    return tuple(_admit(piece) if piece.id in among else piece for piece in pieces)


def _admit(piece: Piece) -> Piece:
    if OUTSIDE_CAPSULE not in piece.traits:
        return piece
    return replace(piece, traits=piece.traits - {OUTSIDE_CAPSULE})
