import pytest
from axe_playwright_python.sync_playwright import Axe

pytestmark = pytest.mark.browser

PAGES = [
    *("/", "/?sentence=blorp", "/why-not/", "/rules/weather-rules/", "/more/"),
    *("/closet/", "/closet/add/", "/closet/add/basics/", "/closet/add/by-hand/"),
    *("/profile/", "/profile/fit/", "/profile/colors/", "/profile/taste/"),
    *("/closet/review/", "/closet/bin/", "/rules/", "/place/", "/calendars/"),
    *("/calendars/add/", "/calendars/events/add/", "/accounts/password/change/"),
    *("/plan/", "/journal/", "/outfits/", "/outfits/new/", "/laundry/", "/trips/", "/trips/add/"),
    *("/insights/", "/insights/unworn/", "/gaps/", "/should-i-buy/"),
    *("/wishlist/", "/wishlist/add/", "/stores/", "/link/"),
]
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_pages_meet_wcag_and_fit_a_phone(page, theme):
    page.emulate_media(color_scheme=theme)
    # Tall, so that the bars at the bottom cover no control that scrolling would uncover.
    page.set_viewport_size({"width": 390, "height": 4000})
    with page.expect_navigation():
        page.get_by_role("button", name="Try the demo wardrobe").click()
    for name in ("Save this outfit", "Wear this"):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()
    piece = page.locator(".split > .stage [data-item-id]").first.get_attribute("data-item-id")
    faults = []
    for path in [*PAGES, f"/closet/{piece}/", f"/today/{piece}/"]:
        assert page.goto(path).ok
        for violation in Axe().run(page, options=WCAG).response["violations"]:
            faults += [(path, violation["id"], node["target"]) for node in violation["nodes"]]
        if page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
            faults.append((path, "scrolls sideways"))
    assert faults == []
