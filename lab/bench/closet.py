"""Times a search of 3,000 items against a page of the item list, as ratios within one run.

python -m lab.bench.closet
"""

from functools import partial
from itertools import cycle
from typing import Any

import numpy as np

from lab.bench.site import open_scratch_site
from lab.bench.suggestions import WEARS, fill_closet, measure

SIZE, CHANGED = 3000, 500
SEARCHES = (
    "shirts",
    "blue flowers",
    "gray jumper",
    "blak leather boots",
    "the red one with a hood",
)
_WIDTH = 768


def prepare_calls() -> dict[str, Any]:
    """Every item has a picture's vector, so that each word is looked for there too."""
    from tests.people import connect, open_closet
    from wardrobe.models import Item, Photo
    from wardrobe.vision.sights import pack_meaning

    closet, chance = open_closet("closet@example.com"), np.random.default_rng(0)
    fill_closet(closet, size=SIZE, days=WEARS, seed=0)
    items = list(Item.objects.of(closet))
    for item in items:
        meaning = pack_meaning(chance.normal(size=_WIDTH) / _WIDTH**0.5)
        item.cover = Photo.objects.create(
            closet=closet, item=item, sha256=item.uid.hex, meaning=meaning, job=None
        )
    Item.save_all(closet, items, fields=["cover"])
    api, searches, sizes = connect(closet), cycle(SEARCHES), cycle("SML")

    def search() -> Any:
        return api.get("/api/v1/items/", {"q": next(searches)})

    def change(count: int) -> Any:
        ids = [item.uid for item in items[:count]]
        return api.post("/api/v1/items/bulk/", {"ids": ids, "set": {"size": next(sizes)}})

    return {
        "list": (lambda: None, partial(api.get, "/api/v1/items/")),
        f"change {CHANGED}": (lambda: None, partial(change, CHANGED)),
        f"search just after changing {CHANGED}": (lambda: None, search),
        "search": (lambda: None, search),
        "search just after an edit": (partial(change, 1), search),
        "sort": (lambda: None, partial(api.get, "/api/v1/items/", {"sort": "-cost_per_wear"})),
    }


def main() -> None:
    with open_scratch_site():
        times = measure(prepare_calls())
    for name, milliseconds in times.items():
        print(f"{name:32} {milliseconds:7.1f} ms  {milliseconds / times['list']:5.2f} list pages")


if __name__ == "__main__":
    main()
