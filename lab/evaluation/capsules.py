"""Compares the proposed capsule with random sensible ones: `python -m lab.evaluation.capsules`."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from random import Random
from statistics import median
from typing import TYPE_CHECKING

import django

from lab.evaluation.closets import MONDAY, VOCABULARY, load_closet
from styling.engine import Request
from styling.engine.edge.requests import read_request
from wardrobe.vocabulary.terms import Slot

if TYPE_CHECKING:
    from styling.advice.queries.gaps import DayType

DRAWS = 100
LATITUDE = 51.5
SEASONS = {"January": date(2026, 1, 5), "April": date(2026, 4, 6), "July": date(2026, 7, 6)}
# The shape that could make the most outfits, so that the comparison is a hard one.
SHAPE = {Slot.UPPER: 5, Slot.LOWER: 5, Slot.SHOES: 1, Slot.COAT: 1}


def list_closets() -> Iterator[tuple[str, Request]]:
    from wardrobe.services.starters import Demo, list_demo

    for demo in Demo:
        items = [
            {**row, "id": row["name"], "type": kind.type.value}
            for row in list_demo(demo)
            if (kind := VOCABULARY.find_kind(row["kind"]))
        ]
        yield (
            demo.name,
            read_request({"wardrobe": items}, vocabulary=VOCABULARY, today=MONDAY).request,
        )
    yield "500 RANDOM", load_closet("large")


def draw_capsules(season: Sequence["DayType"]) -> Iterator[set[str]]:
    """Each has that shape, and only pieces that suit some day of the season."""
    random, closet = Random(0), season[0].request.closet
    suited = {
        slot: [e.id for e in closet if any(d.census.score(e, slot) is not None for d in season)]
        for slot in SHAPE
    }
    for _ in range(DRAWS):
        ids = set[str]()
        for slot, count in SHAPE.items():
            free = [id for id in suited[slot] if id not in ids]
            ids.update(random.sample(free, min(count, len(free))))
        rest = sorted({*suited[Slot.UPPER], *suited[Slot.LOWER]} - ids)
        yield ids.union(random.sample(rest, min(sum(SHAPE.values()) - len(ids), len(rest))))


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")
    django.setup()
    from styling.capsules.queries import EVERYDAY, count_outfits, list_season, propose_capsule

    print("Closet | From | Proposed | Median | Best | Best for all days | Days | Random | Seconds")
    for name, request in list_closets():
        for month, on in SEASONS.items():
            placed = replace(request, date=on, profile=replace(request.profile, latitude=LATITUDE))
            season, started = list_season(placed, occasions=EVERYDAY), time.process_time()
            proposed = propose_capsule(season)
            count, seconds = proposed.outfit_count, time.process_time() - started
            counts, dressed = [], []
            for ids in draw_capsules(season):
                # Without the rest of the closet, which only a suit's other half would notice.
                kept = tuple(each for each in request.closet if each.id in ids)
                days = list_season(replace(placed, closet=kept), occasions=EVERYDAY)
                tally = count_outfits(days, item_ids=ids)
                counts.append(tally.outfit_count)
                dressed.append(sum(bool(day.outfits) for day in tally.days))
            own = f"{sum(bool(day.outfits) for day in proposed.days)} of {len(season)}"
            whole = [n for n, days in zip(counts, dressed, strict=True) if days == len(season)]
            row = (
                name,
                month,
                count,
                median(counts),
                max(counts),
                max(whole, default=0),
                own,
                median(dressed),
            )
            print(*row, f"{seconds:.2f}", sep=" | ")


if __name__ == "__main__":
    main()
