"""tests/stack/test_secrets.py has the upgrade and the restores."""

import base64
import io
import stat
import zlib
from zipfile import ZipFile

import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from styling.agenda.models import Calendar
from styling.agenda.services.calendars import refresh_calendar, subscribe, update_calendar
from tests.accounts.signing_in import PASSWORD, enter, is_inside, read_code
from tests.feeds import read_day, write_event, write_feed
from tests.people import sign_in
from tests.styling.agenda.calendars.conftest import provider  # noqa: F401
from wearly_site.management.commands import prepare

KEY = "JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP"


@pytest.fixture
def link(closet, provider, store, settings, tmp_path, monkeypatch):  # noqa: F811
    """Of an account that also has two-factor codes. A test stays inside its one transaction."""
    monkeypatch.setattr(prepare, "collect_if_changed", lambda: None)
    monkeypatch.setattr(prepare, "call_command", lambda *_, **__: None)
    monkeypatch.setattr(connection, "close", lambda: None)
    settings.SECRET_KEY, settings.DATA_DIR = "the first secret", tmp_path
    closet.owner.set_password(PASSWORD)
    closet.owner.save()
    TOTP.activate(closet.owner, KEY)
    url = provider.answer("/s3cret.ics", write_feed(write_event("Gala", "DTSTART:20270109")))
    subscribe(closet=closet, url=url)
    return url


def run(*arguments):
    call_command(*map(str, arguments), stdout=(said := io.StringIO()), stderr=said)
    return said.getvalue()


def give_code():
    enter(client := Client())
    return client.post("/accounts/2fa/authenticate/", {"code": read_code(KEY)}), is_inside(client)


def test_a_backup_holds_no_link_key_session_or_secret(closet, link, tmp_path, monkeypatch):
    monkeypatch.setattr(RecoveryCodes, "generate_seed", lambda: "the seed")
    RecoveryCodes.activate(closet.owner)
    session = sign_in(closet).session.session_key

    assert "b.zip.key" in run("backup", tmp_path / "b.zip")

    with ZipFile(tmp_path / "b.zip") as backup:
        text = "".join(backup.read(name).decode() for name in backup.namelist())
    assert closet.owner.email in text
    secrets = ["s3cret", KEY, "the seed", session, "the first secret"]
    assert [each for each in secrets if each in text] == []
    assert (tmp_path / "b.zip.key").read_text() == "the first secret"
    assert stat.S_IMODE((tmp_path / "b.zip.key").stat().st_mode) == 0o600


def test_what_waits_in_a_session_is_encrypted(db):
    session = SessionStore()
    session["mfa.totp.secret"] = KEY
    session.save()

    payload = Session.objects.get().session_data.split(":")[0]
    stored = base64.urlsafe_b64decode(payload.lstrip(".") + "==")
    assert KEY.encode() not in (zlib.decompress(stored) if payload[0] == "." else stored)
    assert SessionStore(session.session_key)["mfa.totp.secret"] == KEY


@pytest.mark.parametrize("is_in_data_folder", [True, False])
def test_links_and_codes_follow_a_change_of_secret(
    link, settings, monkeypatch, tmp_path, is_in_data_folder
):
    settings.SECRET_KEY = "the second secret"
    if is_in_data_folder:
        (tmp_path / "secret").write_text("the first secret\n")
    else:
        monkeypatch.setenv("WEARLY_FORMER_SECRET_KEY", "the first secret")

    assert run("prepare") == ""

    assert Calendar.objects.get().url == link
    assert give_code()[1]


def test_without_the_former_secret_everyone_is_told_and_nothing_is_lost(closet, link, settings):
    settings.SECRET_KEY = "the second secret"
    assert "WEARLY_FORMER_SECRET_KEY" in run("prepare")
    assert "another secret encrypted: 2" in run("doctor")

    enter(client := Client(raise_request_exception=False))
    answer = client.post("/accounts/2fa/authenticate/", {"code": read_code(KEY)})
    assert (answer.status_code, is_inside(client)) == (503, False)
    assert "secret has changed" in answer.text

    refresh_calendar(calendar=Calendar.objects.get())
    update_calendar(calendar=Calendar.objects.get(), name="Renamed")
    assert "Paste it again" in sign_in(closet).get("/calendars/").text
    assert read_day(closet, "2027-01-09") == ["Gala"]

    settings.SECRET_KEY = "the first secret"
    assert Calendar.objects.get().url == link
    assert give_code()[1]


@pytest.mark.parametrize("is_readable", [True, False])
def test_an_export_restores_under_another_secret(
    closet, link, stranger, settings, tmp_path, is_readable
):
    if not is_readable:
        settings.SECRET_KEY = "the second secret"
    run("export", closet.owner.email, tmp_path / "export.zip")
    settings.SECRET_KEY = "another site's secret"

    run("restore", stranger.owner.email, tmp_path / "export.zip")

    assert Calendar.objects.of(stranger).get().url == (link if is_readable else "")
    assert read_day(stranger, "2027-01-09") == ["Gala"]


def test_a_backup_under_the_wrong_secret_spares_the_right_key(link, settings, tmp_path):
    run("backup", tmp_path / "b.zip")
    settings.SECRET_KEY = "the second secret"

    with pytest.raises(CommandError, match="left as it was"):
        run("backup", tmp_path / "b.zip")

    assert (tmp_path / "b.zip.key").read_text() == "the first secret"
    assert "another secret encrypted: 2" in run("backup", tmp_path / "c.zip")
