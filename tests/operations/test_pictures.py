import io
import os
import random
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from accounts.models import Closet, User
from operations.pictures import ASIDE, delete_orphans, list_closet_folders, list_files, put_file
from shopping.models import Wish
from tests.shopping.things import draw_picture, wish_for
from transfer.services.closing import delete_account
from wardrobe.models import DeletionPause, DoomedFile
from wardrobe.services import files
from wardrobe.services.store import (
    delete_after_commit,
    delete_doomed_files,
    pause_deletions,
    read_file,
)


@pytest.fixture
def commit(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def wanted(closet, store):
    return [wish_for(closet, f"Coat {n}", picture=draw_picture()).picture for n in range(20)]


def strand(closet):
    return files.store_loose_picture(b"left by a crash", closet=closet, name="picture")


@pytest.fixture
def clean_up(commit, monkeypatch):
    """Lets some days pass, and runs the daily job. A file that it writes is dated that day."""

    def run(*, after):
        now = timezone.now() + timedelta(days=after)
        monkeypatch.setattr(timezone, "now", lambda: now)
        root = Path(default_storage.path(""))
        before = set(root.rglob("*"))
        with commit():
            delete_orphans()
        for path in set(root.rglob("*")) - before:
            os.utime(path, (now.timestamp(), now.timestamp()))

    return run


def find(key):
    return [place for place in ("", ASIDE) if default_storage.exists(place + key)]


def ask_doctor():
    call_command("doctor", stdout=(report := io.StringIO()))
    return report.getvalue()


def test_the_store_of_this_size_is_listed_by_closet(closet):
    # Other tests write to the same store, under the usual low numbers.
    closet = Closet.objects.create(
        pk=random.SystemRandom().randrange(10**8, 10**9), owner=closet.owner
    )
    key = strand(closet)
    assert closet.pk in list_closet_folders()
    assert list(list_files(closet.pk)) == [key]
    assert abs(list_files(closet.pk)[key] - timezone.now()) < timedelta(hours=1)

    put_file(ASIDE + key, b"cut")
    put_file(ASIDE + key, b"cut short")
    put_file(ASIDE + key, b"cut")
    assert closet.pk in list_closet_folders(ASIDE)
    assert list(list_files(closet.pk, ASIDE)) == list(list_files(closet.pk)) == [key]
    assert read_file(ASIDE + key) == b"cut short"
    default_storage.delete(ASIDE + key)


def test_a_file_is_set_aside_a_week_after_it_is_first_seen_and_deleted_a_month_later(
    closet, store, wanted, clean_up
):
    strays = [strand(closet), strand(Closet(pk=closet.pk + 1))]
    foreign = (store / strays[0]).with_name("notes.txt")
    foreign.touch()

    for days, places in [(400, [""]), (6, [""]), (2, [ASIDE]), (29, [ASIDE]), (2, [])]:
        clean_up(after=days)
        assert list(map(find, strays)) == [places, places]

    assert all(map(default_storage.exists, wanted))
    assert foreign.exists()


def test_the_week_starts_again_for_a_file_that_a_row_named_meanwhile(closet, wanted, clean_up):
    wish = Wish.objects.filter(pk=Wish.objects.get(picture=wanted[0]).pk)
    for picture, days in [("", 1), (wanted[0], 1), ("", 100)]:
        wish.update(picture=picture)
        clean_up(after=days)
    assert find(wanted[0]) == [""]


def test_a_damaged_note_of_dates_only_lengthens_the_wait(closet, store, wanted, clean_up):
    key = strand(closet)
    clean_up(after=1)
    (store / "orphans.json").write_text('{"cut sh')
    clean_up(after=8)
    assert find(key) == [""]


@pytest.fixture
def set_aside(wanted, clean_up):
    """A wish whose picture a database that was put back knew nothing of, and that picture."""
    wish, data = Wish.objects.get(picture=wanted[0]), read_file(wanted[0])
    Wish.objects.filter(pk=wish.pk).update(picture="")
    clean_up(after=1)
    clean_up(after=8)
    assert find(wish.picture) == [ASIDE]
    return wish, data


@pytest.mark.parametrize("by_command", [True, False])
def test_a_picture_returns_with_the_newer_database(set_aside, clean_up, commit, by_command):
    wish, data = set_aside
    Wish.objects.filter(pk=wish.pk).update(picture=wish.picture)
    with pytest.raises(CommandError):
        call_command("doctor", stdout=(report := io.StringIO()))
    assert "wearly recover_pictures" in report.getvalue()

    with commit():
        call_command("recover_pictures") if by_command else clean_up(after=100)

    assert (find(wish.picture), read_file(wish.picture)) == ([""], data)


def test_pictures_whose_rows_are_gone_can_be_copied_out(closet, set_aside, tmp_path):
    strand(closet)
    call_command("recover_pictures", str(tmp_path / "out"))
    copies = {path.read_bytes() for path in (tmp_path / "out" / str(closet.pk)).iterdir()}
    assert copies == {set_aside[1], b"left by a crash"}


def test_a_deleted_account_takes_the_files_that_no_row_names_too(closet, store, set_aside, commit):
    User.objects.update(date_joined=F("date_joined") - timedelta(days=1))
    strand(closet)
    # A database that was put back has given this closet the number of an earlier one.
    os.utime(store / (anothers := strand(closet)), (0, 0))

    with commit():
        delete_account(user=closet.owner, confirmation=closet.owner.email)

    assert list(store.rglob("*-*-*")) == [store / anothers]


def test_nothing_moves_when_the_database_looks_like_the_wrong_one(closet, store, clean_up):
    keys = [strand(closet) for _ in range(3)]
    clean_up(after=1)
    clean_up(after=100)

    assert all(map(default_storage.exists, keys))
    assert "3 of 3 files belong to no row" in ask_doctor()


def test_a_deletion_waits_for_the_end_of_a_backup(closet, store, commit):
    key = strand(closet)
    with pause_deletions():
        with commit():
            delete_after_commit([key])
        delete_doomed_files()
        assert default_storage.exists(key)

    delete_doomed_files()

    assert not default_storage.exists(key)
    assert not DoomedFile.objects.exists()


def test_a_backup_that_was_killed_does_not_pause_deletions_for_ever(closet, store):
    DeletionPause.objects.create(ends_at=timezone.now())
    key = DoomedFile.objects.create(key=strand(closet)).key
    delete_doomed_files()
    assert not default_storage.exists(key)


def test_the_doctor_names_a_lost_picture_and_fails(wanted):
    assert "20 files, and none missing" in ask_doctor()
    default_storage.delete(wanted[0])

    with pytest.raises(CommandError, match="pictures"):
        call_command("doctor", stdout=(report := io.StringIO()))

    assert wanted[0] in report.getvalue()


def test_the_doctor_reports_a_broken_store_and_examines_the_rest(db, store, settings, tmp_path):
    store.touch()
    settings.MODELS_DIR = tmp_path

    with pytest.raises(CommandError, match=r"with: store\."):
        call_command("doctor", stdout=(report := io.StringIO()))

    assert "wearly fetch_models" in report.getvalue()
    assert "Are `beat` and `jobs` running?" in report.getvalue()
