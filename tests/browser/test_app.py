"""The installed app itself: its weight, its updates, poor connections and plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PLAIN_HOST
from tests.running import wait_for

pytestmark = pytest.mark.browser

LIST_APP_CACHES = "caches.keys().then(all => all.filter(name => name.startsWith('wearly-app-')))"


def test_the_browser_finds_it_installable_and_is_asked_to_keep_it(phone):
    page = phone.page
    page.add_init_script("navigator.storage.persist = async () => { localStorage.asked = 'yes' }")
    phone.sign_up()

    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []
    problems = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    assert page.evaluate("localStorage.asked") == "yes"


def test_a_page_that_opened_without_the_service_worker_becomes_ready(phone):
    """A hard reload leaves a page as does loading at the moment when the worker first starts."""
    page = phone.page
    phone.sign_up()
    page.add_init_script("window.hadWorker = Boolean(navigator.serviceWorker.controller)")

    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})

    assert page.evaluate("hadWorker") is False
    phone.see("Ready to work without a connection.")


def test_todays_first_load_is_light(phone, open_phone):
    phone.sign_up(demo=True)
    page = open_phone(storage_state={"cookies": phone.page.context.cookies()}).page
    page.goto("/")

    sizes = page.evaluate("""() => performance.getEntries()
        .filter(each => each.encodedBodySize && !["img", "fetch"].includes(each.initiatorType))
        .map(each => each.encodedBodySize)""")
    assert 30_000 < sum(sizes) < 150_000


def test_an_update_keeps_the_changes_that_wait(phone, server):
    page = phone.page
    phone.sign_up()
    shirt = phone.add("White shirt")
    phone.sync()
    before = page.evaluate(LIST_APP_CACHES)
    page.route("**/api/v1/sync/**", lambda route: route.abort())

    with server.stopped():
        phone.edit(shirt, Size="M")
        for sheet in server.site.data_folder.glob("static/offline/device.*.css"):
            sheet.write_text(sheet.read_text() + "/* The next version. */")
    page.evaluate("navigator.serviceWorker.ready.then(each => each.update()).then(() => {})")
    wait_for(lambda: before[0] not in page.evaluate(LIST_APP_CACHES))

    with server.stopped():
        phone.reload()
        phone.see("1 change is waiting to sync.")
    page.unroute("**/api/v1/sync/**")
    phone.sync()
    assert phone.ask(f"items/{shirt}/")["size"] == "M"


def test_on_a_silent_connection_the_device_answers(phone, server):
    with server.restarted_with(WEARLY_DEVICE_PATIENCE_MS="1000"):
        phone.sign_up()
        shirt = phone.add("White shirt")
        phone.sync()
        with server.silent():
            phone.open("/closet/")
            phone.page.get_by_role("link", name="White shirt").click()
            phone.wait_until_drawn()
            phone.press("Loaned out")
            phone.see("1 change is waiting to sync.")
        phone.sync()
        assert phone.ask(f"items/{shirt}/")["availability"] == "loaned_out"


def test_over_plain_http_it_works_and_says_why_offline_is_off(open_phone, server):
    phone = open_phone(base_url=f"http://{PLAIN_HOST}:{server.site.port}")
    phone.enter_new_account()
    phone.page.get_by_role("button", name="Try the demo wardrobe").click()
    phone.press("Wear this")
    phone.see("You are wearing this")

    phone.page.get_by_role("link", name="browsers allow it only over HTTPS").click()
    phone.see("Everything else works as usual")
    expect(phone.page.locator("html[data-offline-ready]")).to_have_count(0)
    phone.page.goto("/more/")
    phone.press("Sign out")
    phone.page.wait_for_url("/accounts/login/**")
