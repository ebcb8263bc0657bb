"""Dresses every outing, then takes pieces out of the bag for as long as every outfit holds."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.scale import MARGIN, VARIETY_MARGIN
from styling.packing.bag.itinerary import Itinerary, Look
from styling.packing.bag.standard import Offered, Standard
from styling.packing.bag.washing import Tally
from wardrobe.vocabulary.terms import Occasion, Slot

# The choosiest go first, so that a day of sightseeing never uses up the only dress shirt.
_ORDER = (Occasion.FORMAL, Occasion.GYM, Occasion.WORK, Occasion.DINNER, Occasion.CASUAL)
# What is tried from outside the bag, in the hope that one piece can do the work of two.
_STAND_INS_PER_SLOT = 3
# When the clean clothes run out, trousers are worn again before a shirt is.
_STRETCHED_FIRST = (frozenset(Slot) - TORSO_SLOTS, TORSO_SLOTS, frozenset(Slot))


def pack_bag(itinerary: Itinerary) -> tuple[Look, ...]:
    """A look for each outing, in their order. The same itinerary always gives the same looks."""
    packer = _Packer(itinerary)
    looks = packer.shrink(packer.dress_all(reusing=True))
    for stand_in in packer.list_stand_ins():
        looks = packer.exchange(looks, stand_in=stand_in)
    return tuple(packer.shrink(looks))


def dress_apart(itinerary: Itinerary) -> tuple[Look, ...]:
    """Each outing's best clean outfit with no thought for the bag, to measure packing against."""
    return tuple(_Packer(itinerary).dress_all(reusing=False))


def collect_ids(looks: Iterable[Look]) -> set[str]:
    return {id for look in looks for id in look.item_ids}


class _Packer:
    def __init__(self, itinerary: Itinerary) -> None:
        self._itinerary = itinerary
        self._standards = [Standard(itinerary.request, outing) for outing in itinerary.outings]
        self._pieces = {piece.id: piece for piece in itinerary.request.closet}

    def dress_all(self, *, reusing: bool) -> list[Look]:
        looks: dict[int, Look] = {}
        by_choosiness = sorted(
            enumerate(self._standards), key=lambda pair: _ORDER.index(pair[1].outing.occasion)
        )
        for index, standard in by_choosiness:
            bag = collect_ids(looks.values()) | self._itinerary.bringing if reusing else set()
            attempts = self._attempt(standard, bag=bag, others=list(looks.values()))
            looks[index] = next(filter(None, attempts), standard.best)
        return [looks[index] for index in sorted(looks)]

    def shrink(self, looks: list[Look]) -> list[Look]:
        """The least worn pieces go first, since they are the easiest to do without."""
        wears = Counter(id for look in looks for id in look.item_ids)
        for id in sorted(wears.keys() - self._itinerary.bringing, key=lambda id: (wears[id], id)):
            looks = self._do_without(looks, unwanted=id) or looks
        return looks

    def exchange(self, looks: list[Look], *, stand_in: Piece) -> list[Look]:
        """Bring one more piece, if that lets two stay at home."""
        packed = collect_ids(looks) - self._itinerary.bringing
        rivals = [id for id in sorted(packed) if self._pieces[id].slots[0] == stand_in.slots[0]]
        if stand_in.id in packed or len(rivals) < 2:
            return looks
        trial = looks
        for id in rivals:
            trial = self._do_without(trial, unwanted=id, extra=[stand_in.id]) or trial
        return trial if len(collect_ids(trial) - self._itinerary.bringing) < len(packed) else looks

    def list_stand_ins(self) -> Iterator[Piece]:
        """For each slot, the pieces that suit the most outings, and suit them best."""
        merits: dict[str, tuple[int, int]] = {}
        for standard in self._standards:
            for id, piece in standard.suitable.items():
                outings, points = merits.get(id, (0, 0))
                merits[id] = (outings - 1, points - standard.score_piece(piece))
        ranked = [self._pieces[id] for id in sorted(merits, key=lambda id: (merits[id], id))]
        for slot in Slot:
            yield from [each for each in ranked if each.slots[0] == slot][:_STAND_INS_PER_SLOT]

    def _attempt(
        self, standard: Standard, *, bag: Collection[str], others: Sequence[Look]
    ) -> Iterator[Look | None]:
        """From the bag, then from the closet, and only then from what is due a wash."""
        tally, closet = Tally(self._itinerary, others), standard.suitable
        if bag:
            yield standard.dress_from(_offer(standard, bag, tally=tally), margin=MARGIN)
        yield standard.dress_from(_offer(standard, closet, tally=tally), margin=VARIETY_MARGIN)
        for excess in range(len(others) + 1):
            for slots in _STRETCHED_FIRST:
                offered = _offer(standard, closet, tally=tally, stretched=slots, excess=excess)
                yield standard.dress_from(offered, margin=VARIETY_MARGIN)

    def _do_without(
        self, looks: Sequence[Look], *, unwanted: str, extra: Collection[str] = ()
    ) -> list[Look] | None:
        bag = (collect_ids(looks) | self._itinerary.bringing).union(extra) - {unwanted}
        looks = list(looks)
        for index, (standard, look) in enumerate(zip(self._standards, looks, strict=True)):
            if unwanted not in look.item_ids:
                continue
            tally = Tally(self._itinerary, looks[:index] + looks[index + 1 :])
            offered = dict(_offer(standard, bag, tally=tally))
            # The rest of the outfit may stay as it is, even if it was short of clean clothes.
            for piece, slot in look.worn:
                if piece.id != unwanted and piece.id in standard.suitable:
                    offered[piece.id] = offered.get(piece.id) or slot == piece.slots[0]
            margin = max(MARGIN, standard.count_shortfall(look))
            if not (other := standard.dress_from(frozenset(offered.items()), margin=margin)):
                return None
            looks[index] = other
        return looks


def _offer(
    standard: Standard,
    ids: Iterable[str],
    *,
    tally: Tally,
    stretched: Collection[Slot] = (),
    excess: int = 0,
) -> Offered:
    """The suitable pieces that are clean. In `stretched` slots, `excess` more wears will do."""

    def can_wear(piece: Piece, slot: Slot) -> bool:
        over = tally.count_excess(piece, slot, standard.outing)
        if slot in stretched:
            return over <= excess
        return not over and tally.is_rested(piece, slot, standard.outing)

    pieces = (standard.suitable[id] for id in ids if id in standard.suitable)
    return frozenset(
        (piece.id, len(piece.slots) == 1 or can_wear(piece, piece.slots[0]))
        for piece in pieces
        if can_wear(piece, piece.slots[-1])
    )
