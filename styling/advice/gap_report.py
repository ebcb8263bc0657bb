"""Ranks what a closet lacks by the outfits that it would unlock, looking at home first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from accounts.models import Closet
from styling import engine
from styling.advice.candidates import list_candidates
from styling.advice.situations import (
    Situation,
    build_timeless_request,
    describe_situations,
    list_real_occasions,
    list_situations,
)
from styling.engine.census import MainSet
from wardrobe.vocabulary.terms import Availability, Occasion, Slot

MOST_LISTED = 6
_PUT_AWAY = (Availability.STORED, Availability.LOANED_OUT)
_Candidates = Mapping[Slot, list[engine.Piece]]


@dataclass(frozen=True, kw_only=True)
class Remedy:
    """`also_needs` names other empty slots, without which it unlocks less or nothing.

    An owned piece has a `tag` to be given, or else only has to be fetched.
    """

    piece: engine.Piece
    outfits: int
    situations: Sequence[Situation]
    also_needs: Sequence[Slot] = ()
    tag: Occasion | None = None

    @property
    def helps_with(self) -> str:
        return describe_situations(self.situations)


@dataclass(frozen=True, kw_only=True)
class GapReport:
    situations: Sequence[Situation]
    owned: Sequence[Remedy]
    missing: Sequence[Remedy]


def report_gaps(closet: Closet) -> GapReport:
    request = build_timeless_request(closet)
    situations = list_situations(request, occasions=list_real_occasions(closet, request=request))
    thin = [each for each in situations if each.is_thin]
    candidates = list_candidates(request)
    owned = sorted(_look_at_home(request, thin=thin, candidates=candidates), key=_rank)
    missing = [
        remedy
        for pieces in candidates.values()
        for piece in pieces
        if request.profile.shopping_suggestions
        if (remedy := try_piece(piece, thin=thin, candidates=candidates))
    ]
    return GapReport(
        situations=situations,
        owned=owned[:MOST_LISTED],
        missing=_drop_lookalikes(sorted(missing, key=_rank))[:MOST_LISTED],
    )


def try_piece(
    piece: engine.Piece, *, thin: Sequence[Situation], candidates: _Candidates
) -> Remedy | None:
    """An outfit that serves several sorts of day counts once."""
    unlocked: set[MainSet] = set()
    helped, needed = [], set[Slot]()
    for situation in thin:
        empty = situation.census.list_empty_slots()
        fills = {*piece.slots, *((Slot.UPPER, Slot.LOWER) if Slot.ONE_PIECE in piece.slots else ())}
        if empty and fills.isdisjoint(empty):
            continue
        others = [slot for slot in empty if slot not in fills]
        stand_ins = [each for slot in others for each in _pick_best(situation, slot, candidates)]
        without = situation.census.list_outfits(added=stand_ins)
        if gained := situation.census.list_outfits(added=[piece, *stand_ins]) - without:
            unlocked |= gained
            helped.append(situation)
            needed.update(others)
    if not unlocked:
        return None
    also_needs = [slot for slot in Slot if slot in needed]
    return Remedy(piece=piece, outfits=len(unlocked), situations=helped, also_needs=also_needs)


def _pick_best(situation: Situation, slot: Slot, candidates: _Candidates) -> list[engine.Piece]:
    scores = {each: situation.census.score(each, slot) for each in candidates.get(slot, ())}
    usable = {piece: score for piece, score in scores.items() if score is not None}
    return [max(usable, key=usable.__getitem__)] if usable else []


def _look_at_home(
    request: engine.Request, *, thin: Sequence[Situation], candidates: _Candidates
) -> Iterator[Remedy]:
    for piece in request.closet:
        if thin and piece.availability in _PUT_AWAY:
            fetched = _imagine(piece, availability=Availability.AVAILABLE)
            if remedy := try_piece(fetched, thin=thin, candidates=candidates):
                yield replace(remedy, piece=piece)
    offers = {(o.piece, o.tag): None for each in thin for o in engine.suggest(each.request).offers}
    for piece, tag in offers:
        tagged = _imagine(piece, tags=(*piece.tags, tag), has_own_tags=True)
        same = [each for each in thin if each.occasion == tag]
        if remedy := try_piece(tagged, thin=same, candidates=candidates):
            yield replace(remedy, piece=piece, tag=tag)


def _imagine(piece: engine.Piece, **changes: object) -> engine.Piece:
    """Under another id, since the engine remembers its verdicts on the piece as it is."""
    return replace(piece, id=f"{piece.id} changed", **changes)  # type: ignore[arg-type]


def _rank(remedy: Remedy) -> tuple[int, int, int]:
    slot = remedy.piece.slots[0]
    points = sum(each.census.score(remedy.piece, slot) or 0 for each in remedy.situations)
    return -remedy.outfits, -len(remedy.situations), -points


def _drop_lookalikes(ranked: Sequence[Remedy]) -> list[Remedy]:
    """One piece for each need: a later one must help a day that its slot's others do not."""
    kept: list[Remedy] = []
    for remedy in ranked:
        rivals = (each for each in kept if each.piece.slots[0] == remedy.piece.slots[0])
        if not set(remedy.situations) <= {s for each in rivals for s in each.situations}:
            kept.append(remedy)
    return kept
