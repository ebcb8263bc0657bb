"""Dresses one outing from a few pieces, and holds that against the whole closet's best."""

from collections.abc import Iterable
from dataclasses import replace

from styling.engine import Piece, Request
from styling.engine.day import prepare_day
from styling.engine.report.gaps import check_gaps
from styling.engine.selection.dressing import Dressing, dress
from styling.packing.bag.itinerary import Look, Outing, aim_request
from wardrobe.vocabulary.terms import Slot

# Above this an accessory has a job, as gloves or a tie do. A finishing touch scores less.
_NEEDED_ACCESSORY_POINTS = 14
# A piece's id, and whether it may be worn in each of its slots or only in its last.
Offered = frozenset[tuple[str, bool]]


class Standard:
    """What an outing could have from the whole closet, and how near a smaller choice comes."""

    def __init__(self, request: Request, outing: Outing) -> None:
        self.outing = outing
        self._request = aim_request(request, outing)
        best = dress(prepare_day(self._request), most_alternatives=0)
        self._fitting = best.fitting
        self._gaps = set(check_gaps(best).gaps)
        self._needed = self._list_needed_kinds(best)
        self._tried: dict[Offered, tuple[Look, int] | None] = {}
        self.best = self._take_look(best)
        self._points = self._score(self.best)
        self.suitable = self._list_suitable()

    def dress_from(self, offered: Offered, *, margin: int) -> Look | None:
        """The engine's choice among these, unless it lacks something or is `margin` behind."""
        if offered not in self._tried:
            self._tried[offered] = self._try(offered)
        found = self._tried[offered]
        return found[0] if found and self._points - found[1] <= margin else None

    def count_shortfall(self, look: Look) -> int:
        return self._points - self._score(look)

    def score_piece(self, piece: Piece) -> int:
        return self._fitting.scorer.place(piece, piece.slots[0]).points

    def _try(self, offered: Offered) -> tuple[Look, int] | None:
        closet = tuple(
            self.suitable[id] if anywhere else _keep_as_layer(self.suitable[id])
            for id, anywhere in sorted(offered)
        )
        dressing = dress(prepare_day(replace(self._request, closet=closet)), most_alternatives=0)
        look = self._take_look(dressing)
        is_whole = (
            self._needed <= {piece.kind.name for piece, _slot in look.worn}
            and _has_accessory(look) >= _has_accessory(self.best)
            and not self._splits_a_set(look)
            and self._gaps.issuperset(check_gaps(dressing).gaps)
        )
        return (look, self._score(look)) if is_whole else None

    def _take_look(self, dressing: Dressing) -> Look:
        pieces = self._fitting.day.pieces
        worn = tuple((pieces[option.piece.id], option.slot) for option in dressing.outfit)
        return Look(outing=self.outing, worn=worn)

    def _score(self, look: Look) -> int:
        """Accessories stay out of it, or a second necklace would excuse the wrong shoes."""
        scorer = self._fitting.scorer
        return scorer.score_outfit(
            scorer.place(piece, slot) for piece, slot in look.worn if slot != Slot.ACCESSORY
        )

    def _list_suitable(self) -> dict[str, Piece]:
        """Given few pieces the engine would reach out of season, so it is never offered those."""
        pool = self._fitting.pool
        relaxed = {slot for piece, slot in self.best.worn if piece.id in pool.objections}
        groups: Iterable[list[Piece]] = (
            *pool.in_season.values(),
            *(pool.out_of_season[slot] for slot in sorted(relaxed)),
            pool.covers,
        )
        return {piece.id: piece for group in groups for piece in group}

    def _splits_a_set(self, look: Look) -> bool:
        """The engine cannot miss the half of a suit that it was not offered."""
        partners, worn = self._fitting.day.partners, set(look.item_ids)
        alone = {id for id in worn if id in partners and partners[id].id not in worn}
        return any(partners[id].id in self.suitable for id in alone) and worn != set(
            self.best.item_ids
        )

    @staticmethod
    def _list_needed_kinds(best: Dressing) -> set[str]:
        return {
            option.piece.kind.name
            for option in best.outfit
            if option.slot == Slot.ACCESSORY
            and (option.piece.always_worn or option.points > _NEEDED_ACCESSORY_POINTS)
        }


def _has_accessory(look: Look) -> bool:
    return any(slot == Slot.ACCESSORY for _piece, slot in look.worn)


def _keep_as_layer(piece: Piece) -> Piece:
    return replace(piece, traits=piece.traits - {"worn_alone"})
