import itertools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import PATIENCE_SECONDS, run_site

PHONE = {"width": 390, "height": 844}
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
_numbers = itertools.count()


@pytest.fixture(scope="package")
def site():
    with run_site(WEARLY_OPEN_SIGNUP="true") as site:
        yield site


@pytest.fixture(scope="package")
def browser():
    path = shutil.which("chromium")
    if path is None:
        pytest.skip("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 5)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_FLAGS)


@pytest.fixture
def visitor(site, browser):
    """A phone's page that is not signed in. A script error or a blocked resource fails the test."""
    context = browser.new_context(
        base_url=site.url, viewport=PHONE, has_touch=True, reduced_motion="reduce"
    )
    context.set_default_timeout(PATIENCE_SECONDS * 1000 / 5)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def page(visitor):
    """The same, with a new account that has just signed up."""
    visitor.goto("/accounts/signup/")
    visitor.get_by_label("Email").fill(f"person{next(_numbers)}@example.com")
    visitor.get_by_label("Password").fill("linen and wool")
    visitor.get_by_role("button", name="Create account").click()
    visitor.wait_for_url("/")
    return visitor
