"""Applies what was learnt of the person's taste."""

from styling.engine.day import Day
from styling.engine.packs import history as pack
from styling.engine.pieces import Piece
from styling.engine.taste import MOST_LIKED, find_pairing, list_features
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Slot

# An outfit has several pairs, so each counts for less than a piece.
_PAIRING_DIVISOR = 2


def score_piece(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if not (learnt := day.request.taste.points):
        return None
    points = [learnt.get(feature, 0) for feature in list_features(piece)]
    if min(points) < 0:
        return Verdict(pack.TASTE, min(points), "like pieces that you tend to turn down")
    if liked := min(MOST_LIKED, sum(points)):
        return Verdict(pack.TASTE, liked, "like pieces that you often choose")
    return None


def score_pairing(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    learnt = day.request.taste.points
    if not learnt or not (pairing := find_pairing(first, second)):
        return None
    if not (points := int(learnt.get(pairing, 0) / _PAIRING_DIVISOR)):
        return None
    message = "you often wear {pairing}" if points > 0 else "you tend to turn down {pairing}"
    return Verdict(pack.TASTE, points, message, {"pairing": pairing[1]})
