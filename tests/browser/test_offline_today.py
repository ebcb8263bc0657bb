"""Today with the server stopped: everything that is decided arrives once when it is back."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_violations
from tests.forecasts import write_forecast
from tests.servers import serve

pytestmark = pytest.mark.browser


def read_today(page):
    """The outfit, and every sentence about it."""
    laid = page.locator(".split-fixed [data-item-id]")
    said = page.locator(".summary, .rows small, .steps .reason").all_text_contents()
    return {
        "ids": laid.evaluate_all("all => all.map(each => each.dataset.itemId)"),
        "said": [" ".join(text.split()) for text in said],
    }


def test_a_person_is_dressed_and_decides_with_the_server_stopped(phone, server):
    page, today = phone.page, datetime.now(UTC).date()
    names = page.locator(".piece-name")
    with serve() as weather, server.restarted_with(WEARLY_WEATHER_URL=weather.url):
        weather.answer("/v1/forecast", write_forecast(today - timedelta(1), weather_code=3))
        phone.sign_up(demo=True)
        phone.tell(
            "PATCH", "profile/", {"place": {"name": "Leeds", "latitude": 53.8, "longitude": -1.5}}
        )
        page.goto("/?occasion=work")
        by_the_server = read_today(page)
        phone.sync()

        with server.stopped():
            phone.open("/?occasion=work")
            assert read_today(page) == by_the_server
            expect(page.locator(".hint").first).to_contain_text("Overcast.")
            phone.see("This forecast is from")
            page.get_by_text("Every reason, step by step").click()
            expect(page.locator(".steps .cite").first).to_have_text("occasion R1")
            assert list_violations(page) == []

            page.get_by_label("Something else on?").fill("xyzzy <b>")
            phone.press("Dress me")
            phone.see("not sure what “xyzzy <b>” calls for")
            page.get_by_label("Something else on?").fill("a picnic in the park")
            phone.press("Dress me")
            expect(page.locator("h1")).to_have_text("A picnic in the park")
            page.get_by_role("link", name="Dinner").click()
            expect(page.locator("h1")).to_have_text("Dinner")
            page.go_back()
            expect(page.locator("h1")).to_have_text("A picnic in the park")

            first = names.all_inner_texts()
            phone.press(f"Swap {first[0]}")
            phone.see("Swapped in:")
            expect(names.first).not_to_have_text(first[0])
            phone.press("Start over")
            expect(names).to_have_text(first)

            names.nth(1).click()
            expect(page.get_by_role("dialog")).to_contain_text("Swap it for")
            assert list_violations(page) == []
            phone.press("Uncomfortable")
            expect(page.locator(".changes")).to_contain_text(first[1])
            assert first[1] not in names.all_inner_texts()

            names.first.click()
            other = page.locator(".swaps .tile-name").last
            wanted = other.inner_text()
            other.click()
            expect(names.get_by_text(wanted, exact=True)).to_be_visible()

            page.get_by_role("button", name="Weather:").click()
            page.get_by_role("button", name="Cold ·").click()
            phone.see("For outdoors: warm coat.")
            phone.press("Wear this")
            phone.see("You are wearing this")
            phone.reload()
            phone.see("You are wearing this")
            by_the_device, address = read_today(page), page.url

        phone.sync()
        page.goto(address)
        phone.see("You are wearing this")
        expect(page.locator("html[data-drawn]")).not_to_be_attached()
        assert read_today(page) == by_the_device
        (wear,) = (each for each in phone.ask("wears/")["results"] if each["date"] == str(today))
        assert sorted(wear["item_ids"]) == sorted(by_the_device["ids"])

        # The connection goes between opening the server's page and pressing its button.
        page.goto("/?occasion=dinner")
        with server.stopped():
            phone.press("Wear this")
            phone.wait_until_drawn()
            phone.see("You are wearing this")


def test_situations_and_wishes_are_understood_with_the_server_stopped(phone, server):
    page = phone.page
    wish = page.get_by_role("link", name="Drop the wish “no heels”")
    phone.sign_up(demo=True)
    by_the_server = {}
    for sentence in ("a funeral", "a wedding, no heels", "a wedding"):
        page.goto(f"/?sentence={sentence}")
        by_the_server[sentence] = read_today(page)
    phone.sync()

    def type_in(sentence):
        page.get_by_label("Something else on?").fill(sentence)
        phone.press("Dress me")

    with server.stopped():
        phone.open("/")
        type_in("a funeral")
        expect(page.locator("h1")).to_have_text("A funeral")
        assert read_today(page) == by_the_server["a funeral"]
        type_in("no heels")
        expect(wish).to_be_visible()
        expect(page.locator(".summary")).to_contain_text("funeral")

        type_in("a wedding, no heels")
        expect(page.locator("h1")).to_have_text("A wedding, no heels")
        assert read_today(page) == by_the_server["a wedding, no heels"]
        assert list_violations(page) == []
        wish.click()
        expect(page.locator("h1")).to_have_text("A wedding")
        assert read_today(page)["ids"] == by_the_server["a wedding"]["ids"]

        type_in("blorp zorbs")
        phone.see("not sure what “blorp zorbs” calls for")
        likely = page.locator("[role=alert] + .chips a")
        expect(likely).to_have_count(3)
        likely.first.click()
        expect(page.get_by_label("Why each piece")).to_be_visible()


def test_a_locked_outfit_outlasts_a_change_of_plans_with_the_server_stopped(phone, server):
    page, tomorrow = phone.page, str(datetime.now(UTC).date() + timedelta(1))
    tab = page.locator(".chips").get_by_role("link", name="Supper with Jo")
    phone.sign_up(demo=True)
    supper = {"title": "Supper with Jo", "type": "dinner", "date": tomorrow, "time": "19:00"}
    event = phone.tell("POST", "events/", supper)
    locked = phone.tell("POST", "plan/", {})["days"][1]["outfits"][0]["item_ids"]
    phone.tell("POST", "plan/lock/", {"date": tomorrow, "is_locked": True})
    later = str(datetime.now(UTC).date() + timedelta(3))
    phone.tell("PATCH", f"events/{event['id']}/", {"date": later})
    page.goto(f"/?date={tomorrow}")
    tab.click()
    phone.see("plans have changed since you settled on this outfit")
    by_the_server = read_today(page)
    assert set(by_the_server["ids"]) == set(locked)
    phone.sync()

    with server.stopped():
        phone.open(f"/?date={tomorrow}")
        tab.click()
        phone.see("plans have changed since you settled on this outfit")
        assert read_today(page) == by_the_server
        phone.press("Start over")
        expect(tab).to_have_count(0)
