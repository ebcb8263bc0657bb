from datetime import UTC, datetime, timedelta

import pytest
from celery import current_app
from django.utils import timezone

from accounts.services.profile import update_profile
from tests.clothes import add
from tests.pushes import Browser
from tests.servers import serve

# The start of Saturday 9 January in Denver.
MIDNIGHT = datetime(2027, 1, 9, 7, tzinfo=UTC)


@pytest.fixture
def clock(closet, monkeypatch):
    """Sets the time, in hours from the person's midnight."""

    def set_to(hours):
        monkeypatch.setattr(timezone, "now", lambda: MIDNIGHT + timedelta(hours=hours))

    update_profile(closet=closet, changes={"timezone": "America/Denver"})
    set_to(1)
    return set_to


@pytest.fixture
def service(settings, monkeypatch):
    monkeypatch.setattr(current_app, "send_task", lambda *_, **__: None)
    with serve() as server:
        settings.FETCH_ALLOWED_HOSTS = [server.host]
        yield server


@pytest.fixture
def turn_on(service, api):
    """Subscribes the browser of a signed-in client, as the page does."""

    def turn_on(client, **headers):
        browser = Browser(
            service, public_key=api.get("/api/v1/notifications/").json()["public_key"]
        )
        client.post("/notifications/on/", {"endpoint": browser.endpoint, **browser.keys}, **headers)
        return browser

    return turn_on


@pytest.fixture
def phone(clock, closet, pages, turn_on):
    for name in ("White t-shirt", "Blue jeans", "White trainers"):
        add(closet, name)
    return turn_on(pages)
