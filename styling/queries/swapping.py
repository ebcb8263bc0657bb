"""What an outfit becomes when one of its pieces is swapped."""

from collections.abc import Sequence
from dataclasses import replace

from styling import engine
from styling.queries.dressing import Dressed
from wardrobe.vocabulary.terms import Slot


def find_swapped_outfit(dressed: Dressed, *, item_id: str, for_id: str = "") -> Sequence[str]:
    """Empty when nothing can take the piece's place."""
    outfit = dressed.result.item_ids
    swaps = engine.rank_swaps(dressed.request, outfit, item_id)
    if for_id:
        swaps = tuple(each for each in swaps if each.piece.id == for_id)
    elif not swaps:
        return _trade_for_separates(dressed, item_id=item_id)
    elif dressed.choice and dressed.choice.item_ids:
        # Taking the best again would only bring the last piece back.
        ring = sorted(swaps, key=_rank)
        swaps = (*(each for each in ring if _rank(each) > (0, item_id)), *ring)
    return [swaps[0].piece.id if id == item_id else id for id in outfit] if swaps else []


def _rank(swap: engine.Swap) -> tuple[int, str]:
    return -swap.points, swap.piece.id


def _trade_for_separates(dressed: Dressed, *, item_id: str) -> Sequence[str]:
    request, before = dressed.request, dressed.result
    if not any(each.piece.id == item_id and each.slot == Slot.ONE_PIECE for each in before.outfit):
        return []
    rejections = (*request.rejections, engine.Rejection(item_id=item_id))
    after = engine.suggest(replace(request, rejections=rejections, previous_ids=before.item_ids))
    return after.item_ids if set(after.gaps) <= set(before.gaps) else []
