import json
import re
from graphlib import CycleError

import pytest
from django.contrib.sessions.models import Session
from django.contrib.staticfiles import finders
from django.test import Client
from django.urls import resolve, reverse
from django.utils import timezone
from PIL import Image

from accounts.models import User
from offline.joining import UnjoinableError, join_modules, join_styles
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


@pytest.mark.parametrize(
    "path", ["/", "/closet/", "/closet/add/", f"/closet/{ID}/", f"/closet/{ID}/edit/", "/trips/"]
)
def test_a_shell_stands_in_for_the_page_at_its_address(plan, path):
    assert find_shells(plan, path) == [resolve(path).url_name]


@pytest.mark.parametrize("path", ["/closet/bin/", f"/trips/{ID}/edit/", "/api/v1/trips/"])
def test_other_addresses_have_no_shell(plan, path):
    assert find_shells(plan, path) == []


def test_the_worker_keeps_what_its_pages_import_and_no_more(plan):
    kept = {url.removeprefix("/static/") for url in plan["assets"]}
    assert {"site/dom.js", "site/chevron.svg", "site/icons.svg", "offline/sync/closet.js"} <= kept
    assert "wardrobe/mask-editor.js" not in kept


def test_today_has_one_script_and_one_sheet_which_the_worker_keeps(plan):
    page = plan["shells"][0]["html"]
    (script,) = re.findall(r'<script [^>]*src="([^"]+)"', page)
    (sheet,) = re.findall(r'<link rel="stylesheet" href="([^"]+)"', page)
    assert {script, sheet} <= set(plan["assets"])
    assert "function dressFor(" in Client().get(script).text
    assert Client().get(sheet)["Content-Type"] == "text/css; charset=utf-8"
    assert Client().get(script + "0").status_code == 404


def test_joined_modules_come_once_and_after_what_they_import():
    files = {
        "/a/page.js": 'import"./first.js";\nimport {\n  one as two,\n} from "../b/index.js";\n',
        "/a/first.js": 'import { one } from "../b/one.js";\n',
        "/b/index.js": 'export { one } from "./one.js";\n',
        "/b/one.js": "export async function one() {}\n",
    }
    script = join_modules(["/a/page.js"], files.__getitem__)
    order = re.findall(r'^joinedModules\["(.+)"\] =', script, re.MULTILINE)
    assert order == ["/b/one.js", "/a/first.js", "/b/index.js", "/a/page.js"]
    assert 'const two = joinedModules["/b/index.js"].one;' in script
    assert 'return { one: joinedModules["/b/one.js"].one };' in script


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        'import * as all from "./other.js";',
        'const later = () => import("./other.js");',
        "await ready;",
    ],
)
def test_what_only_a_module_can_say_is_refused_by_name(line):
    with pytest.raises(UnjoinableError, match=rf"^/page\.js .*{re.escape(line)}"):
        join_modules(["/page.js"], lambda _: line)


def test_modules_that_import_each_other_are_refused():
    files = {"/a.js": 'import "./b.js";', "/b.js": 'import "./a.js";'}
    with pytest.raises(CycleError):
        join_modules(["/a.js"], files.__getitem__)


def test_a_joined_sheet_still_finds_its_pictures():
    sheet = join_styles(["/a/b.css"], lambda _: 'url("../c.svg#d") url("data:,")')
    assert sheet == 'url("/c.svg#d") url("data:,")'


def test_today_reads_the_clock_only_for_the_forecasts_age(plan):
    """A kept drawing is known by its date and that age. `readStamp` must cover any other use."""
    script = Client().get(re.search(r'<script [^>]*src="([^"]+)"', plan["shells"][0]["html"])[1])
    modules = re.findall(
        r'^joinedModules\["/static/offline/((?:today|dressing|engine)/.+?)"\] =(.+?)^\}\)\(\);',
        script.text,
        re.MULTILINE | re.DOTALL,
    )
    uses = {
        name: re.findall(r"Date\.now|new Date\(\)|Math\.random", text) for name, text in modules
    }
    assert {name: each for name, each in uses.items() if each} == {"today/weather.js": ["Date.now"]}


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
