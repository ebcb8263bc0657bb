"""Counts the pieces that packing takes, against dressing each day on its own."""

import time
from dataclasses import replace
from datetime import timedelta

from lab.evaluation.closets import MONDAY, SIX_CLOSETS, load_closet
from styling.agenda.activities import Activity
from styling.engine import suggest
from styling.engine.past import History
from styling.engine.request import Weather
from styling.planning.bag import (
    Itinerary,
    Look,
    Outing,
    Packer,
    aim_request,
    collect_ids,
    list_overworn,
    pack_bag,
)

# Each day's activities, the usual felt temperature in °F, and the day of the wash.
TRIPS = {
    "weekend": (["casual dinner", "casual dinner", "casual"], 64, None),
    "conference": (["work", "work dinner", "gym work", "work dinner", "casual"], 48, None),
    "beach": (["casual", "casual dinner"] * 3 + ["casual"], 84, None),
    "fortnight": (["casual", "casual dinner"] * 7, 60, 6),
}
_SWINGS_F = (0, 4, -3, 2, -5)


def write_itinerary(*, closet: str, trip: str) -> Itinerary:
    days, usual_f, wash_day = TRIPS[trip]
    return Itinerary(
        request=load_closet(closet),
        outings=tuple(
            Outing(
                date=MONDAY + timedelta(days=day),
                activity=Activity(activity),
                weather=Weather(temp_f=usual_f + _SWINGS_F[day % len(_SWINGS_F)]),
            )
            for day, activities in enumerate(days)
            for activity in activities.split()
        ),
        wash_on=None if wash_day is None else MONDAY + timedelta(days=wash_day),
    )


def dress_apart(itinerary: Itinerary) -> tuple[Look, ...]:
    """Each outing's best clean outfit with no thought for the bag, to measure packing against."""
    packer = Packer(itinerary)
    for outing in packer.list_choosiest_first():
        packer.dress(outing, reusing=False)
    return packer.looks


def count_as_at_home(itinerary: Itinerary) -> int:
    """The pieces in what Today would suggest, day after day, to someone who wore it."""
    history = History()
    for outing in itinerary.outings:
        result = suggest(replace(aim_request(itinerary.request, outing), history=history))
        history = history.with_wear(item_ids=result.item_ids, on=outing.date)
    return len(history.records)


def main() -> None:
    print("closet      items  as at home  best clean  packed  overworn  slowest")
    for closet in SIX_CLOSETS:
        at_home = apart = packed = overworn = 0
        slowest = 0.0
        for trip in TRIPS:
            itinerary = write_itinerary(closet=closet, trip=trip)
            began = time.process_time()
            looks = pack_bag(itinerary)
            slowest = max(slowest, time.process_time() - began)
            at_home += count_as_at_home(itinerary)
            apart += len(collect_ids(dress_apart(itinerary)))
            packed += len(collect_ids(looks))
            overworn += len(list_overworn(itinerary, looks))
        size = len(load_closet(closet).closet)
        print(f"{closet:12}{size:5}{at_home:12}{apart:12}{packed:8}{overworn:10}{slowest:8.2f}s")


if __name__ == "__main__":
    main()
