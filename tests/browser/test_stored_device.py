"""What a phone kept under each release opens whole in this one, with its unsent changes."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Phone
from tests.stored.keep_device import BRAND, DATABASES, find_item, serve_kept, sign_in

pytestmark = pytest.mark.browser

KEPT = sorted(Path(__file__).resolve().parents[1].glob("stored/*/device.zip"))


def count_records(kept, table):
    with ZipFile(kept.with_name("archive.zip")) as file:
        return len(json.loads(file.read(f"data/{table}.json")))


@pytest.mark.parametrize("kept", KEPT, ids=lambda path: path.parent.name)
def test_a_phone_sends_what_it_had_kept_and_still_works_offline(kept, open_page):
    with serve_kept(kept) as server:
        databases = json.loads((server.site.data_folder / DATABASES).read_text())
        origin = {"origin": server.url, "localStorage": [], "indexedDB": databases}
        phone = Phone(open_page(base_url=server.url, storage_state={"origins": [origin]}))

        sign_in(phone)

        item = find_item(phone)
        assert item["brand"] == BRAND
        assert len(phone.ask("wears/")["results"]) == count_records(kept, "wears") + 1
        assert len(phone.ask("photos/")["results"]) == count_records(kept, "photos") + 1
        with server.stopped():
            phone.open(f"/closet/{item['id']}/")
            expect(phone.page.get_by_label("Brand", exact=True)).to_have_value(BRAND)
            phone.open("/")
            expect(phone.page.get_by_label("Why each piece")).to_be_visible()
