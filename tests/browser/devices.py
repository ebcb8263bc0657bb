"""Phones that keep Wearly, and a server that really stops.

    def test_something(phone, server):
        phone.sign_up(demo=True)     # returns once the device can work offline
        with server.stopped():       # the port is closed
            phone.open("/closet/")   # returns once the device has drawn the page
        phone.sync()                 # returns once nothing waits
        phone.ask("items/")          # what the server now holds

The fixtures are in conftest.py.
"""

import os
import signal
import socket
import uuid
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.running import PATIENCE_SECONDS, wait_for

PLAIN_HOST = "wearly.test"
PASSWORD = "linen and wool"
# Or a busy machine would pass for a poor connection, and the device would answer for the server.
PATIENT = {"WEARLY_DEVICE_PATIENCE_MS": str(PATIENCE_SECONDS * 1000)}


class Server:
    """Only the web part of a site, since that stops and starts in a moment."""

    def __init__(self, site):
        self.site, self.url = site, site.url

    def start(self):
        command = ("run", "web", "--port", str(self.site.port))
        self.site.process = self.site.launch(*command, start_new_session=True)
        wait_for(self.site.is_healthy)

    def stop(self):
        """Outright, since a graceful stop waits on the browser's idle connections."""
        os.killpg(self.site.process.pid, signal.SIGKILL)
        self.site.process.wait()
        wait_for(lambda: not self.site.is_healthy())

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def restarted_with(self, **variables):
        usual = self.site.environment
        with self.stopped():
            self.site.environment = usual | variables
        try:
            yield
        finally:
            with self.stopped():
                self.site.environment = usual

    @contextmanager
    def silent(self):
        """As on one bar of signal: connections open, and nothing ever comes back."""
        with self.stopped(), socket.create_server(("127.0.0.1", self.site.port), backlog=512):
            yield


class Phone:
    def __init__(self, page):
        self.page, self.email = page, None

    def sign_up(self, *, demo=False):
        self.enter_new_account()
        if demo:
            with self.page.expect_navigation():
                self.page.get_by_role("button", name="Try the demo wardrobe").click()
        self.sync()

    def enter_new_account(self):
        self._enter("signup", f"{uuid.uuid4().hex[:8]}@example.com", "Create account")

    def sign_in(self, email):
        self._enter("login", email, "Sign in")

    def open(self, path):
        self.page.goto(path)
        self.wait_until_drawn()

    def reload(self):
        self.page.reload()
        self.wait_until_drawn()

    def wait_until_drawn(self):
        expect(self.page.locator("html[data-drawn]")).to_be_attached()

    def sync(self):
        """Opening any page syncs."""
        self.page.goto("/device/")
        expect(self.page.locator("html[data-offline-ready][data-sync=done]")).to_be_attached()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def see(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def add(self, name, type="top", **fields):
        """Give the server an item, and return its id."""
        return self.tell("POST", "items/", {"name": name, "type": type, **fields})["id"]

    def edit(self, id, **labelled):
        self.open(f"/closet/{id}/edit/")
        self.page.get_by_text("Brand, price and notes").click()
        for label, value in labelled.items():
            self.page.get_by_label(label, exact=True).fill(value)
        self.press("Save")
        self.see("Saved.")
        self.wait_until_drawn()

    def list_names(self):
        return sorted(item["name"] for item in self.ask("items/")["results"])

    def ask(self, path):
        """A REST answer, for whoever is signed in. It goes past the service worker."""
        answer = self.page.request.get(f"/api/v1/{path}")
        assert answer.ok, answer.text()
        return answer.json()

    def tell(self, method, path, body=None):
        cookies = {each["name"]: each["value"] for each in self.page.context.cookies()}
        headers = {"X-CSRFToken": cookies["csrftoken"]}
        answer = self.page.request.fetch(
            f"/api/v1/{path}", method=method, data=body, headers=headers
        )
        assert answer.ok, answer.text()
        return answer.json() if answer.body() else None

    def _enter(self, door, email, button):
        self.email = email
        self.page.goto(f"/accounts/{door}/")
        self.page.get_by_label("Email").fill(email)
        self.page.get_by_label("Password").fill(PASSWORD)
        self.page.get_by_role("button", name=button, exact=True).click()
        self.page.wait_for_url("/")
