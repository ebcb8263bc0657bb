"""How rested a piece is, and what was learnt of the person's taste."""

from styling.engine.day import Day
from styling.engine.packs import history as pack
from styling.engine.past import find_pairing
from styling.engine.pieces import Piece
from styling.engine.verdict import Phrase, Quoted, Verdict
from wardrobe.vocabulary.terms import Slot

RECENT_DAYS = 3
RETURNING_DAYS = 45

COST_PER_WEAR = 0.0625
WEARS_COUNTED = 4
COST_OF_A_RECENT_WEAR = 0.25
LEAST_FRESHNESS = 0.4


def measure_freshness(piece: Piece, day: Day) -> float:
    """Freshness gives no points: it chooses among near equals."""
    if (record := day.request.history.records.get(piece.id)) is None:
        return 1.0
    cost = COST_PER_WEAR * min(record.worn_count, WEARS_COUNTED)
    if day.count_days_unworn(piece) < RECENT_DAYS:
        cost += COST_OF_A_RECENT_WEAR
    return max(LEAST_FRESHNESS, 1 - cost)


def note_last_wear(piece: Piece, day: Day) -> Verdict | None:
    if (days := day.count_days_since_worn(piece)) is None:
        return None
    if days >= RETURNING_DAYS:
        return Verdict(pack.RETURNING, 0, "history.returning", {"count": days})
    if not 0 <= days <= RECENT_DAYS:
        return None
    when = Phrase("history.recent" if days else "history.today", {"count": days})
    if event := day.recall_event(piece):
        return Verdict(pack.RECENT, 0, "history.for_event", {"when": when, "event": Quoted(event)})
    return Verdict(pack.RECENT, 0, *when)


def score_piece(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if not (points := day.weigh_piece(piece)):
        return None
    return Verdict(pack.TASTE, points, "history.liked" if points > 0 else "history.disliked")


def score_pairing(first: Piece, slot: Slot, second: Piece, other: Slot, day: Day) -> Verdict | None:
    points = day.weigh_pairing(first, second)
    if not points or not (pairing := find_pairing(first, second)):
        return None
    message = "history.pairing_liked" if points > 0 else "history.pairing_disliked"
    return Verdict(pack.TASTE, points, message, {"pairing": pairing[1]})
