import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_violations

pytestmark = pytest.mark.browser


def tap(scope, name):
    scope.get_by_role("button", name=name).first.click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Plan").get_by_role("link", name=name).click()


def list_pieces(scope):
    pieces = scope.locator(".flatlay [data-item-id]")
    return set(pieces.evaluate_all("all => all.map(each => each.dataset.itemId)"))


def list_faults(page):
    page.wait_for_load_state()
    return list_violations(page)


def test_a_week_is_planned_worn_washed_and_remembered(page):
    # Tall, so that the bars at the bottom cover no control that scrolling would uncover.
    page.set_viewport_size({"width": 390, "height": 2600})
    with page.expect_navigation():
        tap(page, "Try the demo wardrobe")
    page.goto("/laundry/")
    tap(page, "Switch laundry on")
    tap(page, "Dismiss")

    open_tab(page, "Week")
    tap(page, "Plan my week")
    days = page.locator(".day")
    expect(days.locator(".flatlay")).to_have_count(7)
    last = list_pieces(days.last)
    tap(days.first, "Exchange")
    page.get_by_role("dialog").get_by_role("button").last.click()
    expect(page.get_by_text("changed places")).to_be_visible()
    assert list_pieces(days.first) == last
    tap(days.first, "Wear")
    expect(days.first.get_by_text("Worn", exact=True)).to_be_visible()
    tap(page, "Dismiss")
    assert list_faults(page) == []

    open_tab(page, "Laundry")
    expect(page.locator("[data-item-id]").first).to_be_visible()
    assert list_faults(page) == []
    open_tab(page, "Journal")
    expect(page.locator(".month .flatlay")).to_be_visible()
    assert list_pieces(page) == last
    assert list_faults(page) == []

    open_tab(page, "Saved")
    page.get_by_role("link", name="Put one together").click()
    for name in ("White poplin shirt", "Straight jeans", "Breton top"):
        page.get_by_role("checkbox", name=name).check()
    preview = page.locator("#canvas")
    expect(preview.get_by_alt_text("Breton top")).to_be_visible()
    expect(preview.get_by_role("img")).to_have_count(3)
    assert list_faults(page) == []
    tap(page, "Save outfit")
    expect(page.get_by_role("heading", name="Breton top and Straight jeans")).to_be_visible()
