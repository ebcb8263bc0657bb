"""tests/stack/test_backup.py has the way there and back."""

import json
import shutil
import signal
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, models, transaction
from django.db.migrations.loader import MigrationLoader

from operations import backup
from operations.backup import Manifest
from tests.routes.conftest import _cut_off, calls  # noqa: F401
from tests.shopping.things import draw_picture, wish_for
from transfer.stored_keys import find_keys
from wardrobe.models import DeletionPause
from wardrobe.services.files import KEY_PATTERN


@pytest.fixture
def tables(calls):  # noqa: F811
    loader = MigrationLoader(connection)
    return backup.list_tables(loader, list(loader.applied_migrations))


def test_every_row_of_a_furnished_site_comes_back_exactly(tables):
    before = {label: list(backup.read_rows(table)) for label, table in tables.items()}
    with transaction.atomic():
        for label, table in tables.items():
            models.QuerySet(table)._raw_delete("default")
            backup.insert_rows(table, map(backup.encode_row, before[label]))

    assert before["wardrobe.Item"]
    assert {label: list(backup.read_rows(table)) for label, table in tables.items()} == before


def test_every_field_that_names_a_file_is_known_to_backups_and_clean_up(tables):
    written, known = set(), set()
    for label, table in tables.items():
        for row in backup.read_rows(table):
            written.update(KEY_PATTERN.findall(backup.encode_row(row).decode()))
            known.update(find_keys(row, label=label))
    assert written
    assert known == written


def write_manifest(**changes):
    empty = Manifest(made_at="", migrations=[], rows={}, pictures=0, missing_pictures=[])
    return json.dumps(json.loads(empty.encode()) | changes)


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        ('{"format": "wearly"}', "wearly restore EMAIL FILE"),
        ("[]", "not the backup of a site"),
        (write_manifest(version=3), "Upgrade first"),
        (write_manifest(migrations=[["wardrobe", "9999_later"]]), "Upgrade first"),
        (write_manifest(pictures=1), "lacks some of the files"),
        (write_manifest(), "never overwrites"),
    ],
)
def test_a_restore_that_cannot_work_says_why_and_changes_nothing(closet, tmp_path, manifest, words):
    with ZipFile(tmp_path / "b.zip", "w") as file:
        file.writestr("manifest.json", manifest)

    with pytest.raises(CommandError, match=words):
        call_command("restore", str(tmp_path / "b.zip"))

    closet.refresh_from_db()


@pytest.mark.parametrize(("place", "words"), [("", "is not a file"), ("no/b.zip", "No such file")])
def test_a_backup_names_a_place_that_it_cannot_write(db, tmp_path, place, words):
    with pytest.raises(CommandError, match=words):
        call_command("backup", str(tmp_path / place))


@pytest.fixture
def backups(closet, store, tmp_path):
    """A folder with one whole backup."""
    wish_for(closet, "Wool coat", picture=draw_picture())
    (folder := tmp_path / "backups").mkdir()
    call_command("backup", str(folder / "good.zip"))
    return folder


def test_a_backup_from_the_wrong_store_fails_and_spares_the_earlier_one(backups, store):
    good = (backups / "good.zip").read_bytes()
    shutil.rmtree(store)
    for name in ("good.zip", "rest.zip"):
        with pytest.raises(CommandError, match="lacks most of the pictures"):
            call_command("backup", str(backups / name))

    assert (backups / "good.zip").read_bytes() == good
    with ZipFile(backups / "rest.zip") as rest:
        assert b"Wool coat" in rest.read("rows/shopping.Wish.jsonl")


def test_a_backup_that_is_stopped_leaves_no_draft_and_no_pause(backups, monkeypatch):
    def stop(key):
        signal.getsignal(signal.SIGTERM)(signal.SIGTERM, None)

    monkeypatch.setattr(backup, "read_file_to_send", stop)
    with pytest.raises(SystemExit):
        call_command("backup", str(backups / "next.zip"))

    assert {path.name for path in backups.iterdir()} == {"good.zip", "good.zip.key"}
    assert not DeletionPause.objects.exists()
