"""Writes a backup of a site that may be running."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from operations.backup.format import (
    MANIFEST,
    PICTURES,
    BackupError,
    Manifest,
    name_key_file,
    name_table_file,
)
from operations.backup.rows import Table, encode_row, list_tables, read_rows
from operations.encrypted import describe_unreadable, list_encrypted
from transfer.stored_keys import find_keys
from wardrobe.models import DeletionPause
from wardrobe.services.deletions import pause_deletions
from wardrobe.services.store import read_file_to_send
from wearly_lib.encryption import encrypt

WRONG_STORE = "The store lacks most of the pictures. Check WEARLY_DATA_DIR and WEARLY_S3_BUCKET."

_ENCRYPTING = ("operations", "0002_encrypt_secrets")
# Each sees one moment of the database, and holds up no writer.
_BEGIN_SNAPSHOT = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def back_up(path: Path, *, warn: Callable[[str], None]) -> Manifest:
    """An earlier file at the path stays until the new one is whole."""
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    if not migrations:
        raise BackupError("There is no site here yet. Check WEARLY_DATA_DIR and DATABASE_URL.")
    if any(app in loader.migrated_apps for app, _ in loader.applied_migrations.keys() - migrations):
        raise BackupError("A later version of Wearly wrote this database. Back it up with that.")
    # A database that has yet to be upgraded has no such table.
    can_pause = DeletionPause._meta.db_table in connection.introspection.table_names()
    is_encrypted, key_file = _ENCRYPTING in migrations, name_key_file(path)
    if is_encrypted and (problem := describe_unreadable()):
        if key_file.exists() and key_file.read_bytes().strip() != settings.SECRET_KEY.encode():
            raise BackupError(f"{problem} {path} was left as it was, since {key_file} may hold it.")
        warn(problem)
    with (
        _open_draft(path) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED) as backup,
        pause_deletions() if can_pause else nullcontext(),
    ):
        made_at = timezone.now().isoformat(timespec="seconds")
        counts, keys = _copy_rows(list_tables(loader, migrations), to=backup)
        missing = _copy_pictures(keys, to=backup)
        manifest = Manifest(
            made_at=made_at,
            migrations=migrations,
            rows=counts,
            pictures=len(keys) - len(missing),
            missing_pictures=missing,
            encrypted=len(list_encrypted()) if is_encrypted else 0,
            key_check=encrypt("Wearly"),
        )
        if manifest.lacks_most_pictures and path.exists():
            raise BackupError(
                f"{WRONG_STORE} {path} was left as it was. Name a new file to save the rest."
            )
        backup.writestr(MANIFEST, manifest.encode())
        with _open_draft(key_file) as key:
            key.write(settings.SECRET_KEY.encode())
    return manifest


def _copy_rows(tables: dict[str, Table], *, to: ZipFile) -> tuple[dict[str, int], set[str]]:
    counts, keys = dict.fromkeys(tables, 0), set[str]()
    with _snapshot():
        for label, table in tables.items():
            with to.open(name_table_file(label), "w", force_zip64=True) as file:
                for row in read_rows(table):
                    if label == "transfer.Import":
                        # Its file is as it was sent, and may hold links and photos' positions.
                        row["parts"] = []
                    file.write(encode_row(row))
                    keys.update(find_keys(row, label=label))
                    counts[label] += 1
    return counts, keys


def _copy_pictures(keys: set[str], *, to: ZipFile) -> list[str]:
    """Return those that the store has lost, which are no reason to save nothing."""
    missing = []
    for key in sorted(keys):
        try:
            to.writestr(PICTURES + key, read_file_to_send(key), compress_type=ZIP_STORED)
        except FileNotFoundError:
            missing.append(key)
    return missing


@contextmanager
def _snapshot() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_SNAPSHOT[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


@contextmanager
def _open_draft(path: Path) -> Iterator[IO[bytes]]:
    """Only its owner can read a temporary file, and so the backup and its key."""
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)
