"""How rested a piece is. Freshness gives no points: it chooses among near equals."""

from styling.engine.day import Day
from styling.engine.packs import history as pack
from styling.engine.pieces import Piece
from styling.engine.verdict import Quoted, Verdict

RECENT_DAYS = 3
RETURNING_DAYS = 45
# A piece that was never worn counts as unworn for this long, and so does any older wear.
LONGEST_REST_DAYS = 365

_COST_PER_WEAR = 0.0625
_WEARS_COUNTED = 4
_COST_OF_A_RECENT_WEAR = 0.25
_LEAST_FRESHNESS = 0.4


def count_days_unworn(piece: Piece, day: Day) -> int:
    """A planner records wears ahead of the day, so the distance counts either way."""
    record = day.request.history.records.get(piece.id)
    if record is None or record.last_worn_date is None:
        return LONGEST_REST_DAYS
    return min(LONGEST_REST_DAYS, abs((day.request.date - record.last_worn_date).days))


def measure_freshness(piece: Piece, day: Day) -> float:
    if (record := day.request.history.records.get(piece.id)) is None:
        return 1.0
    cost = _COST_PER_WEAR * min(record.worn_count, _WEARS_COUNTED)
    if count_days_unworn(piece, day) < RECENT_DAYS:
        cost += _COST_OF_A_RECENT_WEAR
    return max(_LEAST_FRESHNESS, 1 - cost)


def note_last_wear(piece: Piece, day: Day) -> Verdict | None:
    record = day.request.history.records.get(piece.id)
    if record is None or record.last_worn_date is None:
        return None
    days = (day.request.date - record.last_worn_date).days
    if days >= RETURNING_DAYS:
        return Verdict(pack.RETURNING, 0, "back after {days} days", {"days": days})
    if not 0 <= days <= RECENT_DAYS:
        return None
    message = {0: "already worn today", 1: "worn yesterday"}.get(days, "worn {days} days ago")
    message += ", for “{event}”" if record.last_event else ""
    return Verdict(pack.RECENT, 0, message, {"days": days, "event": Quoted(record.last_event)})
