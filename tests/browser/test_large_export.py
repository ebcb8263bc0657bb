import random
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PATIENT
from tests.running import run_site
from tests.transfer.files import pack

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site():
    with run_site(WEARLY_OPEN_SIGNUP="true", WEARLY_MAX_REQUEST_MB="1", **PATIENT) as site:
        yield site


def test_an_export_larger_than_a_request_restores_from_the_page_though_a_part_is_lost(page):
    chance, tries = random.Random(0), []
    items = [
        {"id": str(uuid.uuid4()), "name": "Shirt", "type": "top", "notes": notes}
        for notes in (chance.randbytes(4000).hex() for _ in range(400))
    ]
    manifest = {"format": "wearly-archive", "version": 1, "tables": ["items"]}
    export = pack({"wearly.json": manifest, "data/items.json": items})
    assert len(export) > 1024 * 1024

    def lose_the_second(route):
        tries.append(route)
        route.abort() if len(tries) == 2 else route.fallback()

    page.context.route("**/api/v1/imports/", lose_the_second)
    page.goto("/imports/")
    file = {"name": "wearly.zip", "mimeType": "application/zip", "buffer": export}
    page.get_by_label("Choose a file").set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("heading", name="400 pieces added")).to_be_visible()
    assert len(tries) == len(export) // (512 * 1024) + 2
