import itertools
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.devices import PATIENT, PLAIN_HOST, Phone, Server
from tests.running import PATIENCE_SECONDS, plan_site, run_site

PHONE = {"width": 390, "height": 844}
_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    # An address that is not HTTPS and, to the browser, not this machine either.
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
]
# Playwright would tap in the instant between a page's first paint and its scripts, as nobody can.
_HOLD_TAPS = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: none !important }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""
_numbers = itertools.count()


@pytest.fixture(scope="package")
def site():
    with run_site(WEARLY_OPEN_SIGNUP="true", **PATIENT) as site:
        yield site


@pytest.fixture(scope="package")
def chromium():
    # The shell is the same browser without its windows, and costs far less to start.
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if path is None:
        pytest.skip("Chromium is not on the PATH.")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000 / 5)
    with sync_playwright() as playwright:
        yield partial(playwright.chromium.launch, executable_path=path, args=_FLAGS)


@pytest.fixture
def browser(chromium):
    """One for each test, since closing only a context can hang for ever and this has a limit."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser):
    """Opens pages with storage of their own. A script error or blocked resource fails the test."""
    faults = []

    def open_page(**options):
        context = browser.new_context(**{"viewport": PHONE, "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_SECONDS * 1000 / 5)
        context.add_init_script(_HOLD_TAPS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        return page

    yield open_page
    browser.close()
    assert faults == []


@pytest.fixture
def visitor(site, open_page):
    """A phone's page that is not signed in."""
    return open_page(base_url=site.url, has_touch=True)


@pytest.fixture
def page(visitor):
    """The same, with a new account that has just signed up."""
    visitor.goto("/accounts/signup/")
    visitor.get_by_label("Email").fill(f"person{next(_numbers)}@example.com")
    visitor.get_by_label("Password").fill("linen and wool")
    visitor.get_by_role("button", name="Create account").click()
    visitor.wait_for_url("/")
    return visitor


@pytest.fixture(scope="module")
def server():
    with plan_site(WEARLY_OPEN_SIGNUP="true", WEARLY_ALLOWED_HOSTS=PLAIN_HOST, **PATIENT) as site:
        # With a name beyond loopback, nobody can sign up before there is an administrator.
        site.run("token", "administrator@example.com", "--create")
        server = Server(site)
        server.start()
        yield server
        server.stop()


@pytest.fixture
def open_phone(server, open_page):
    return lambda **options: Phone(open_page(**{"base_url": server.url} | options))


@pytest.fixture
def phone(open_phone):
    return open_phone()
