"""The browser's own push service is never asked: the page is handed a loopback one's address."""

import json

import pytest

from tests.browser.devices import PLAIN_HOST
from tests.pushes import Browser
from tests.running import wait_for
from tests.servers import serve

pytestmark = pytest.mark.browser

PRETEND_TO_SUBSCRIBE = """{
  const subscription = { toJSON: () => (%s), unsubscribe: async () => true };
  PushManager.prototype.getSubscription = async () => (localStorage.vapid ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.vapid = applicationServerKey;
    return subscription;
  };
  Object.defineProperty(Notification, "permission", { value: "granted" });
}"""
# The headless shell has nowhere to show one.
NOTE_WHAT_IS_SHOWN = """() => {
  registration.showNotification = async (title, options) => { self.shown = { title, ...options } };
  clients.openWindow = async (url) => { self.opened = url };
}"""
TAP = """() => dispatchEvent(Object.assign(new Event("notificationclick"), {
  notification: { data: shown.data, close() {} },
  waitUntil() {},
}))"""


def test_a_device_is_turned_on_shows_a_push_and_opens_its_page(phone, server):
    page = phone.page
    page.context.grant_permissions(["notifications"])
    with serve() as service, server.restarted_with(WEARLY_FETCH_ALLOWED_HOSTS=service.host):
        phone.sign_up()
        browser = Browser(service, public_key=phone.ask("notifications/")["public_key"])
        subscription = json.dumps({"endpoint": browser.endpoint, "keys": browser.keys})
        page.add_init_script(PRETEND_TO_SUBSCRIBE % subscription)
        page.goto("/notifications/")
        phone.press("Turn on")
        phone.see("This device gets your notifications.")
        assert page.evaluate("localStorage.vapid") == browser.public_key
        page.get_by_role("button", name="Test").click()
        phone.see("A test is on its way.")
        page.goto("/more/")

        (worker,), registrations = page.context.service_workers, []
        worker.evaluate(NOTE_WHAT_IS_SHOWN)
        session = page.context.new_cdp_session(page)
        session.on(
            "ServiceWorker.workerRegistrationUpdated",
            lambda update: registrations.extend(update["registrations"]),
        )
        session.send("ServiceWorker.enable")
        wait_for(lambda: page.title() and registrations)
        push = {"origin": server.url, "registrationId": registrations[0]["registrationId"]}
        session.send(
            "ServiceWorker.deliverPushMessage", push | {"data": json.dumps(browser.shown[0])}
        )
        wait_for(lambda: worker.evaluate("self.shown"))
        shown = worker.evaluate("self.shown")
        assert (shown["title"], page.request.get(shown["icon"]).ok) == ("A test from Wearly", True)
        worker.evaluate(TAP)
        wait_for(lambda: worker.evaluate("self.opened") == f"{server.url}/notifications/")


IPHONE = {"user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)", "has_touch": True}
DENIED = "Object.defineProperty(Notification, 'permission', { value: 'denied' })"


@pytest.mark.parametrize(
    ("host", "options", "script", "words"),
    [
        (PLAIN_HOST, {}, "", "only from a site that uses HTTPS"),
        ("127.0.0.1", IPHONE, "delete window.PushManager", "Add to Home Screen, and come back"),
        ("127.0.0.1", {}, DENIED, "are blocked on this device"),
    ],
    ids=["plain HTTP", "iPhone", "denied"],
)
def test_the_page_says_why_a_browser_cannot(open_phone, server, host, options, script, words):
    phone = open_phone(base_url=f"http://{host}:{server.site.port}", **options)
    phone.page.add_init_script(f"{script};")
    phone.enter_new_account()
    phone.page.goto("/notifications/")
    phone.see(words)
    assert not phone.page.get_by_role("button", name="Turn on").is_visible()
