import csv

import pytest

from tests.running import run_site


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


@pytest.fixture(scope="module")
def site():
    with run_site() as site:
        yield site


@pytest.fixture
def api(site, request):
    with site.connect(f"{request.node.originalname[:60]}@example.com") as api:
        yield api
