"""A plan meets a change, on the pages and on a device with no signal."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_violations

pytestmark = pytest.mark.browser
LISBON = {"name": "Lisbon", "latitude": 38.7, "longitude": -9.1}


def read_note(page):
    return " ".join(page.locator(".changes p").inner_text().split())


def test_a_plan_is_mended_kept_and_corrected_with_and_without_a_signal(phone, server):
    page, today = phone.page, datetime.now(UTC).date()
    names = page.locator(".piece-name")
    phone.sign_up(demo=True)
    phone.tell("POST", "events/", {"title": "Office", "date": str(today), "time": "09:00"})
    phone.tell("POST", "events/", {"title": "Dentist", "date": str(today), "time": "08:00"})
    phone.tell("POST", "events/", {"title": "Dinner with Sam", "date": str(today), "time": "19:30"})
    planned = phone.tell("POST", "plan/", {})["days"][0]["outfits"][0]["item_ids"]
    top = phone.tell("PATCH", f"items/{planned[0]}/", {"availability": "in_laundry"})["name"]
    page.goto("/")
    by_the_server = read_note(page), names.all_inner_texts()
    assert by_the_server[0].startswith(f"{top}: in the laundry. Wearly has brought in: ")
    assert list_violations(page) == []
    page.goto("/plan/")
    expect(page.locator(".planned-note").first).to_contain_text(f"{top}: in the laundry.")
    assert list_violations(page) == []
    phone.sync()

    with server.stopped():
        phone.open("/")
        assert (read_note(page), names.all_inner_texts()) == by_the_server
        page.locator(".changes").get_by_role("button", name="Undo").click()
        expect(names.first).to_have_text(top)
        assert read_note(page) == f"{top}: in the laundry."
        assert list_violations(page) == []
        page.get_by_role("button", name="Bring in:").click()
        expect(names).to_have_text(by_the_server[1])
        phone.press("Wear this")
        phone.see("You are wearing this")
        phone.press(f"Swap {by_the_server[1][0]}")
        phone.see("Your journal has the change too.")
        expect(names.first).not_to_have_text(by_the_server[1][0])
        phone.see("You are wearing this")
        worn = set(names.all_inner_texts())

    phone.sync()
    (wear,) = phone.ask("wears/")["results"]
    shown = phone.ask("today/")
    assert (shown["state"], {item["name"] for item in shown["recommendation"]}) == ("worn", worn)
    assert set(wear["item_ids"]) == {item["id"] for item in shown["recommendation"]}


def test_a_long_trip_shows_progress_and_its_days_open_on_today(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Try the demo wardrobe").click()
    days = [str(datetime.now(UTC).date() + timedelta(days=n)) for n in range(16)]
    activities = [{"date": on, "occasions": ["casual", "dinner"]} for on in days]
    token = next(e["value"] for e in page.context.cookies() if e["name"] == "csrftoken")
    trip = page.request.post(
        "/api/v1/trips/",
        data={"place": LISBON, "start": days[0], "end": days[-1], "activities": activities},
        headers={"X-CSRFToken": token},
    ).json()
    page.goto(f"/trips/{trip['id']}/")
    expect(page.locator(".trip-outfits > li")).to_have_count(32)
    assert list_violations(page) == []
    page.locator(".trip-outfits h3 a").first.click()
    expect(page.locator(".eyebrow").first).to_contain_text("Lisbon")
    page.get_by_role("button", name="Wear this").click()
    page.get_by_role("link", name="Lisbon").click()
    expect(page.locator(".trip-outfits .worn")).to_have_count(1)
