from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_trip_is_described_ticked_and_planned_again(page):
    page.get_by_role("button", name="Try the demo").click()
    start = date.fromisoformat(page.evaluate("new Date().toISOString().slice(0, 10)"))
    start += timedelta(days=30)
    place = {"name": "Lisbon", "latitude": 38.7, "longitude": -9.1}
    trip = page.request.post(
        "/api/v1/trips/",
        data={"place": place, "start": str(start), "end": str(start)},
        headers={"X-CSRFToken": page.locator("body").get_attribute("data-csrf")},
    ).json()
    page.goto(f"/trips/{trip['id']}/")

    page.locator("#checklist").get_by_role("checkbox").first.check()
    expect(page.locator("#progress")).to_contain_text("1 of")
    page.get_by_role("button", name="Passport").click()
    expect(page.get_by_role("checkbox", name="Passport")).to_be_visible()

    page.get_by_role("link", name="Edit").click()
    page.wait_for_url("**/edit/")
    page.get_by_label("Last day").fill(str(start + timedelta(days=2)))
    expect(page.locator(".activities").first.locator("tbody tr")).to_have_count(3)
    page.get_by_role("button", name="Dinner every day").click()
    page.get_by_text("A hike, the slopes").click()
    page.get_by_role("checkbox", name="Beach,").first.check()
    page.get_by_role("button", name="Save and plan again").click()

    expect(page.locator(".trip-outfits > li")).to_have_count(7)
    expect(page.locator("#checklist").get_by_role("checkbox", checked=True)).to_have_count(1)
    expect(page.get_by_role("checkbox", name="Passport")).to_be_visible()
