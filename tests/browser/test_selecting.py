"""Selecting several pieces in the closet, and searching it with no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_faults

pytestmark = pytest.mark.browser


def list_stored(phone):
    return sorted(each["name"] for each in phone.ask("items/?place=loft")["results"])


def test_a_range_and_then_all_that_match_go_to_the_loft_and_come_back(phone):
    phone.sign_up()
    for name in ("A shorts", "B shorts", "C shorts", "D shorts"):
        phone.add(name, type="bottom")
    phone.add("White shirt")
    page, tiles = phone.page, phone.page.locator("#results .tile")
    page.goto("/closet/?q=shorts&sort=name")
    phone.press("Select")
    tiles.nth(0).click()
    tiles.nth(2).click()
    phone.press("All between")
    phone.see("3 selected")
    assert list_faults(page) == []
    phone.press("All that match")
    tiles.nth(1).click()
    page.locator("[data-stores]").click()
    page.get_by_label("Where they go").fill("Loft")
    page.keyboard.press("Enter")
    phone.see("Changed 3 pieces.")
    assert list_stored(phone) == ["A shorts", "C shorts", "D shorts"]
    phone.press("Undo")
    phone.see("3 pieces are as they were.")
    assert list_stored(phone) == []


def test_the_device_forgives_a_search_and_mentions_what_is_retired(phone, server):
    phone.sign_up()
    phone.add("Grey sweater", brand="Alder")
    phone.add("Old grey sweater", availability="retired")
    phone.add("White shirt")
    phone.sync()
    with server.stopped():
        phone.open("/closet/?q=gray+jumpers")
        expect(phone.page.locator(".tile-name")).to_have_text(["Grey sweater"])
        phone.see("1 retired piece matches")
        expect(phone.page.locator("[name=brand] option")).to_have_text(["Any", "Alder"])
