"""Compares the search with trying every combination of clothes, with no shortlist."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import product
from random import Random

from lab.evaluation.closets import MONDAY, VOCABULARY, draw_closet
from styling.engine import Request, suggest
from styling.engine.day import Day, prepare_day
from styling.engine.past import History, WearRecord
from styling.engine.pieces import LAYER_SLOTS
from styling.engine.pool import Option, Pool, Scorer, gather_pool, join_met, weigh_needs
from styling.engine.request import Event, Weather
from styling.engine.selection import describe_cover, has_any_outerwear, needs_coat
from styling.engine.verdict import MARGIN, STAYING_MARGIN, VARIETY_MARGIN
from wardrobe.vocabulary.terms import Occasion, Slot

TRIALS = 500
SIZES = (15, 25, 40, 80)
_Outfit = tuple[Option, ...]


def draw_request(*, seed: int, size: int) -> Request:
    random = Random(seed)
    closet = draw_closet(random, size)
    records = {
        piece.id: WearRecord(
            worn_count=random.randint(1, 6),
            last_worn_date=MONDAY - timedelta(random.randint(1, 40)),
        )
        for piece in random.sample(closet, size // 2)
    }
    return Request(
        vocabulary=VOCABULARY,
        closet=closet,
        date=MONDAY,
        event=Event(type=random.choice(list(Occasion))),
        weather=Weather(temp_f=random.randint(20, 95), precip_chance_pct=random.choice((0, 80))),
        history=History(records=records),
    )


def try_everything(request: Request) -> set[str] | None:
    """The clothes that the rules define, or None if they make no whole outfit."""
    day = prepare_day(request)
    pool, scorer = gather_pool(day), Scorer(day)
    options = {slot: [scorer.place(each, slot) for each in pool.racks[slot]] for slot in Slot}

    def score(outfit: _Outfit, *, to_come: Iterable[Slot]) -> int:
        later = join_met(each for slot in to_come for each in options[slot])
        return scorer.score_outfit(outfit) + weigh_needs(day, join_met(outfit), later=later)

    bases = [*product(options[Slot.UPPER], options[Slot.LOWER]), *zip(options[Slot.ONE_PIECE])]
    if not (cores := [(*base, pair) for base in bases for pair in options[Slot.SHOES]]):
        return None
    points = {each: score(each, to_come=(*LAYER_SLOTS, Slot.ACCESSORY)) for each in cores}
    core = _take_freshest(_avoid_repeats(points, day=day))
    stacks = _list_stacks(core, day=day, pool=pool, scorer=scorer)
    points = {each: score((*core, *each), to_come=[Slot.ACCESSORY]) for each in stacks}
    if day.climate.needs_outerwear:
        floor = max(points.values()) - 2 * STAYING_MARGIN
        stacks = [e for e in stacks if points[e] >= floor and has_any_outerwear(e)] or stacks
    cover = {each: describe_cover(each, day) for each in stacks}
    best = min(stacks, key=lambda each: (-points[each], cover[each]))
    layers = _take_freshest({each: points[each] for each in stacks if cover[each] == cover[best]})
    return {option.piece.id for option in (*core, *layers)}


def _list_stacks(core: _Outfit, *, day: Day, pool: Pool, scorer: Scorer) -> list[_Outfit]:
    """Every set of layers. The other half of a set is tried even if it is in doubt."""
    worn = {each.piece.id for each in core}
    mates = [e for id in worn for e in day.mates.get(id, ()) if e.id not in pool.barred]
    columns: list[list[Option | None]] = []
    for slot in LAYER_SLOTS:
        offered = (*pool.racks[slot], *(each for each in mates if each.kind.slot == slot))
        free = [scorer.place(each, slot) for each in offered if each.id not in worn]
        columns.append([*free] if free and slot == Slot.COAT and needs_coat(day) else [None, *free])
    return [tuple(filter(None, each)) for each in product(*columns)]


def _avoid_repeats(points: dict[_Outfit, int], *, day: Day) -> dict[_Outfit, int]:
    floor = max(points.values()) - VARIETY_MARGIN
    unrepeated = {
        outfit: total
        for outfit, total in points.items()
        if total >= floor
        and {each.piece.id for each in outfit if each.slot != Slot.SHOES} not in day.recent_sets
    }
    return unrepeated or points


def _take_freshest(points: dict[_Outfit, int]) -> _Outfit:
    def rank(outfit: _Outfit) -> tuple[float, float, int, list[str]]:
        counted = [option for option in outfit for _ in range(option.weight)]
        return (
            sum(option.staleness for option in counted) / max(1, len(counted)),
            -sum(option.days_unworn for option in counted) / max(1, len(counted)),
            -points[outfit],
            [option.piece.id for option in outfit],
        )

    floor = max(points.values()) - MARGIN
    return min((outfit for outfit in points if points[outfit] >= floor), key=rank)


def count_agreements(*, size: int, trials: int) -> tuple[int, int]:
    """How many outfits were the same, and how many closets could make one."""
    agreements = []
    for seed in range(trials):
        request = draw_request(seed=seed, size=size)
        if (expected := try_everything(request)) is not None:
            outfit = suggest(request).outfit
            agreements.append(expected == {e.piece.id for e in outfit if e.slot != Slot.ACCESSORY})
    return sum(agreements), len(agreements)


def main() -> None:
    for size in SIZES:
        same, compared = count_agreements(size=size, trials=TRIALS)
        print(f"{size:>3} items: the same outfit in {same} of {compared} closets")


if __name__ == "__main__":
    main()
