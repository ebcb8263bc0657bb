"""Times the graph of 500 items against a page of the closet, as ratios within one run.

python -m lab.bench.graph
"""

from collections.abc import Callable
from functools import partial

from lab.bench.site import open_scratch_site
from lab.bench.suggestions import WEARS, fill_closet, measure

SIZE = 500
BASELINE = "/closet/"
PANEL = {"HX-Request": "true", "HX-Target": "graph-panel"}


def main() -> None:
    with open_scratch_site():
        from tests.people import connect, open_closet, sign_in

        closet = open_closet("graph@example.com")
        fill_closet(closet, size=SIZE, days=WEARS, seed=SIZE)
        pages, api = sign_in(closet), connect(closet)
        calls: dict[str, Callable[[], object]] = {
            **{path: partial(pages.get, path) for path in (BASELINE, "/graph/", "/graph/?all=1")},
            "the panel": partial(pages.get, "/graph/?show=type:top", headers=PANEL),
            "/api/v1/graph/": partial(api.get, "/api/v1/graph/"),
        }
        times = measure({name: (lambda: None, call) for name, call in calls.items()})
    for name, milliseconds in times.items():
        print(f"{name:20} {milliseconds:7.1f} ms {milliseconds / times[BASELINE]:5.1f}")


if __name__ == "__main__":
    main()
