"""What a phone kept under each release opens whole in this one, with its unsent changes."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.devices import Phone
from tests.browser.test_app import LIST_APP_CACHES
from tests.running import wait_for
from tests.stored.keep_device import BRAND, DATABASES, find_item, serve_kept, sign_in

pytestmark = pytest.mark.browser

KEPT = sorted(Path(__file__).resolve().parents[1].glob("stored/*/device.zip"))
# Leaves the device as the first format left it.
HOLD_EARLIER_TABLES = """async () => {
  const urls = performance.getEntriesByType("resource").map((each) => each.name);
  const load = (path) => import(urls.find((url) => url.includes(`/offline/${path}.`)));
  const closet = await (await load("app/device")).opened;
  await closet.keep(`tablesVersion-${(await load("engine/book")).FORMAT}`, null);
  await (await load("caches")).writeNote("standing", { isReady: true, isAhead: false });
}"""
TRY_TO_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise((go) => {
    registration.onupdatefound = () => {
      const worker = registration.installing;
      worker ? (worker.onstatechange = () => go(worker.state)) : go("redundant");
    };
  });
  await registration.update();
  return found;
}"""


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
            phone.open(f"/closet/{item['id']}/edit/")
            expect(phone.page.get_by_label("Brand", exact=True)).to_have_value(BRAND)
            phone.open("/")
            expect(phone.page.get_by_label("Why each piece")).to_be_visible()


def test_an_update_waits_for_its_tables_while_the_earlier_app_goes_on(phone, server):
    page = phone.page
    phone.sign_up(demo=True)
    before = page.evaluate(LIST_APP_CACHES)

    page.route("**/device/tables/*", lambda route: route.abort())
    with server.stopped():
        page.evaluate(HOLD_EARLIER_TABLES)
        for sheet in server.site.data_folder.glob("static/offline/device.*.css"):
            sheet.write_text(sheet.read_text() + "/* The next version. */")
    assert page.evaluate(TRY_TO_UPDATE) == "redundant"
    assert page.evaluate(LIST_APP_CACHES) == before

    page.unroute("**/device/tables/*")
    phone.sync()
    wait_for(lambda: before[0] not in page.evaluate(LIST_APP_CACHES))
    with server.stopped():
        phone.open("/")
        expect(page.get_by_label("Why each piece")).to_be_visible()
