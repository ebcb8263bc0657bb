"""Wears whatever is suggested for a month, and measures how well the closet rotates."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import product
from random import Random

from lab.evaluation.closets import MONDAY, SIX_CLOSETS, load_closet
from styling.engine import Request, suggest
from styling.engine.day import prepare_day
from styling.engine.past import NO_REPEAT_DAYS
from styling.engine.pieces import LAYER_SLOTS, MAIN_SLOTS
from styling.engine.pool import Scorer, gather_pool, join_met, weigh_needs
from styling.engine.request import Event, Weather
from styling.engine.verdict import VARIETY_MARGIN
from wardrobe.vocabulary.terms import Occasion, Slot

MONTH_DAYS = 30
SEASONS_F = {"winter": 38, "spring": 62, "summer": 80}
_DAILY_SWING_F = 7
_WEEK = (*[Occasion.WORK] * 4, Occasion.DINNER, Occasion.CASUAL, Occasion.CASUAL)


@dataclass(frozen=True, kw_only=True)
class Month:
    """A repeat is `needless` if an unrepeated set was ready and within the variety margin.

    It is `by_choice` if the only unrepeated sets were further behind than that.
    """

    eligible: int
    worn: int
    repeats: int
    by_choice: int
    needless: int


def list_days(*, days: int, mean_f: float, seed: int) -> Iterator[tuple[Event, Weather]]:
    random = Random(seed)
    for number in range(days):
        yield (
            Event(type=_WEEK[number % len(_WEEK)], date=MONDAY + timedelta(number)),
            Weather(
                temp_f=mean_f + random.uniform(-_DAILY_SWING_F, _DAILY_SWING_F),
                precip_chance_pct=random.choice((0, 0, 0, 30, 80)),
            ),
        )


def live_a_month(request: Request, *, mean_f: float, seed: int = 1) -> Month:
    """A main piece is eligible if no rule objected to it on some day of the month."""
    eligible: set[str] = set()
    worn: set[str] = set()
    sets: list[frozenset[str]] = []
    shortfalls: list[int | None] = []
    for event, weather in list_days(days=MONTH_DAYS, mean_f=mean_f, seed=seed):
        request = replace(request, event=event, weather=weather, date=event.date or MONDAY)
        result = suggest(request)
        main = frozenset(each.piece.id for each in result.outfit if each.slot in MAIN_SLOTS)
        possible = _score_sets(
            request, shoes=[e.piece.id for e in result.outfit if e.slot == Slot.SHOES]
        )
        recent = sets[-NO_REPEAT_DAYS:]
        if main in recent:
            unrepeated = [points for ids, points in possible.items() if ids not in recent]
            shortfalls.append(max(possible.values()) - max(unrepeated) if unrepeated else None)
        eligible = eligible.union(*possible)
        worn.update(result.item_ids)
        sets.append(main)
        history = request.history.with_wear(item_ids=result.item_ids, on=request.date)
        request = replace(request, history=history)
    behind = [points for points in shortfalls if points is not None]
    return Month(
        eligible=len(eligible),
        worn=len(worn & eligible),
        repeats=len(shortfalls),
        by_choice=sum(points > VARIETY_MARGIN for points in behind),
        needless=sum(points <= VARIETY_MARGIN for points in behind),
    )


def _score_sets(request: Request, *, shoes: list[str]) -> dict[frozenset[str], int]:
    """Each set of main pieces that the day's code has nothing against."""
    day = prepare_day(request)
    pool, scorer = gather_pool(day), Scorer(day)
    options = {slot: [scorer.place(each, slot) for each in pool.racks[slot]] for slot in Slot}
    later = join_met(each for slot in (*LAYER_SLOTS, Slot.ACCESSORY) for each in options[slot])
    feet = [scorer.place(day.pieces[item_id], Slot.SHOES) for item_id in shoes]
    return {
        frozenset(each.piece.id for each in main): scorer.score_outfit((*main, *feet))
        + weigh_needs(day, join_met((*main, *feet)), later=later)
        for main in (
            *product(options[Slot.UPPER], options[Slot.LOWER]),
            *zip(options[Slot.ONE_PIECE]),
        )
        if not any(each.doubts for each in main)
    }


def main() -> None:
    print("closet     season  worn/eligible  repeats  by choice  needless")
    for name, (season, mean_f) in product((*SIX_CLOSETS, "photos"), SEASONS_F.items()):
        month = live_a_month(load_closet(name), mean_f=mean_f)
        print(
            f"{name:<11}{season:<8}{month.worn:>3}/{month.eligible:<4}"
            f"{month.worn / month.eligible:>5.0%}{month.repeats:>9}"
            f"{month.by_choice:>11}{month.needless:>10}"
        )


if __name__ == "__main__":
    main()
