"""A site that stored its secrets as plain text is upgraded, backed up and restored."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core import signing

from tests.running import EMBEDDED, plan_site

pytestmark = pytest.mark.stack

KEPT = Path(__file__).resolve().parents[1] / "stored/2-offline"
LINK, KEY, SECRET = "https://127.0.0.1:1/s3cret.ics", "JBSWY3DPEHPK3PXP", "the old site's secret"
FACTOR = {"user_id": 1, "type": "totp", "created_at": "2026-01-01 00:00:00Z"}
READ = "from operations.encrypted import list_encrypted; print(sorted(set(list_encrypted())))"


def ask(site, code=READ):
    return site.run("shell", "-v0", "-c", code).stdout.strip()


@pytest.mark.one_size
def test_an_upgrade_leaves_no_plain_text_in_the_files_and_signs_nobody_out():
    salt = "django.contrib.sessions.SessionStore"
    with plan_site(is_new=True, WEARLY_SECRET_KEY=SECRET, **EMBEDDED) as site:
        with ZipFile(KEPT / "data.zip") as file:
            file.extractall(site.data_folder)
        with closing(sqlite3.connect(site.data_folder / "wearly.sqlite3")) as database:
            database.execute("PRAGMA secure_delete = OFF")
            # A long link that was replaced lies in free pages.
            for url in (LINK * 900, LINK):
                database.execute("UPDATE styling_calendar SET url = ?", [url])
            database.execute(
                "INSERT INTO mfa_authenticator (user_id, type, created_at, data) VALUES (?,?,?,?)",
                [*FACTOR.values(), json.dumps({"secret": KEY})],
            )
            held = signing.dumps({"who": "Ada"}, key=SECRET, salt=salt)
            database.execute(
                "INSERT INTO django_session VALUES ('live-one', ?, '2999-01-01')", [held]
            )
            database.commit()

            # This connection stays open, as a worker's would, and so the log is not removed.
            site.run("prepare")
            stored = b"".join(map(Path.read_bytes, site.data_folder.glob("wearly.sqlite3*")))

        assert [each for each in (LINK, KEY, held) if each.encode() in stored] == []
        assert ask(site) == str([KEY, LINK])
        code = "print(Session.objects.get(pk='live-one').get_decoded()['who'])"
        assert ask(site, code) == "Ada"


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of a site that was itself restored from a backup with plain text and its secret inside."""
    folder = tmp_path_factory.mktemp("backups")
    with ZipFile(KEPT / "backup.zip") as kept, ZipFile(folder / "old.zip", "w") as old:
        files = {name: kept.read(name) for name in kept.namelist()}
        calendar = json.loads(files["rows/styling.Calendar.jsonl"].splitlines()[0])
        files["rows/styling.Calendar.jsonl"] = json.dumps(calendar | {"url": LINK})
        files["rows/mfa.Authenticator.jsonl"] = json.dumps(FACTOR | {"data": {"secret": KEY}})
        for name, data in (files | {"secret": SECRET}).items():
            old.writestr(name, data)
    with plan_site(is_new=True, WEARLY_SECRET_KEY="") as site:
        site.run("restore", folder / "old.zip")
        site.run("backup", folder / "new.zip")
    assert (folder / "new.zip.key").read_text() == SECRET
    return folder / "new.zip"


@pytest.mark.parametrize("own_secret", ["", "the new site's secret"])
def test_a_backup_and_its_key_restore_links_and_codes(backup, own_secret):
    with plan_site(is_new=True, WEARLY_SECRET_KEY=own_secret) as site:
        assert site.run("restore", backup).stderr == ""
        assert ask(site) == str([KEY, LINK])


@pytest.mark.one_size
def test_a_restore_without_the_key_must_be_asked_for_and_the_key_can_follow(backup, tmp_path):
    alone = shutil.copy(backup, tmp_path / "alone.zip")
    with plan_site(is_new=True, WEARLY_SECRET_KEY="") as site:
        assert "alone.zip.key is missing" in site.run("restore", alone, check=False).stderr
        (tmp_path / "alone.zip.key").write_bytes(b"\xffanother site's")
        assert "nothing was restored" in site.run("restore", alone, check=False).stderr

        assert "another secret encrypted: 2" in site.run("restore", alone, "--without-key").stderr
        site.run("prepare", WEARLY_FORMER_SECRET_KEY=SECRET)
        assert ask(site) == str([KEY, LINK])
