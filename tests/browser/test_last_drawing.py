"""Today shows its last drawing at once, but only while drawing again would give the same."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.running import wait_for

pytestmark = pytest.mark.browser

# Notes what the page shows each time that `#view` is filled, and whether it was a kept drawing.
WATCH = """{
  window.fillings = [];
  const { get, set } = Object.getOwnPropertyDescriptor(Element.prototype, "innerHTML");
  const { replaceChildren } = Element.prototype;
  const note = (view, way) => {
    if (view.id !== "view") return;
    fillings.push([way, view.innerHTML]);
    const tap = sessionStorage.getItem("tap");
    sessionStorage.removeItem("tap");
    if (tap) setTimeout(() => view.querySelector(tap).click());
  };
  Object.defineProperty(Element.prototype, "innerHTML", {
    get,
    set(markup) { set.call(this, markup); note(this, "kept"); },
  });
  Element.prototype.replaceChildren = function (...nodes) {
    replaceChildren.apply(this, nodes);
    note(this, "drawn");
  };
}"""
ON_CLOSET = """async (work) => {
  const load = (path) =>
    Object.entries(joinedModules).find(([url]) => url.includes(`/offline/${path}.`))[1];
  const { opened, TABLES_VERSION } = load("app/device");
  const closet = await opened;
  if (work === "renew tables") return closet.keep(TABLES_VERSION, "another");
  const [stamp, last] = await closet.readStamp(load("app/last-drawing").LAST_DRAWING);
  return last?.stamp === stamp && last.markup === fillings.at(-1)[1];
}"""


def open_today(phone, path="/"):
    """How the page was first filled, and with what. Returns once its drawing is kept."""
    phone.open(path)
    wait_for(lambda: phone.page.evaluate(ON_CLOSET, "check"))
    return phone.page.evaluate("fillings")


def list_ways(phone, path="/"):
    return [way for way, _ in open_today(phone, path)]


def test_it_is_shown_until_anything_that_it_depends_on_changes(phone, server):
    page = phone.page
    phone.sign_up(demo=True)
    page.add_init_script(WATCH)
    item = phone.ask("items/")["results"][0]["id"]
    with server.stopped():
        [(way, markup)] = open_today(phone)
        assert way == "drawn"
        assert open_today(phone) == [["kept", markup]]

        assert list_ways(phone, "/?occasion=dinner") == ["drawn"]
        assert list_ways(phone) == ["drawn"]

        phone.open("/laundry/")
        assert list_ways(phone) == ["kept"]
        page.evaluate(ON_CLOSET, "renew tables")
        assert list_ways(phone) == ["drawn"]

        phone.edit(item, Brand="Alder")
        assert list_ways(phone) == ["drawn"]

        page.clock.set_system_time(datetime.now(UTC) + timedelta(days=1))
        assert list_ways(phone) == ["drawn"]
        assert list_ways(phone) == ["kept"]


def test_a_tap_before_the_page_is_worked_out_is_carried_out(phone, server):
    page = phone.page
    phone.sign_up(demo=True)
    page.add_init_script(WATCH)

    def open_and_tap(selector):
        open_today(phone)
        page.evaluate("(selector) => sessionStorage.setItem('tap', selector)", selector)
        phone.open("/")
        assert page.evaluate("fillings[0][0]") == "kept"

    with server.stopped():
        open_and_tap(".piece-name")
        expect(page.get_by_role("dialog")).to_contain_text("Swap it for")
        open_and_tap(".chips a[href$='=dinner']")
        expect(page.locator("h1")).to_have_text("Dinner")
        open_and_tap("button.primary.large")
        phone.see("1 change is waiting to sync.")
