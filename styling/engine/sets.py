"""Finds the pieces that belong together: those that were linked, and halves that look alike."""

from collections import defaultdict
from collections.abc import Iterable

from styling.engine.pieces import Piece
from wardrobe.vocabulary.terms import Availability

# Halves of one set have the same colour, and agree on each of these.
TELLING_TRAITS = (
    "tuxedo",
    "two_piece",
    "ensemble",
    "striped",
    "checked",
    "linen",
    "tweed",
    "velvet",
    "corduroy",
)
# A person's own word that a piece stands alone is "not suit".
SET_TRAITS = frozenset({"suit", "two_piece", "ensemble"})


def find_sets(closet: Iterable[Piece]) -> dict[str, list[Piece]]:
    """Each piece's mates, linked ones first. Two that are worn in one place are not mates."""
    pieces = {piece.id: piece for piece in closet if piece.availability != Availability.RETIRED}
    mates: dict[str, list[Piece]] = defaultdict(list)
    for id in sorted(piece.id for piece in pieces.values() if piece.linked_id in pieces):
        one, other = pieces[id], pieces[str(pieces[id].linked_id)]
        if one is not other and other not in mates.get(id, ()):
            mates[one.id].append(other)
            mates[other.id].append(one)
    alike: dict[object, list[Piece]] = defaultdict(list)
    for id in sorted(e.id for e in pieces.values() if not SET_TRAITS.isdisjoint(e.traits)):
        if id not in mates and "with_jacket" not in (piece := pieces[id]).traits:
            color = piece.color.name if piece.color else piece.color_name
            # The stripe of a tuxedo is on its trousers alone.
            telling = TELLING_TRAITS[:1] if "tuxedo" in piece.traits else TELLING_TRAITS
            alike[color, *(trait in piece.traits for trait in telling)].append(piece)
    for group in alike.values():
        for piece in group:
            if others := [each for each in group if _name_place(each) != _name_place(piece)]:
                mates[piece.id] = others
    return dict(mates)


def _name_place(piece: Piece) -> str:
    return piece.kind.name if "two_piece" in piece.traits else piece.kind.slot
