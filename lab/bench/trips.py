"""Times the plan of a 28-day trip against that of a week, in CPU time, as ratios within one run.

python -m lab.bench.trips
"""

import math
import random
import statistics
import time
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from functools import partial
from itertools import product
from typing import TYPE_CHECKING, Any

from lab.bench.site import open_scratch_site
from lab.bench.suggestions import WEARS, fill_closet

if TYPE_CHECKING:
    from accounts.models import Closet
    from styling.agenda.trips import Trip

SIZE = 300
ROUNDS = 5
DAYS = 28
FORECAST_DAYS = 16
WASH_DAY = 13
FIVE = ("gym", "work", "casual", "dinner", "formal")
NINE = (*FIVE, "hike", "skiing", "beach", "wedding")
BASELINE = "a week"
# A weather code, and its chance of rain: clear, cloudy, overcast, showers and rain.
_SKIES = ((0, 0), (2, 10), (3, 35), (80, 60), (63, 90))


def write_varied_forecast(start: date) -> dict[str, Any]:
    """Each day draws its own mean from 2 to 24 °C, its own swing, sky and wind."""
    chance, hours = random.Random(1), []
    for day in range(FORECAST_DAYS):
        mean, swing, wind = chance.uniform(2, 24), chance.uniform(2, 6), chance.uniform(5, 45)
        code, rain = chance.choice(_SKIES)
        hours += [
            {
                "time": f"{start + timedelta(days=day)}T{hour:02}:00",
                "temperature_2m": mean + swing * math.cos(math.tau * (hour - 15) / 24),
                "precipitation_probability": rain,
                "weather_code": code,
                "wind_speed_10m": wind,
            }
            for hour in range(24)
        ]
    return {"hourly": {name: [each[name] for each in hours] for name in hours[0]}}


def plan_to_the_end(trip: "Trip") -> None:
    """The request's share of the work, and then the background job's."""
    from styling.planning.models import Packing
    from styling.planning.services.packing import pack_in_background, plan_trip

    plan_trip(trip=trip)
    pack_in_background(Packing.objects.get(trip=trip).pk)


def prepare_calls(closet: "Closet", *, server: Any) -> dict[str, Callable[[], object]]:
    """Each sort of weather has a place of its own, whose forecast is fetched here and stored."""
    from styling.agenda.forecast import Place
    from styling.planning.queries.trip_plans import TripDays
    from styling.planning.services.trips import add_trip
    from styling.planning.services.week import plan_week

    start = closet.profile.today + timedelta(days=1)
    dates = [start + timedelta(days=day) for day in range(DAYS)]
    # Well clear of the trips, whose days are no ordinary week.
    after = start + timedelta(days=2 * DAYS)
    monday = after + timedelta(days=-after.weekday() % 7)
    calls: dict[str, Callable[[], object]] = {
        BASELINE: partial(plan_week, closet=closet, start=monday)
    }
    for activities, has_forecast, has_wash in product((FIVE, NINE), (False, True), (False, True)):
        forecast = write_varied_forecast(start if has_forecast else start - timedelta(days=DAYS))
        server.answer("/v1/forecast", forecast)
        values = {
            "place": Place(name="Away", latitude=41, longitude=int(has_forecast), elevation=0),
            "start": dates[0],
            "end": dates[-1],
            "activities": dict.fromkeys(dates, activities),
            "wash_on": dates[WASH_DAY] if has_wash else None,
        }
        trip, _is_new = add_trip(closet=closet, values=values)
        days = TripDays(trip)
        covered = {e.on for e in days.outfits if days.dresser.find_forecast(e.hours).is_forecast}
        if len(covered) != FORECAST_DAYS * has_forecast:
            raise SystemExit(f"The forecast covers {len(covered)} days of the trip.")
        weather, wash = "forecast" if has_forecast else "estimate", "a" if has_wash else "no"
        calls[f"{len(activities)} a day, {weather}, {wash} wash"] = partial(plan_to_the_end, trip)
    return calls


def measure(calls: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Medians. The calls take turns, and each is rolled back so that the week stays open."""
    from django.db import transaction

    times: dict[str, list[float]] = {name: [] for name in calls}
    for _round, (name, call) in product(range(ROUNDS), calls.items()):
        with transaction.atomic():
            began = time.process_time()
            call()
            times[name].append((time.process_time() - began) * 1000)
            transaction.set_rollback(True)
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    with open_scratch_site():
        from django.test import override_settings

        from tests.people import open_closet
        from tests.servers import serve

        closet = open_closet("trips@example.com")
        fill_closet(closet, size=SIZE, days=WEARS, seed=SIZE)
        with serve() as server, override_settings(WEATHER_URL=server.url):
            times = measure(prepare_calls(closet, server=server))
    for name, milliseconds in times.items():
        print(f"{name:30} {milliseconds:7.0f} ms {milliseconds / times[BASELINE]:6.1f}")


if __name__ == "__main__":
    main()
