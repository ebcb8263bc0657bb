"""Two devices with one closet, and one device with two."""

import pytest
from playwright.sync_api import expect

from tests.browser.devices import PASSWORD
from tests.browser.test_offline import take_photos
from tests.running import wait_for
from tests.wardrobe.photos.pictures import draw_photo

pytestmark = pytest.mark.browser

LIST_STORED = """async () => {
    const found = [];
    for (const name of await caches.keys()) found.push(name);
    for (const { name } of await indexedDB.databases()) {
        const ask = (asked) => new Promise((done) => asked.onsuccess = () => done(asked.result));
        const database = await ask(indexedDB.open(name));
        for (const store of database.objectStoreNames)
            found.push(...await ask(database.transaction(store).objectStore(store).getAll()));
        database.close();
    }
    return JSON.stringify(found);
}"""


def edit_unsent(phone, server, id, **labelled):
    """Leaves the phone on no page, so that nothing is sent when the server is back."""
    with server.stopped():
        phone.edit(id, **labelled)
        phone.page.goto("about:blank")


@pytest.fixture
def pair(open_phone):
    phone, laptop = open_phone(), open_phone(viewport={"width": 1280, "height": 800})
    phone.sign_up()
    laptop.sign_in(phone.email)
    return phone, laptop


def test_two_devices_merge_their_edits_and_agree(pair, server):
    phone, laptop = pair
    shirt, jeans = phone.add("White shirt"), phone.add("Blue jeans", "bottom")
    for device in pair:
        device.sync()

    with server.stopped():
        phone.edit(shirt, Colour="navy")
        laptop.edit(shirt, Size="M")
        phone.open(f"/closet/{jeans}/edit/")
        phone.press("Delete")
        phone.see("is in the bin.")
        laptop.edit(jeans, Brand="Arket")
        for device in pair:
            device.page.goto("about:blank")
    for device in (phone, laptop, phone):
        device.sync()

    laptop.see("It is in the bin, with your change.")
    with server.stopped():
        for device in pair:
            device.open("/closet/")
            expect(device.page.locator(".tile-name")).to_have_text(["White shirt"])
            device.open(f"/closet/{shirt}/edit/")
            expect(device.page.get_by_label("Colour")).to_have_value("navy")
            expect(device.page.get_by_label("Size")).to_have_value("M")


def test_a_bad_field_is_shown_and_holds_nothing_up(phone, server):
    phone.sign_up()
    shirt, jeans = phone.add("White shirt"), phone.add("Blue jeans", "bottom")
    phone.sync()
    with server.stopped():
        phone.edit(shirt, Link="https://example.c/shirt", Price="€60")
        phone.open(f"/closet/{shirt}/edit/")
        phone.page.get_by_text("Brand, price and notes").click()
        phone.page.get_by_label("Link").fill("ftp://example.com/shirt")
        phone.press("Save")
        expect(phone.page.locator("input:invalid")).to_be_focused()
        phone.edit(jeans, Size="32")
    phone.sync()

    assert phone.ask(f"items/{jeans}/")["size"] == "32"
    assert [phone.ask(f"items/{shirt}/")[name] for name in ("price", "currency")] == [
        "60.00",
        "EUR",
    ]
    phone.page.goto("/closet/")
    phone.page.get_by_role("link", name="1 change needs a look.").click()
    phone.see("https://example.c/shirt")
    phone.see("The rest of your edit was saved.")
    phone.press("Dismiss: White shirt")
    expect(phone.page.get_by_text("Changes that need a look")).to_be_hidden()


def test_a_photo_that_the_plan_refused_is_sent_again(phone, server):
    def allow(items):
        change = f"Plan.objects.update(items={items})"
        server.site.run("shell", "-c", f"from accounts.models import Plan; {change}")

    phone.sign_up()
    phone.add("White shirt")
    with server.stopped():
        allow(1)
        phone.open("/closet/add/")
        take_photos(phone, navy=draw_photo())
        phone.see("kept on this device")
    try:
        phone.sync()
    finally:
        allow(None)

    reason = phone.page.get_by_text("limit on items").bounding_box()
    assert reason["width"] > reason["height"]
    with phone.page.expect_response("**/sync/photos/**"):
        phone.press("Send again")
    assert len(phone.ask("photos/")["results"]) == 1
    expect(phone.page.get_by_text("Changes that need a look")).to_be_hidden()


def leave_a_shirt_unsent(phone, server):
    phone.sign_up()
    shirt = phone.add("White shirt")
    phone.sync()
    edit_unsent(phone, server, shirt, Size="XL")
    return shirt


def assert_locked(phone, server):
    phone.page.wait_for_url("/accounts/login/**")
    wait_for(lambda: "White shirt" not in phone.page.evaluate(LIST_STORED))
    wait_for(lambda: "wearly-pictures" not in phone.page.evaluate(LIST_STORED))
    assert phone.email not in phone.page.evaluate(LIST_STORED)
    with server.stopped():
        phone.page.goto("/closet/")
        phone.see("This page needs a connection")


def test_a_closet_is_locked_from_the_next_person_and_its_queue_outlasts_them(phone, server):
    shirt, first = leave_a_shirt_unsent(phone, server), phone.email
    change = f"User.objects.filter(email='{first}').update(password=make_password('{PASSWORD}'))"
    server.site.run("shell", "-c", f"from django.contrib.auth.hashers import *; {change}")
    phone.page.goto("/closet/", wait_until="commit")
    assert_locked(phone, server)

    phone.sign_up()
    assert phone.list_names() == []
    assert "White shirt" not in phone.page.evaluate(LIST_STORED)
    phone.page.goto("/accounts/delete/")
    expect(phone.page.locator("form[action='?shared']")).to_be_attached()
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.page.locator("main .button.danger").click()
    phone.see("have been deleted")
    wait_for(lambda: phone.email not in phone.page.evaluate(LIST_STORED))

    phone.sign_in(first)
    phone.sync()
    assert phone.ask(f"items/{shirt}/")["size"] == "XL"


def test_the_admins_log_out_locks_the_closet(phone, server):
    phone.sign_up()
    phone.add("White shirt")
    phone.sync()
    server.site.run("shell", "-c", f"User.objects.filter(email='{phone.email}').update(is_staff=1)")
    phone.page.goto("/admin/")
    phone.page.get_by_role("button", name="Log out").click()
    assert_locked(phone, server)


def test_signing_out_locks_unsent_changes_and_otherwise_clears_the_device(phone, server):
    page, shirt = phone.page, leave_a_shirt_unsent(phone, server)
    page.route("**/api/v1/sync/**", lambda route: route.abort())

    page.goto("/more/")
    phone.press("Sign out")
    phone.see("1 change has not been sent.")
    phone.press("Stay signed in")
    assert "White shirt" in page.evaluate(LIST_STORED)
    phone.press("Sign out")
    phone.press("Sign out anyway")
    page.wait_for_url("/accounts/login/**")
    assert "White shirt" not in page.evaluate(LIST_STORED)

    page.unroute("**/api/v1/sync/**")
    phone.sign_in(phone.email)
    phone.sync()
    assert phone.ask(f"items/{shirt}/")["size"] == "XL"
    page.goto("/more/")
    phone.press("Sign out")
    page.wait_for_url("/accounts/login/**")
    assert page.evaluate(LIST_STORED) == "[]"
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0


def test_deleting_the_account_clears_the_device(open_phone):
    open_phone().sign_up()  # The last administrator may not leave.
    phone = open_phone()
    phone.sign_up(demo=True)
    phone.page.goto("/accounts/delete/")
    phone.page.get_by_label("Password").fill(PASSWORD)
    phone.page.locator("main .button.danger").click()

    phone.see("have been deleted")
    assert phone.page.evaluate(LIST_STORED) == "[]"
