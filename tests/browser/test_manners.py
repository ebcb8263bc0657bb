"""The small things that make pages feel like an app."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_intake import locate, touch
from tests.browser.test_main_job import list_outfit, tap

pytestmark = pytest.mark.browser


def test_a_form_is_sent_once_and_keeps_its_place(page):
    page.goto("/profile/fit/")
    page.evaluate("() => scrollTo(0, 200)")
    with page.expect_navigation():
        stopped = page.get_by_role("button", name="Save").evaluate(
            """(button) => {
                const stopped = [];
                addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
                button.click();
                button.click();
                return stopped;
            }"""
        )
    assert stopped == [False, True]
    expect(page.get_by_role("button", name="Save")).to_be_focused()
    assert page.evaluate("() => scrollY") == 200


def test_a_search_of_the_picker_keeps_what_was_ticked(page):
    tap(page, "Try the demo wardrobe")
    page.goto("/outfits/new/")
    search, shown = page.get_by_label("Search your closet"), page.locator(".rails .tile:visible")
    search.fill("BRETTON")
    expect(shown).to_have_count(1)
    shown.get_by_role("checkbox").check()
    search.fill("blorp")
    search.press("Enter")
    expect(page.get_by_text("No piece matches")).to_be_visible()
    search.fill("")
    expect(page.get_by_label("Breton top")).to_be_checked()


def test_an_evening_event_leads_to_the_outfit_for_the_day(page):
    tap(page, "Try the demo wardrobe")
    page.goto("/calendars/events/add/")
    page.locator("[name=time]").fill("18:30")
    page.locator("[name=title]").fill("Gym")
    with page.expect_navigation():
        page.locator("[name=title]").press("Enter")
    page.goto("/")
    evening = list_outfit(page)
    page.get_by_role("link", name="See outfit").click()
    expect(page.get_by_role("link", name="See outfit")).to_contain_text("Gym")
    assert list_outfit(page) != evening


def test_a_closet_with_nothing_for_the_occasion_offers_a_way_on(page):
    page.goto("/closet/add/basics/")
    page.get_by_label("White T-shirt", exact=True).check()
    tap(page, "Add these")
    page.goto("/?occasion=formal")
    page.get_by_role("link", name="Try a casual outfit").click()
    expect(page.get_by_role("button", name="Wear this")).to_be_visible()


def test_a_split_is_undone(page, garments):
    def list_items():
        return page.request.get("/api/v1/items/").json()["results"]

    def wait_until_read():
        page.goto("/closet/add/")
        expect(page.get_by_text("Reading")).to_have_count(0)

    page.goto("/closet/add/")
    page.get_by_label("Choose photos").set_input_files(garments["T-Shirt"][0])
    expect(page.locator(".tile")).to_have_count(1)
    wait_until_read()
    (item,) = list_items()
    page.goto(f"/closet/{item['id']}/edit/")
    page.get_by_role("link", name="Split").click()
    frame = page.locator("#frame")
    touch(page, [locate(frame, 0.3, 0.3)], [locate(frame, 0.7, 0.5)])
    touch(page, [locate(frame, 0.3, 0.7)], [locate(frame, 0.7, 0.95)])
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("This photo was split.")).to_be_visible()
    assert len(list_items()) == 2

    # The page loads again once the box has been read, and still offers the way back.
    expect(page.get_by_text("Reading the photo")).to_have_count(0)
    page.get_by_role("button", name="Undo the split").click()
    expect(page.get_by_text("The photo is whole again.")).to_be_visible()
    assert [each["id"] for each in list_items()] == [item["id"]]
    page.goto(f"/closet/{item['id']}/edit/")
    expect(page.locator(".gallery .thumb")).to_have_count(1)
