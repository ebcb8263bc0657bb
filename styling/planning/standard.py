"""Judges whether a few pieces dress an outing nearly as well as the whole closet would."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import replace

from styling.engine import Piece
from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Day
from styling.engine.gaps import check_gaps
from styling.engine.pieces import LAYER_SLOTS, MAIN_SLOTS
from styling.engine.pool import Option, join_met, weigh_needs
from styling.engine.request import Weather
from styling.engine.selection import (
    TRY_ALL_UP_TO,
    Dressing,
    Fitting,
    choose_accessories,
    choose_layers,
    dress,
    list_cores,
    measure_faults,
    needs_coat,
    pick_freshest,
)
from wardrobe.vocabulary.terms import Slot

# Above this an accessory has a job, as gloves do. An ornament or a handbag scores less.
_NEEDED_ACCESSORY_POINTS = 14

Worn = tuple[tuple[Piece, Slot], ...]


def describe_conditions(day: Day) -> Hashable:
    """All that the rules read of the weather. They only ever compare its low with a threshold."""
    climate = day.climate
    return (
        replace(climate, weather=Weather(temp_f=0), low_f=0),
        climate.low_f >= LIGHT_OUTERWEAR_FROM_F,
        climate.needs_outerwear,
        climate.wants_raincoat,
        needs_coat(day),
    )


class Standard:
    """What a day could have from the whole closet, and how near a smaller choice comes.

    `options` has each piece that suits the day, in each slot where it does, from the best down.
    Given few pieces the engine would reach for doubtful ones, so those are left out.
    """

    def __init__(self, day: Day) -> None:
        best = dress(day, most_alternatives=0)
        self._fitting = best.fitting
        self._missing = check_gaps(best).missing
        self._faults = measure_faults(best.outfit, fitting=best.fitting)
        self._needed = _list_needed_kinds(best)
        self._points = self._score(best.outfit)
        self.best = self._take_worn(best)
        racked = self.place(
            (e, slot) for slot, rack in best.fitting.pool.racks.items() for e in rack
        )
        self.options = sorted(
            dict.fromkeys((*racked, *best.outfit)), key=lambda e: (-e.points, e.piece.id, e.slot)
        )
        self.suitable = {each.piece.id: each.piece for each in self.options}
        self._choices: dict[Hashable, Worn | None] = {}
        self._tried: dict[Hashable, Worn | None] = {}

    def dress_from(self, offered: Set[Option], *, margin: int) -> Worn | None:
        """The engine's choice among these, unless it lacks something or is `margin` behind."""
        shortlist = tuple(self._shortlist(offered))
        if (shortlist, margin) not in self._choices:
            self._choices[shortlist, margin] = self._choose(shortlist, margin=margin)
        return self._choices[shortlist, margin]

    def count_shortfall(self, worn: Worn) -> int:
        return self._points - self._score(self.place(worn))

    def place(self, worn: Iterable[tuple[Piece, Slot]]) -> list[Option]:
        return [self._fitting.scorer.place(piece, slot) for piece, slot in worn]

    def _shortlist(self, offered: Set[Option]) -> Iterator[Option]:
        """Each slot's best, and beyond them what meets a further need or belongs to a set."""
        mates, counts, met = self._fitting.day.mates, dict.fromkeys(Slot, 0), dict.fromkeys(Slot, 0)
        for each in filter(offered.__contains__, self.options):
            slot = each.slot
            has_room = counts[slot] < TRY_ALL_UP_TO or slot == Slot.ACCESSORY
            if has_room or each.met & ~met[slot] or each.piece.id in mates:
                counts[slot] += 1
                met[slot] |= each.met
                yield each

    def _choose(self, shortlist: Sequence[Option], *, margin: int) -> Worn | None:
        """`dress` scores every piece and pair afresh, so it is given only an outfit's worth.

        Its own steps find those pieces, with the scores that the whole closet's fitting remembers.
        """
        if not self._could_be_whole(shortlist):
            return None
        fitting = self._narrow(shortlist)
        clothes = _choose_clothes(fitting)
        if self._points - self._score(clothes) > margin:
            return None
        ids = {each.piece.id for each in (*clothes, *choose_accessories(clothes, fitting=fitting))}
        few = frozenset(each for each in shortlist if each.piece.id in ids)
        if few not in self._tried:
            self._tried[few] = self._try(few)
        worn = self._tried[few]
        return worn if worn is not None and self.count_shortfall(worn) <= margin else None

    def _could_be_whole(self, options: Sequence[Option]) -> bool:
        day, kinds = self._fitting.day, {each.piece.kind.name for each in options}
        unmet = (1 << len(day.code.needs)) - 1 & ~join_met(options)
        return self._needed <= kinds and weigh_needs(day, unmet) <= self._faults[0]

    def _narrow(self, options: Sequence[Option]) -> Fitting:
        whole, racks = self._fitting, defaultdict(list)
        for each in options:
            racks[each.slot].append(each.piece)
        day = replace(whole.day, pieces={each.piece.id: each.piece for each in options})
        return replace(whole, day=day, pool=replace(whole.pool, racks=racks))

    def _try(self, offered: Set[Option]) -> Worn | None:
        anywhere = {each.piece.id for each in offered if each.slot == each.piece.slots[0]}
        pieces = {
            id: self.suitable[id] if id in anywhere else _keep_as_layer(self.suitable[id])
            for id in sorted({each.piece.id for each in offered})
        }
        # The code is the whole closet's: a bag with no dress in it has no need of a tie.
        dressing = dress(replace(self._fitting.day, pieces=pieces), most_alternatives=0)
        worn = self._take_worn(dressing)
        is_whole = (
            offered >= set(self.place(worn))
            and self._needed <= {piece.kind.name for piece, _slot in worn}
            and _has_accessory(worn) >= _has_accessory(self.best)
            and not self._splits_a_set(worn)
            and self._meets_the_code(worn)
            and all(each in self._missing for each in check_gaps(dressing).missing)
        )
        return worn if is_whole else None

    def _take_worn(self, dressing: Dressing) -> Worn:
        pieces = self._fitting.day.pieces
        return tuple((pieces[option.piece.id], option.slot) for option in dressing.outfit)

    def _score(self, outfit: Iterable[Option]) -> int:
        """Accessories stay out of it, or a second necklace would excuse the wrong shoes."""
        return self._fitting.scorer.score_outfit(e for e in outfit if e.slot != Slot.ACCESSORY)

    def _meets_the_code(self, worn: Worn) -> bool:
        faults = measure_faults(self.place(worn), fitting=self._fitting)
        return all(each <= most for each, most in zip(faults, self._faults, strict=True))

    def _splits_a_set(self, worn: Worn) -> bool:
        """The engine cannot miss the half of a suit that it was not offered."""
        day, ids = self._fitting.day, {piece.id for piece, _slot in worn}
        bound = (e for e, _slot in worn if not e.traits.isdisjoint(("inseparable", "linked")))
        left = (day.find_partner(piece) for piece in bound)
        is_split = any(each and each.id in self.suitable.keys() - ids for each in left)
        return is_split and ids != {piece.id for piece, _slot in self.best}


def _choose_clothes(fitting: Fitting, *, at_once: int = 0) -> list[Option]:
    """As in `dress`, a need that was left for a layer that did not fit is then met at once."""
    core = pick_freshest(list_cores(fitting, at_once=at_once), day=fitting.day).chosen.options
    clothes = [*core, *choose_layers(core, fitting=fitting)]
    deferred = fitting.list_met_by(MAIN_SLOTS) & fitting.list_met_by(LAYER_SLOTS)
    stranded = deferred & ~join_met(clothes)
    return _choose_clothes(fitting, at_once=stranded) if stranded and not at_once else clothes


def _list_needed_kinds(best: Dressing) -> set[str]:
    return {
        option.piece.kind.name
        for option in best.outfit
        if option.slot == Slot.ACCESSORY
        and (option.piece.always_worn or option.met or option.points > _NEEDED_ACCESSORY_POINTS)
    }


def _has_accessory(worn: Worn) -> bool:
    return any(slot == Slot.ACCESSORY for _piece, slot in worn)


def _keep_as_layer(piece: Piece) -> Piece:
    return replace(
        piece,
        traits=piece.traits - {"worn_alone", "worn_open"},
        kind=replace(piece.kind, slot=Slot.MID_LAYER),
    )
