"""Each thing that a person can do with the server stopped arrives once when it is back."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_violations, scrolls_sideways
from tests.wardrobe.photos.pictures import NAVY, RED, draw_photo

pytestmark = pytest.mark.browser


def plan_trip(phone):
    start = str(datetime.now(UTC).date() + timedelta(days=30))
    place = {"name": "Lisbon", "latitude": 38.7, "longitude": -9.1}
    trip = phone.tell("POST", "trips/", {"place": place, "start": start, "end": start})["id"]
    phone.tell("POST", f"trips/{trip}/entries/", {"text": "Passport"})
    return trip


def list_packed(phone, trip):
    entries = phone.ask(f"trips/{trip}/entries/")["results"]
    return [each["id"] for each in entries if each["is_packed"]]


def take_photos(phone, **files):
    phone.page.get_by_label("Choose photos").set_input_files(
        [{"name": name, "mimeType": "image/png", "buffer": data} for name, data in files.items()]
    )


def test_items_are_browsed_edited_worn_and_deleted(phone, server):
    page = phone.page
    phone.sign_up()
    shirt, jeans = phone.add("White <b>shirt</b>"), phone.add("Blue jeans", "bottom")
    scarf = phone.add("Écru scarf", "accessory")
    phone.sync()

    with server.stopped():
        phone.open("/closet/")
        expect(page.locator(".tile-name")).to_have_text(
            ["Écru scarf", "Blue jeans", "White <b>shirt</b>"]
        )
        expect(page.locator(".tile img")).to_have_count(3)
        page.wait_for_function(
            "() => [...document.querySelectorAll('.tile img')].every(i => i.naturalWidth)"
        )
        page.get_by_label("Search your closet").fill("ecr sca")
        expect(page.locator(".tile-name")).to_have_text(["Écru scarf"])
        page.get_by_label("Search your closet").fill("")
        page.get_by_label("Bottoms").check()
        expect(page.locator(".tile-name")).to_have_text(["Blue jeans"])
        phone.reload()
        expect(page.locator(".tile-name")).to_have_text(["Blue jeans"])

        phone.edit(shirt, Colour="navy", Size="M", Price="12.5", Currency="eur")
        phone.press("I wore it today")
        phone.see("Worn once")
        phone.press("I wore it today")
        phone.see("already in today’s journal")
        for id in (jeans, scarf):
            phone.open(f"/closet/{id}/edit/")
            phone.press("Delete")
            phone.see("is in the bin.")
        phone.press("Undo")
        expect(page.locator(".tile")).to_have_count(2)

        phone.open(f"/closet/{shirt}/edit/")
        expect(page.get_by_label("Colour")).to_have_value("navy")
        phone.see("5 changes are waiting to sync.")

    phone.sync()
    assert phone.list_names() == ["White <b>shirt</b>", "Écru scarf"]
    stored = phone.ask(f"items/{shirt}/")
    assert [stored[name] for name in ("color", "size", "price", "currency")] == [
        *("navy", "M", "12.50", "EUR")
    ]
    assert [wear["item_ids"] for wear in phone.ask("wears/")["results"]] == [[shirt]]


def test_laundry_is_done_a_bag_is_packed_and_photos_are_taken(phone, server):
    page = phone.page
    phone.sign_up()
    phone.tell("PATCH", "profile/", {"tracks_laundry": True})
    shirt = phone.add("White shirt", availability="in_laundry")
    jeans = phone.add("Blue jeans", "bottom")
    phone.tell("POST", "wears/", {"item_ids": [jeans]})
    trip = plan_trip(phone)
    phone.sync()

    with server.stopped():
        phone.open("/laundry/")
        phone.press("The wash is done")
        phone.see("1 piece is clean.")
        phone.press("Put Blue jeans in the basket")
        phone.see("In the basket.")
        phone.reload()
        expect(page.locator("[data-item-id]")).to_contain_text(["Blue jeans"])

        phone.open("/trips/")
        page.get_by_role("link", name="Lisbon").click()
        page.get_by_role("checkbox", name="Passport").check()
        phone.see("3 changes are waiting")
        phone.reload()
        expect(page.get_by_role("checkbox", name="Passport")).to_be_checked()
        expect(page.locator("#progress")).to_contain_text("1 of")

        phone.open("/closet/add/")
        take_photos(phone, navy=draw_photo(NAVY), nothing=b"", note=b"Hi", red=draw_photo(RED))
        phone.see("This file is empty.")
        phone.see("This file is not a picture")
        phone.see("2 photos are kept on this device")
        phone.reload()
        expect(page.locator(".tile img[src^=blob]")).to_have_count(2)

    phone.sync()
    assert phone.ask(f"items/{shirt}/")["availability"] == "available"
    assert phone.ask(f"items/{jeans}/")["availability"] == "in_laundry"
    assert len(list_packed(phone, trip)) == 1
    assert len(phone.ask("photos/")["results"]) == 2
    assert len(phone.list_names()) == 4


def test_pages_that_were_already_open_lose_nothing_when_the_connection_goes(phone, server):
    phone.sign_up()
    shirt, trip = phone.add("White shirt", price="20", waterproof=False), plan_trip(phone)
    phone.sync()
    tabs = [phone.page.context.new_page() for _ in range(3)]
    for tab, path in zip(
        tabs, [f"/closet/{shirt}/edit/", f"/trips/{trip}/", "/closet/add/"], strict=True
    ):
        tab.goto(path)
        expect(tab.locator("html[data-offline-ready]:not([data-drawn])")).to_be_attached()
    editing, packing, adding = tabs
    phone.tell("PATCH", f"items/{shirt}/", {"price": "25", "waterproof": True})

    with server.stopped():
        editing.get_by_label("Colour").fill("navy")
        editing.get_by_role("button", name="Save", exact=True).click()
        expect(editing.get_by_text("1 change is waiting")).to_be_visible()
        packing.get_by_role("checkbox", name="Passport").check()
        expect(packing.get_by_text("Kept on this device")).to_be_visible()
        file = {"name": "navy", "mimeType": "image/png", "buffer": draw_photo(NAVY)}
        adding.get_by_label("Choose photos").set_input_files(file)
        expect(adding.get_by_text("Kept on this device")).to_be_visible()
        for tab in tabs:
            tab.close()

    phone.sync()
    stored = phone.ask(f"items/{shirt}/")
    assert (stored["color"], stored["price"], stored["waterproof"]) == ("navy", "25.00", True)
    assert len(list_packed(phone, trip)) == len(phone.ask("photos/")["results"]) == 1


def test_offline_pages_meet_wcag_and_the_others_say_what_they_need(phone, server):
    page = phone.page
    page.set_viewport_size({"width": 390, "height": 4000})
    phone.sign_up(demo=True)
    shirt, trip = phone.add("White shirt", availability="in_laundry"), plan_trip(phone)
    phone.sync()
    paths = [f"/closet/{shirt}/", f"/trips/{trip}/", "/closet/", "/closet/add/", "/laundry/"]

    faults = []
    with server.stopped():
        for path in [*paths, f"/closet/{shirt}/edit/", "/trips/", "/device/", "/insights/"]:
            page.goto(path) if path == "/insights/" else phone.open(path)
            faults += [(path, *each) for each in list_violations(page)]
            if scrolls_sideways(page):
                faults.append((path, "scrolls sideways"))
        phone.see("This page needs a connection")
    assert faults == []


def test_photos_outlast_leaving_the_page_and_are_counted_once_they_go(phone, server):
    page = phone.page
    phone.sign_up()
    page.goto("/closet/add/")
    page.route("**/api/v1/items/", lambda route: None)
    take_photos(phone, **{f"photo{mark}": draw_photo(mark=mark) for mark in range(4)})
    expect(page.locator("#upload-summary")).to_have_text("0 of 4 sent.")
    phone.sync()
    assert len(phone.ask("photos/")["results"]) == 4

    page.unroute("**/api/v1/items/")
    page.goto("/closet/add/")
    with server.stopped():
        take_photos(phone, red=draw_photo(RED))
        phone.see("Kept on this device")
    page.evaluate("dispatchEvent(new Event('online'))")
    phone.see("1 of 1 sent.")
    expect(page.locator("#uploads li")).to_have_count(0)


def test_a_piece_is_lent_mended_stored_and_sold_as_the_connection_goes(phone, server):
    page = phone.page
    phone.sign_up()
    phone.add("Red shorts", "bottom", place="Loft")
    shirt = phone.add("White shirt", repair="loose button", availability="loaned_out")
    phone.sync()
    page.goto(f"/closet/{shirt}/")
    expect(page.locator("html[data-offline-ready]:not([data-drawn])")).to_be_attached()
    phone.see("Ways to wear it")
    facts = page.locator(".facts").first

    with server.stopped():
        page.get_by_label("Lent to").fill("Ana")
        phone.press("Save")
        expect(facts).to_contain_text("Ana")
        phone.wait_until_drawn()
        phone.press("It is mended")
        expect(page.locator(".facts").last).to_contain_text("loose button")
        phone.press("Favourite")
        expect(page.get_by_label("Favourite")).to_have_attribute("aria-pressed", "true")
        phone.press("Stored")
        phone.press("Loft")
        expect(facts).to_contain_text("Loft")
        phone.press("Retired")
        page.get_by_label("Sold", exact=True).check()
        page.get_by_label("Sold for").fill("12.5")
        assert list_violations(page) == []
        phone.press("Save")
        expect(facts).to_contain_text("12.50")
        phone.press("Available")
        expect(facts).not_to_contain_text("12.50")
        phone.press("Undo")
        expect(facts).to_contain_text("12.50")

    phone.sync()
    stored = phone.ask(f"items/{shirt}/")
    names = ("availability", "parted_as", "sold_for", "place", "lent_to", "repair", "favorite")
    assert [stored[name] for name in names] == [
        "retired",
        "sold",
        "12.50",
        "Loft",
        None,
        None,
        True,
    ]
    assert stored["notes"].endswith(": loose button")
