"""How often a piece can be worn out of a suitcase."""

import datetime
from collections import defaultdict
from collections.abc import Iterable

from styling.engine.pieces import MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.packing.bag.itinerary import Itinerary, Look, Outing
from wardrobe.vocabulary.terms import Occasion, Slot

# A sweater lasts five days over a shirt, but not five against the skin.
MOST_DAYS_NEXT_TO_SKIN = 2
_SWEATED_IN = MAIN_SLOTS | {Slot.MID_LAYER}


class Tally:
    """The wears of some looks. Two outings on one date are one wear."""

    def __init__(self, itinerary: Itinerary, looks: Iterable[Look]) -> None:
        self._itinerary = itinerary
        self._wears: dict[str, list[tuple[Outing, Slot]]] = defaultdict(list)
        for look in looks:
            for piece, slot in look.worn:
                self._wears[piece.id].append((look.outing, slot))

    def count_excess(self, piece: Piece, slot: Slot, outing: Outing) -> int:
        """How many wears past its wash the piece would be, if it were worn for this outing too."""
        own_limit = self._itinerary.wash_limits.get(piece.id)
        limit = own_limit or piece.kind.wears_between_washes
        if limit is None or piece.id not in self._wears:
            return 0
        is_washed = self._is_after_wash(outing.date)
        wears = [(outing, slot)] + [
            wear for wear in self._wears[piece.id] if self._is_after_wash(wear[0].date) == is_washed
        ]
        days = {each.date for each, _slot in wears}
        on_skin = {each.date for each, where in wears if where in TORSO_SLOTS}
        # What was sweated in is fit for nothing but more of the same.
        at_gym = {each.occasion == Occasion.GYM for each, where in wears if where in _SWEATED_IN}
        excess = max(len(days) - limit, len(on_skin) - (own_limit or MOST_DAYS_NEXT_TO_SKIN), 0)
        return excess + (len(at_gym) > 1)

    def is_rested(self, piece: Piece, slot: Slot, outing: Outing) -> bool:
        """The same top two days running looks like not having changed."""
        return slot not in TORSO_SLOTS or not any(
            where in TORSO_SLOTS and abs((each.date - outing.date).days) == 1
            for each, where in self._wears.get(piece.id, ())
        )

    def _is_after_wash(self, date: datetime.date) -> bool:
        return self._itinerary.wash_on is not None and date > self._itinerary.wash_on


def list_overworn(itinerary: Itinerary, looks: Iterable[Look]) -> list[Piece]:
    """The pieces that these looks wear more often than their washing allows."""
    looks = list(looks)
    tally = Tally(itinerary, looks)
    overworn = {
        piece.id: piece
        for look in looks
        for piece, slot in look.worn
        if tally.count_excess(piece, slot, look.outing)
    }
    return list(overworn.values())
