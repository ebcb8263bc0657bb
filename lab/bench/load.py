"""Times three requests on a site of 1,000 accounts against one of 10, over loopback.

python -m lab.bench.load

Both are real `wearly serve` sites: at the full size after `eval "$(scripts/services start)"`.
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib import import_module

import httpx

from lab.bench.suggestions import REQUESTS
from tests.running import IS_FULL_SIZE, open_client, plan_site
from tests.stack.inside import query

ACCOUNTS = (10, 1000)
ROUNDS = 20
CALLS_PER_ROUND = 20
CLIENTS = 2
_PAGES = {"Today": "/", "the closet": "/closet/"}
_SUGGESTION = "a suggestion"
_DATABASE_BYTES = (
    "SELECT pg_database_size(current_database())"
    if IS_FULL_SIZE
    else "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
)


@dataclass
class Target:
    client: httpx.Client
    accounts: list[dict[str, str]]
    database_bytes: int
    milliseconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: int = 0

    def call(self, name: str, seed: float) -> None:
        """Anyone may be next, so on the large site most requests find no warm cache."""
        chance = random.Random(seed)
        body, headers = chance.choice(REQUESTS), chance.choice(self.accounts)
        start = time.perf_counter()
        if name == _SUGGESTION:
            answer = self.client.post("/api/v1/suggestions/", json=body, headers=headers)
        else:
            answer = self.client.get(_PAGES[name], headers=headers)
        self.milliseconds[name].append(1000 * (time.perf_counter() - start))
        self.errors += not answer.is_success


@contextmanager
def open_target(count: int) -> Iterator[Target]:
    with plan_site() as site, open_client(site.url) as client:
        site.run("prepare")
        fill = [sys.executable, "-m", "lab.bench.load_accounts", str(count)]
        accounts = json.loads(subprocess.check_output(fill, env=site.environment))
        site.start()
        yield Target(client, accounts, database_bytes=query(site, _DATABASE_BYTES)[0][0])


def run_rounds(targets: list[Target], *, rounds: int, chance: random.Random) -> None:
    """The sites take turns, so that a busy moment falls on both alike."""
    with ThreadPoolExecutor(CLIENTS) as clients:
        for name in (*_PAGES, _SUGGESTION) * rounds:
            seeds = [chance.random() for _ in range(CALLS_PER_ROUND)]
            for target in targets:
                list(clients.map(target.call, [name] * len(seeds), seeds))


def report(few: Target, many: Target) -> None:
    print(f"{'':14}{'median ms':>18}{'95th percentile ms':>22}{'ratio':>8}")
    for name in few.milliseconds:
        a, b = (statistics.quantiles(each.milliseconds[name], n=20) for each in (few, many))
        print(f"{name:14}{a[9]:9.0f}{b[9]:9.0f}{a[18]:13.0f}{b[18]:9.0f}{b[18] / a[18]:8.2f}")
    busy_seconds = sum(map(sum, many.milliseconds.values())) / 1000 / CLIENTS
    calls = sum(map(len, many.milliseconds.values()))
    more_bytes = many.database_bytes - few.database_bytes
    print(f"\nErrors: {few.errors + many.errors} of {2 * calls}")
    print(f"One web process: {calls / busy_seconds:.0f} requests a second")
    print(f"Database: {more_bytes / (len(many.accounts) - len(few.accounts)) / 1000:.0f} KB each")


def main() -> None:
    # The sites inherit its outside addresses, which are all on loopback.
    import_module("tests.settings")
    chance = random.Random(0)
    with ExitStack() as stack:
        targets = [stack.enter_context(open_target(count)) for count in ACCOUNTS]
        run_rounds(targets, rounds=1, chance=chance)
        for target in targets:
            target.milliseconds.clear()
        run_rounds(targets, rounds=ROUNDS, chance=chance)
    report(*targets)


if __name__ == "__main__":
    main()
