import json
import re

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone
from PIL import Image

from accounts.models import User
from offline.pages import SHELLS
from tests.clothes import add

ID = "0b1c2d3e-0000-4000-8000-000000000000"


@pytest.fixture
def plan(db):
    return json.loads(Client().get("/service-worker.js").text.partition("serve(")[2][:-3])


def find_shells(plan, path):
    return [
        shell.name
        for shell, planned in zip(SHELLS, plan["shells"], strict=True)
        if re.search(planned["pattern"].replace("(?<", "(?P<"), path)
    ]


@pytest.mark.parametrize("path", ["/", "/closet/", "/closet/add/", f"/closet/{ID}/", "/trips/"])
def test_a_shell_stands_in_for_the_page_at_its_address(plan, path):
    assert find_shells(plan, path) == [resolve(path).url_name]


@pytest.mark.parametrize("path", ["/closet/bin/", f"/trips/{ID}/edit/", "/api/v1/trips/"])
def test_other_addresses_have_no_shell(plan, path):
    assert find_shells(plan, path) == []


def test_the_worker_keeps_what_its_pages_import_and_no_more(plan):
    kept = {url.removeprefix("/static/") for url in plan["assets"]}
    assert {"site/dom.js", "site/chevron.svg", "site/icons.svg", "offline/sync/closet.js"} <= kept
    assert "wardrobe/mask-editor.js" not in kept


def test_the_worker_is_the_same_for_everyone_and_is_not_sent_twice(closet, pages):
    add(closet, "White shirt")
    mine = pages.get("/service-worker.js")
    assert closet.owner.email not in mine.text
    assert "csrfmiddlewaretoken" not in mine.text
    assert (
        Client().get("/service-worker.js", headers={"If-None-Match": mine["ETag"]}).status_code
        == 304
    )


def test_the_manifests_icons_are_as_large_as_it_says(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    drawn = {each["src"]: each["sizes"] for each in icons if each["src"].endswith(".png")}
    assert {"192x192", "512x512"} <= set(drawn.values())
    for url, sizes in drawn.items():
        with Image.open(finders.find(url.removeprefix("/static/"))) as icon:
            assert f"{icon.width}x{icon.height}" == sizes


def test_signing_out_clears_the_browsers_cache_once(pages):
    assert "Clear-Site-Data" not in pages.post(reverse("delete_account"), {"password": "wrong"})
    assert pages.post(reverse("account_logout"))["Clear-Site-Data"] == '"cache"'
    assert "Clear-Site-Data" not in pages.post(reverse("delete_account"))


@pytest.mark.parametrize("way", ["password", "expiry", "deactivation", "deletion"])
def test_a_sign_in_that_ends_elsewhere_clears_the_cache_and_locks_the_rest(closet, pages, way):
    users = User.objects.filter(pk=closet.owner.pk)
    {
        "password": lambda: users.update(password="another"),
        "expiry": lambda: Session.objects.update(expire_date=timezone.now()),
        "deactivation": lambda: users.update(is_active=False),
        "deletion": users.delete,
    }[way]()
    assert pages.post(reverse("delete_account"))["Clear-Site-Data"] == '"cache"'
    assert "offline/app/signed-out.js" in pages.get("/", follow=True).text


def test_the_admins_log_out_ends_on_a_page_that_locks_the_device(closet, pages):
    User.objects.update(is_staff=True)
    assert "offline/app/signed-out.js" in pages.post(reverse("admin:logout"), follow=True).text
