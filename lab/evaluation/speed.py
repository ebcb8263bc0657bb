"""Times one suggestion as the closet grows."""

from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from time import process_time
from timeit import repeat

from lab.evaluation.closets import MONDAY, VOCABULARY, draw_closet
from lab.evaluation.month import MONTH_DAYS, list_days
from styling.engine import Piece, Request, build_piece, suggest

SIZES = (50, 500, 5000)
_MEAN_F = 52


def build_closet(closet: tuple[Piece, ...]) -> list[Piece]:
    return [
        build_piece(
            vocabulary=VOCABULARY,
            id=piece.id,
            name=piece.name,
            type=piece.type,
            kind=piece.kind.name,
            color=piece.color_name,
        )
        for piece in closet
    ]


def main() -> None:
    print("items  build_piece  suggest   (processor time, median over a month of days)")
    for size in SIZES:
        request = Request(vocabulary=VOCABULARY, closet=draw_closet(Random(1), size), date=MONDAY)
        building = repeat(partial(build_closet, request.closet), timer=process_time, number=1)
        suggesting = []
        for event, weather in list_days(days=MONTH_DAYS, mean_f=_MEAN_F, seed=1):
            request = replace(request, event=event, weather=weather, date=event.date or MONDAY)
            started = process_time()
            result = suggest(request)
            suggesting.append(process_time() - started)
            history = request.history.with_wear(item_ids=result.item_ids, on=request.date)
            request = replace(request, history=history)
        print(f"{size:>5}{median(building) * 1000:>10.1f} ms{median(suggesting) * 1000:>6.1f} ms")


if __name__ == "__main__":
    main()
