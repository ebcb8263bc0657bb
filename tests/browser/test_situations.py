"""Today's wishes, likely situations, customs, sets and shortfalls, on a phone."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_faults
from tests.browser.pages import TODAY

pytestmark = pytest.mark.browser

CLOSET = {
    "top": ("White dress shirt", "Grey t-shirt"),
    "bottom": ("Blue jeans", "Navy suit trousers"),
    "outerwear": ("Navy suit jacket",),
    "shoes": ("Black dress shoes", "Brown loafers"),
}


def post(page, route, body):
    token = page.locator("body").get_attribute("data-csrf")
    assert page.request.post(f"/api/v1/{route}/", data=body, headers={"X-CSRFToken": token}).ok


def tap(page, role, name):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def say(page, sentence):
    page.get_by_label("Something else on?").fill(sentence)
    tap(page, "button", "Dress me")


def test_a_day_is_put_into_words_corrected_and_remembered(page):
    # Tall, so that the bars at the bottom cover no control that scrolling would uncover.
    page.set_viewport_size({"width": 390, "height": 2600})
    for type, names in CLOSET.items():
        for name in names:
            post(page, "items", {"name": name, "type": type})
    post(page, "events", {"title": "Hike up Snowdon", "date": str(TODAY + timedelta(days=4))})
    outfit = page.get_by_role("list", name="Why each piece")

    page.goto("/")
    say(page, "zibble night")
    expect(page.get_by_role("alert")).to_contain_text("not sure")
    likely = page.get_by_role("group", name="Likely situations").get_by_role("link")
    expect(likely).to_have_count(3)
    assert list_faults(page) == []
    with page.expect_navigation():
        likely.first.click()
    expect(page.get_by_text("Does “zibble night” always mean")).to_be_visible()

    say(page, "job interview")
    expect(page.get_by_text("one suit?")).to_be_visible()
    tap(page, "button", "Yes")
    expect(page.get_by_text("one suit?")).to_have_count(0)
    expect(outfit).to_contain_text("Black dress shoes")

    say(page, "no dress shoes")
    expect(outfit).to_contain_text("Navy suit jacket")
    expect(outfit).to_contain_text("Brown loafers")
    assert list_faults(page) == []
    tap(page, "link", "Drop the wish")
    expect(outfit).to_contain_text("Black dress shoes")

    page.go_back()
    tap(page, "button", "Remember")
    page.goto("/?occasion=interview")
    expect(outfit).to_contain_text("Brown loafers")

    tap(page, "link", "calls for hiking boots")
    expect(page.get_by_role("heading", name="Hike up Snowdon")).to_be_visible()
    expect(page.get_by_role("heading", name="What is missing")).to_be_visible()
