"""Keeps a phone's copy of a kept closet, for tests/browser/test_stored_device.py to open later.

python -m tests.stored.keep_device tests/stored/NAME

Run it after tests.stored.keep. The phone syncs, and then makes changes that it cannot send.
`device.zip` holds its IndexedDB, beside the site's data as they then stood.
"""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import PATIENT, Phone, Server
from tests.running import EMBEDDED, PATIENCE_SECONDS, plan_site
from tests.stored.keep import EMAIL, PASSWORD, SECRET

ITEM, BRAND = "Zanzibar jeans", "Typed with no signal"
DATABASES = "indexeddb.json"


@contextmanager
def serve_kept(data):
    with plan_site(is_new=True, WEARLY_SECRET_KEY=SECRET, **EMBEDDED, **PATIENT) as site:
        with ZipFile(data) as file:
            file.extractall(site.data_folder)
        site.run("prepare")
        server = Server(site)
        server.start()
        try:
            yield server
        finally:
            server.stop()


def sign_in(phone):
    phone.page.goto("/accounts/login/")
    phone.page.get_by_label("Email").fill(EMAIL)
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.press("Sign in")
    phone.page.wait_for_url("/")
    phone.sync()


def find_item(phone):
    return next(each for each in phone.ask("items/")["results"] if each["name"] == ITEM)


def make_changes(phone, item):
    from tests.wardrobe.photos.pictures import NAVY, draw_photo

    phone.edit(item["id"], Brand=BRAND)
    phone.press("I wore it today")
    phone.see("2 changes are waiting")
    phone.open("/closet/add/")
    photo = {"name": "navy.png", "mimeType": "image/png", "buffer": draw_photo(NAVY)}
    phone.page.get_by_label("Choose photos").set_input_files(photo)
    phone.see("kept on this device")


def main():
    folder = Path(sys.argv[1])
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with serve_kept(folder / "data.zip") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        phone = Phone(browser.new_page(base_url=server.url))
        sign_in(phone)
        item, data = find_item(phone), server.site.data_folder
        with server.stopped(), ZipFile(folder / "device.zip", "x", ZIP_DEFLATED) as kept:
            make_changes(phone, item)
            [origin] = phone.page.context.storage_state(indexed_db=True)["origins"]
            kept.writestr(DATABASES, json.dumps(origin["indexedDB"]))
            for path in [*data.glob("wearly.sqlite3*"), *data.glob("pictures/*/*/*")]:
                kept.write(path, path.relative_to(data))


if __name__ == "__main__":
    main()
