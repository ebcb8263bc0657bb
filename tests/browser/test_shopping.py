import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.browser.axe import list_faults
from tests.servers import serve

pytestmark = pytest.mark.browser

PRODUCT = """<!doctype html><meta charset="utf-8"><title>Tan chelsea boots</title>
<link rel="stylesheet" href="/shop.css">
<h1>Tan chelsea boots</h1><p class="a">€150</p><p>A new price for the winter</p>
<p>Leather upper</p><p>Rubber sole</p><p>Made in Portugal</p><p class="b">€119,90</p>"""


def test_the_bookmarklet_s_copy_outlasts_signing_in(page):
    page.goto("/link/")
    bookmarklet = page.get_by_role("link", name="Send to Wearly").get_attribute("href")
    page.goto("/more/")
    email = re.search(r"person\d+@example.com", page.content())[0]
    page.context.clear_cookies()
    with serve() as shop:
        page.goto(shop.answer("/boots", PRODUCT, headers={"Content-Type": "text/html"}))
        page.evaluate(unquote(bookmarklet.removeprefix("javascript:")))
        page.wait_for_url(re.compile("/accounts/login/"))

    for password in ("a slip", "linen and wool"):
        page.wait_for_load_state()
        page.get_by_label("Email").fill(email)
        page.get_by_label("Password").fill(password)
        with page.expect_navigation():
            page.get_by_role("button", name="Sign in").click()

    expect(page.get_by_label("Name")).to_have_value("Tan chelsea boots")


def test_the_bookmarklet_leads_from_a_strict_shop_to_the_wishlist_and_the_closet(page):
    page.goto("/link/")
    bookmarklet = page.get_by_role("link", name="Send to Wearly").get_attribute("href")
    with serve() as shop:
        shop.answer(
            "/shop.css",
            ".a { text-decoration: line-through }",
            headers={"Content-Type": "text/css"},
        )
        strict = {
            "Content-Type": "text/html",
            "Content-Security-Policy": "default-src 'self'; form-action 'none'",
            "Cross-Origin-Opener-Policy": "same-origin",
        }
        # Under another name it is another site, to which the session's cookie does not belong.
        page.goto(shop.answer("/boots", PRODUCT, headers=strict).replace("127.0.0.1", "localhost"))
        page.evaluate(unquote(bookmarklet.removeprefix("javascript:")))

        expect(page.get_by_label("Price")).to_have_value("119.90")
    assert list_faults(page) == []
    page.get_by_role("button", name="Add to wishlist").click()
    page.get_by_role("button", name="Bought it").click()

    expect(page.get_by_text("Nothing on your wishlist")).to_be_visible()
    page.goto("/closet/")
    expect(page.locator("[data-item-id]")).to_contain_text("Tan chelsea boots")
