"""What the stages of selection share."""

from collections.abc import Iterable
from dataclasses import dataclass

from styling.engine.day import Day
from styling.engine.pieces import Piece
from styling.engine.selection.pool import Pool
from styling.engine.selection.scoring import Option, Scorer
from styling.engine.selection.search import make_shortlist
from wardrobe.vocabulary.terms import Slot

# A slot of clothes with no more candidates than this needs no shortlist.
TRY_ALL_UP_TO = 8


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """`staying` is what is left of the outfit that the person rejected a piece from."""

    day: Day
    scorer: Scorer
    pool: Pool
    pins: tuple[Option, ...] = ()
    staying: frozenset[Option] = frozenset()

    def shortlist(self, pieces: Iterable[Piece], *, slot: Slot, size: int) -> list[Option]:
        """The rest of a linked set and whatever is staying always make the list."""
        keep = {each.piece.id for each in self.staying} | self.day.partners.keys()
        options = (self.scorer.place(piece, slot) for piece in pieces)
        try_all_up_to = size if slot == Slot.ACCESSORY else TRY_ALL_UP_TO
        return make_shortlist(options, size=size, keep=keep, try_all_up_to=try_all_up_to)
