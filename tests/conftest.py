import csv
import functools
import gc
import os
import random
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.cache import cache

SHARED = Path(__file__).resolve().parents[2] / "shared"
# In the environment, so that xdist's workers agree.
SEED = os.environ.setdefault("TEST_SEED", str(random.randrange(10_000)))
# A test reaches the database through one of these fixtures or marks.
# Jobs and pictures belong to its rows.
_SIZED = {"db", "django_db", "transactional_db", "live_server", "stack", "browser"}
_SUITES = {"browser", "device", "slow", "stack"}

# A short-lived process can leave its garbage for longer.
gc.set_threshold(50_000)


def pytest_report_header():
    return f"order: TEST_SEED={SEED}"


def pytest_terminal_summary(terminalreporter, exitstatus):
    if exitstatus == pytest.ExitCode.TESTS_FAILED:
        terminalreporter.write_line(f"TEST_SEED={SEED} repeats this order.")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Shuffles folders, files and tests, each within its parent so that fixtures stay shared.

    A test's place comes from its name, so any part of the suite keeps the order of the whole.
    """
    draw = functools.cache(lambda name: random.Random(f"{SEED} {name}").random())
    items.sort(key=lambda item: [draw(each.nodeid) for each in item.listchain()])
    for item in items:
        marks = {each.name for each in item.iter_markers()}
        if _SIZED.isdisjoint([*marks, *item.fixturenames]):
            item.add_marker("one_size")
        for suite in marks & _SUITES:
            assert f"mark.{suite}" in item.path.read_text(), f"make would not find {item.nodeid}."
    return (yield)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("The real photos and sample files in ../shared are absent.")
    return SHARED


@pytest.fixture(scope="session")
def garments(shared):
    """The paths of real photos of adults' clothes, by label."""
    by_label = {}
    with (shared / "garments" / "labels.csv").open() as labels:
        for row in csv.DictReader(labels):
            if row["kids"] == "false":
                path = shared / "garments" / "photos" / row["photo"]
                by_label.setdefault(row["label"], []).append(path)
    return by_label


@pytest.fixture
def closet(db, monkeypatch):
    from tests.people import open_closet

    # Ids break the engine's ties, so items get the same ones on every run.
    chance = random.Random(0)
    ids = SimpleNamespace(uuid4=lambda: uuid.UUID(int=chance.getrandbits(128), version=4))
    monkeypatch.setattr("wardrobe.services.items.uuid", ids)
    cache.clear()
    return open_closet("owner@example.com")


@pytest.fixture
def stranger(closet):
    from tests.people import open_closet

    return open_closet("stranger@example.com")


@pytest.fixture
def api(closet):
    from tests.people import connect

    return connect(closet)


@pytest.fixture
def pages(closet):
    from tests.people import sign_in

    return sign_in(closet)
