"""What each release stored opens whole in this one. tests/stored/keep.py adds a release."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.running import EMBEDDED, open_client, plan_site
from tests.stored.keep import EMAIL, PASSWORD, SECRET

pytestmark = pytest.mark.stack

STORED = Path(__file__).resolve().parents[1] / "stored"


def for_each(name):
    files = sorted(STORED.glob(f"*/{name}"))
    return pytest.mark.parametrize("kept", files, ids=lambda path: path.parent.name)


def read_records(archive):
    """Every value and picture, by table, record and field."""
    values = {}
    with ZipFile(archive) as file:
        for table in json.loads(file.read("wearly.json"))["tables"]:
            for record in json.loads(file.read(f"data/{table}.json")):
                pictures = {label: file.read(at) for label, at in record.pop("files", {}).items()}
                for name, value in (record | pictures).items():
                    values[table, record.get("id"), name] = value
    return values


def check_nothing_is_lost(site, *, kept):
    """A later version may add tables and fields."""
    site.run("export", EMAIL, site.folder / "now.zip")
    then, now = read_records(kept.with_name("archive.zip")), read_records(site.folder / "now.zip")
    assert len({table for table, *_ in then}) > 10
    assert {place: now.get(place) for place in then} == then


@pytest.mark.one_size
@for_each("data.zip")
def test_a_data_folder_is_upgraded_and_its_owner_signs_in(kept):
    with (
        plan_site(is_new=True, WEARLY_SECRET_KEY=SECRET, **EMBEDDED) as site,
        open_client(site.url, follow_redirects=True) as browser,
    ):
        with ZipFile(kept) as file:
            file.extractall(site.data_folder)
        site.run("prepare")
        check_nothing_is_lost(site, kept=kept)

        site.start()
        browser.get("/accounts/login/")
        form = {"login": EMAIL, "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        assert browser.post("/accounts/login/", data=form).is_success
        assert "Zanzibar jeans" in browser.get("/closet/").text


@for_each("archive.zip")
def test_an_archive_is_restored(kept):
    with plan_site() as site:
        site.run("token", EMAIL, "--create")
        assert site.run("restore", EMAIL, kept).stderr == ""
        check_nothing_is_lost(site, kept=kept)


@for_each("backup.zip")
def test_a_backup_is_restored(kept):
    with plan_site(is_new=True) as site:
        site.run("restore", kept)
        check_nothing_is_lost(site, kept=kept)
