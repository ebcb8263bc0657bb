import email
import re
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.accounts.provider import run_provider
from tests.accounts.signing_in import PASSWORD, read_code
from tests.browser.axe import list_faults
from tests.running import plan_site, run_site

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site():
    with run_provider() as provider, plan_site(**provider.variables) as site:
        site.start()
        yield site


class TakeMail(StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 Ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 Go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(email.message_from_bytes(text))
            self.wfile.write(b"250 OK\r\n")


@pytest.fixture
def mail():
    with TCPServer(("127.0.0.1", 0), TakeMail) as server:
        server.messages, server.url = [], f"smtp://127.0.0.1:{server.server_address[1]}"
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def press(page, name):
    """Every page on the way is also checked for accessibility."""
    assert list_faults(page) == []
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def look_at(page, path):
    assert page.goto(path).ok
    assert page.url.endswith(path)
    assert list_faults(page) == []


def test_signing_up_through_a_provider_and_in_again_with_a_code(visitor):
    page = visitor
    page.goto("/")
    press(page, "Continue with Household")
    expect(page.get_by_label("Email")).to_have_value("new@example.com")
    press(page, "Create account")
    page.wait_for_url("/")

    look_at(page, "/accounts/password/set/")
    page.goto("/accounts/2fa/totp/activate/")
    key = page.get_by_label("Or give the app this key").input_value()
    page.get_by_label("Authenticator code").fill(read_code(key))
    press(page, "Turn on")
    page.get_by_label("Code", exact=True).fill(read_code(key))
    press(page, "Confirm")
    spare = page.locator(".codes li").first.inner_text()
    expect(page.locator(".codes li")).to_have_count(10)
    assert list_faults(page) == []
    for path in ("recovery-codes/generate", "totp/deactivate", "reauthenticate"):
        look_at(page, f"/accounts/2fa/{path}/")
    page.goto("/more/")
    press(page, "Email address")
    for box in page.get_by_label("New address").all():
        box.fill("moved@example.com")
    press(page, "Change address")
    expect(page.get_by_text("You now sign in as moved@example.com.")).to_be_visible()

    # The answer to a sync that is still under way would put an old cookie back.
    page.wait_for_selector("html[data-offline-ready]", state="attached")
    page.goto("about:blank")
    page.context.clear_cookies()
    page.goto("/admin/")
    press(page, "Continue with Household")
    page.get_by_label("Code").fill(spare)
    press(page, "Sign in")
    page.wait_for_url("/admin/")


def test_from_the_first_link_to_a_new_address_and_signing_out_everywhere(mail, open_page):
    with run_site(WEARLY_ALLOWED_HOSTS="wearly.test", WEARLY_EMAIL_URL=mail.url) as site:
        page = open_page(base_url=site.url)
        page.goto("/")
        expect(page.get_by_text("has no account yet")).to_be_visible()
        assert list_faults(page) == []
        page.goto(re.search(r"http\S+/invitation/\S+", site.log)[0])
        page.get_by_label("Email").fill("first@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Create account")
        page.wait_for_url("/")

        page.goto("/accounts/people/")
        press(page, "Invite someone")
        expect(page.get_by_label("Invitation link")).to_have_value(re.compile("/invitation/"))
        page.reload()
        expect(page.get_by_label("Invitation link")).to_have_count(0)

        page.goto("/accounts/email/")
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Confirm")
        page.get_by_label("New address again").fill("moved@example.com")
        page.get_by_label("New address", exact=True).fill("moved@example.com")
        press(page, "Change address")
        expect(page.get_by_role("heading", name="Check your mail")).to_be_visible()
        page.goto(re.search(r"http\S+", mail.messages[0].get_payload(decode=True).decode())[0])
        press(page, "Confirm")
        expect(page.get_by_text("You now sign in as moved@example.com.")).to_be_visible()
        assert [each["To"] for each in mail.messages] == ["moved@example.com", "first@example.com"]

        with site.connect("moved@example.com") as api:
            press(page, "Sign out everywhere")
            page.wait_for_url("/accounts/logout/")
            press(page, "Sign out everywhere")
            expect(page.get_by_text("You are signed out everywhere")).to_be_visible()
            assert api.get("items/").status_code == 401
