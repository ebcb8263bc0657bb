"""A device takes a changed file for a new version, so every process must write the same bytes."""

import pytest

from tests.running import plan_site

pytestmark = [pytest.mark.stack, pytest.mark.one_size]

WRITE = """
from hashlib import sha256
from offline.pages import load_app
from offline.queries.tables import write_tables
from wardrobe.queries.vocabulary import load_vocabulary

for text in (load_app().worker, write_tables(load_vocabulary())):
    print(sha256(text.encode()).hexdigest())
"""


def test_the_service_worker_and_the_tables_are_the_same_from_every_process():
    with plan_site() as site:
        first, second = (
            site.run("shell", "--no-imports", "-c", WRITE, PYTHONHASHSEED=seed).stdout.split()
            for seed in "12"
        )
    assert len(first) == 2
    assert first == second
