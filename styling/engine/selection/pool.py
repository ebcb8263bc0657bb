"""Step 4: sorts the closet into what can be worn today, slot by slot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from styling.engine.day import Day
from styling.engine.pieces import INDOOR_LAYER_SLOTS, TORSO_SLOTS, Piece
from styling.engine.rules import SEASON_FILTERS, find_objection
from styling.engine.rules.modesty import UNCOVERED, can_cover, needs_cover
from styling.engine.selection.scoring import Option
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Slot


@dataclass(frozen=True, kw_only=True)
class Pool:
    """`covers` are the layers that modesty can call on. `objections` has all that is left out."""

    in_season: Mapping[Slot, list[Piece]]
    out_of_season: Mapping[Slot, list[Piece]]
    covers: list[Piece]
    objections: Mapping[str, Verdict]

    def list_for_needed(self, slot: Slot) -> list[Piece]:
        return self.in_season[slot] or self.out_of_season[slot]


def gather_pool(day: Day, *, pins: Sequence[Option] = ()) -> Pool:
    in_season: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    out_of_season: dict[Slot, list[Piece]] = {slot: [] for slot in Slot}
    objections: dict[str, Verdict] = {}
    for piece in day.pieces.values():
        if verdict := find_objection(piece, day):
            objections[piece.id] = verdict
            continue
        if verdict := find_objection(piece, day, SEASON_FILTERS):
            objections[piece.id] = verdict
        for slot in piece.slots:
            (out_of_season if verdict else in_season)[slot].append(piece)
    pool = Pool(in_season=in_season, out_of_season=out_of_season, covers=[], objections=objections)
    if day.fit.modesty_preference:
        pool.covers.extend(_list_covers(pool, day=day, pins=pins))
        objections |= _drop_uncovered(pool, day=day)
    return pool


def _list_covers(pool: Pool, *, day: Day, pins: Sequence[Option]) -> list[Piece]:
    covers: list[Piece] = []
    for slot in INDOOR_LAYER_SLOTS:
        by_default = [each for each in pool.out_of_season[slot] if not each.has_own_seasons]
        free = [each for each in pool.in_season[slot] + by_default if each.id not in day.partners]
        covers += [pin.piece for pin in pins if pin.slot == slot] or free
    return covers


def _drop_uncovered(pool: Pool, *, day: Day) -> dict[str, Verdict]:
    # One layer of each cut answers for the rest, which keeps a large closet linear.
    cuts = {(each.slots, each.sleeve, each.neckline): each for each in pool.covers}.values()
    dropped: dict[str, Verdict] = {}
    for pieces in (by[slot] for by in (pool.in_season, pool.out_of_season) for slot in TORSO_SLOTS):
        dropped |= {
            piece.id: UNCOVERED
            for piece in pieces
            if needs_cover(piece, day)
            and not any(can_cover(layer=layer, piece=piece, day=day) for layer in cuts)
        }
        pieces[:] = [piece for piece in pieces if piece.id not in dropped]
    return dropped
