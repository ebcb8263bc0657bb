"""Times a suggestion through the API against a page of the item list, as ratios within one run.

python -m lab.bench.suggestions
"""

import random
import statistics
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING, Any

from lab.bench.site import open_scratch_site

if TYPE_CHECKING:
    from accounts.models import Closet

SIZES = (500, 5000)
ROUNDS = 41
WEARS = 90
REQUESTS = [
    {"everyday_request": sentence, "weather": {"temp_c": celsius}}
    for sentence in ("a day at the office", "dinner out", "the gym", "a lazy Sunday", "a gala")
    for celsius in (-3, 12, 27)
]


def fill_closet(closet: "Closet", *, size: int, days: int, seed: int) -> None:
    """Every daywear kind and colour at random, and a wear on each of the last days."""
    from wardrobe.models import Item
    from wardrobe.queries.vocabulary import load_vocabulary
    from wardrobe.services.items import build_item
    from wardrobe.services.wears import record_wear

    chance, vocabulary = random.Random(seed), load_vocabulary()
    rows = (
        {
            "kind": chance.choice([kind.name for kind in vocabulary.kinds if kind.is_daywear]),
            "color": chance.choice(vocabulary.colors).name,
        }
        for _ in range(size)
    )
    items = [build_item(closet=closet, changes=row, vocabulary=vocabulary) for row in rows]
    Item.create_all(closet, items)
    for ago in range(1, days + 1):
        on = closet.profile.today - timedelta(days=ago)
        record_wear(closet=closet, items=chance.sample(items, 4), on=on)


def prepare_calls(size: int) -> dict[str, tuple[Callable[[], Any], Callable[[], Any]]]:
    """For each measure, what to do untimed beforehand and what to time."""
    from tests.people import connect, open_closet

    closet = open_closet(f"{size}@example.com")
    fill_closet(closet, size=size, days=WEARS, seed=size)
    api, requests, sizes = connect(closet), cycle(REQUESTS), cycle("SM")
    item = api.get("/api/v1/items/").json()["results"][0]

    def suggest() -> Any:
        return api.post("/api/v1/suggestions/", next(requests))

    def edit() -> None:
        api.patch(f"/api/v1/items/{item['id']}/", {"size": next(sizes)})

    return {
        f"list {size}": (lambda: None, partial(api.get, "/api/v1/items/")),
        f"suggestion {size}": (lambda: None, suggest),
        f"suggestion {size} just after an edit": (edit, suggest),
    }


def measure(calls: dict[str, tuple[Callable[[], Any], Callable[[], Any]]]) -> dict[str, float]:
    """Medians. The measures take turns, so that a busy moment falls on all of them alike."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(ROUNDS):
        for name, (before, call) in calls.items():
            before()
            start = time.perf_counter()
            response = call()
            times[name].append((time.perf_counter() - start) * 1000)
            if response.status_code >= 300:
                raise SystemExit(f"{name} answered {response.status_code}.")
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    small, large = SIZES
    with open_scratch_site():
        times = measure(prepare_calls(small) | prepare_calls(large))
    for name, milliseconds in times.items():
        print(f"{name:40} {milliseconds:7.1f} ms")
    for state in ("", " just after an edit"):
        few, many = (times[f"suggestion {size}{state}"] for size in SIZES)
        print(f"\nSuggestion{state}")
        print(f"  from {small} items, to a page of the list: {few / times[f'list {small}']:.2f}")
        print(f"  from {large} items, to one from {small}: {many / few:.2f}")


if __name__ == "__main__":
    main()
