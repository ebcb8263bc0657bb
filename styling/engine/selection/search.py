"""Tries every combination of a shortlist per slot, and picks the freshest of the best."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from styling.engine.day import Day
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.rules.scale import MARGIN, STAYING_MARGIN, VARIETY_MARGIN
from styling.engine.selection.scoring import Option, Scorer


class Combination(NamedTuple):
    points: int
    options: tuple[Option, ...]

    @property
    def main_ids(self) -> frozenset[str]:
        return frozenset([each.piece.id for each in self.options if each.slot in MAIN_SLOTS])


@dataclass(frozen=True, kw_only=True)
class Pick:
    chosen: Combination
    by_freshness: bool
    is_repeat: bool


def make_shortlist(
    options: Iterable[Option], *, size: int, keep: Collection[str], try_all_up_to: int
) -> list[Option]:
    """Half for points and half for freshness, so that a large closet both suits and rotates."""
    ranked = sorted(
        options, key=lambda one: (-one.points, one.staleness, -one.days_unworn, one.piece.id)
    )
    if len(ranked) <= max(size, try_all_up_to):
        return ranked
    floor = ranked[0].points - MARGIN
    best, others = ranked[: size // 2], ranked[size // 2 :]
    rested = sorted(
        (each for each in others if each.points >= floor),
        key=lambda each: (each.staleness, -each.days_unworn),
    )
    shortlist = list(dict.fromkeys((*best, *rested[:size], *others[:size])))[:size]
    return shortlist + [each for each in others if each.piece.id in keep and each not in shortlist]


def list_combinations(
    columns: Iterable[Sequence[Option | None]], *, beside: Sequence[Option], scorer: Scorer
) -> list[Combination]:
    """One option from each column, scored with what is already worn. None leaves a slot empty."""
    found = [Combination(0, ())]
    for column in columns:
        options = [option for option in column if option]
        own = [scorer.score_beside(option, beside) for option in options]
        earlier = {option for each in found for option in each.options}
        rows = {each: [scorer.score_pair(each, option) for option in options] for each in earlier}
        extended = list(found) if None in column else []
        for points, worn in found:
            gains = map(sum, zip(own, *[rows[each] for each in worn], strict=True))
            extended += [
                Combination(points + gain, (*worn, option))
                for option, gain in zip(options, gains, strict=True)
            ]
        found = extended
    return found


def keep_staying(found: list[Combination], *, staying: Collection[Option]) -> list[Combination]:
    """Narrow to those that keep the most of the previous outfit and still go together."""
    if not staying:
        return found
    found = list_within(found, margin=STAYING_MARGIN)
    kept = [sum([option in staying for option in each.options]) for each in found]
    most = max(kept)
    return [each for each, count in zip(found, kept, strict=True) if count == most]


def pick_freshest(found: list[Combination], *, day: Day) -> Pick:
    good = list_within(found, margin=VARIETY_MARGIN)
    unrepeated = [each for each in good if not is_repeat(each, day)] if day.recent_sets else good
    near = list_within(unrepeated or good, margin=MARGIN)
    if not day.request.history.records:
        near = list_within(near, margin=0)
    chosen = min(near, key=_rank_freshness)
    strongest = min(list_within(good, margin=0), key=lambda each: _list_ids(each.options))
    return Pick(chosen=chosen, by_freshness=chosen is not strongest, is_repeat=not unrepeated)


def list_within(found: list[Combination], *, margin: int) -> list[Combination]:
    floor = max([each.points for each in found]) - margin
    return [each for each in found if each.points >= floor]


def is_repeat(combination: Combination, day: Day) -> bool:
    main_ids = combination.main_ids
    return bool(main_ids) and main_ids in day.recent_sets


def _rank_freshness(combination: Combination) -> tuple[float, float, int, list[str]]:
    """Averages, so that an outfit gains nothing by having more or fewer pieces."""
    points, options = combination
    staleness, days_unworn, weight = 0.0, 0, 0
    for option in options:
        staleness += option.staleness * option.weight
        days_unworn += option.days_unworn * option.weight
        weight += option.weight
    weight = weight or 1
    return staleness / weight, -days_unworn / weight, -points, _list_ids(options)


def _list_ids(options: Iterable[Option]) -> list[str]:
    return [option.piece.id for option in options]
