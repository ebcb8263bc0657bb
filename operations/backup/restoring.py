"""Restores a backup into a site that has no accounts, of either size."""

import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import User
from operations.backup.format import (
    MANIFEST,
    PICTURES,
    SECRET,
    BackupError,
    Manifest,
    name_key_file,
    name_table_file,
)
from operations.backup.rows import insert_rows, list_tables
from operations.encrypted import encrypt_again
from operations.pictures.store import put_file
from wardrobe.services.files import KEY_PATTERN
from wearly_lib.encryption import Unreadable, decrypt


def restore_site(path: Path, *, without_key: bool) -> Manifest:
    """The accounts arrive last, in one transaction, so a restore cut short can be repeated."""
    try:
        with ZipFile(path) as backup:
            manifest = _read_manifest(backup)
            _refuse_site_in_use()
            secret = _find_secret(backup, manifest, key_file=name_key_file(path))
            if manifest.encrypted and not secret and not without_key:
                raise BackupError(
                    f"{name_key_file(path)} is missing or is not this backup's key, so nothing was "
                    "restored. Put the key there. If it is lost, add --without-key: people must "
                    "then paste their calendar links again and have two-factor codes turned off."
                )
            for key in _list_picture_keys(backup):
                put_file(key, backup.read(PICTURES + key))
            if secret and settings.SECRET_FILE:
                settings.SECRET_FILE.write_text(secret)
                settings.SECRET_KEY = secret
            _rebuild_tables(manifest)
            _restore_rows(backup, manifest)
    except (BadZipFile, EOFError, zlib.error) as error:
        raise BackupError(f"{path} is damaged or is not a backup ({error}).") from error
    call_command("migrate", interactive=False, verbosity=0)
    encrypt_again(former=[secret])
    return manifest


def _read_manifest(backup: ZipFile) -> Manifest:
    try:
        manifest = Manifest.decode(backup.read(MANIFEST))
    except (KeyError, TypeError, ValueError) as error:
        raise BackupError(
            "This is not the backup of a site. For one person's export, name their account first: "
            "wearly restore EMAIL FILE"
        ) from error
    if set(manifest.migrations) - MigrationLoader(None).graph.nodes.keys():
        raise BackupError("A later version of Wearly made this backup. Upgrade first.")
    names = set(backup.namelist())
    has_tables = names.issuperset(map(name_table_file, manifest.rows))
    if not has_tables or len(_list_picture_keys(backup)) != manifest.pictures:
        raise BadZipFile("it lacks some of the files that its manifest lists")
    return manifest


def _find_secret(backup: ZipFile, manifest: Manifest, *, key_file: Path) -> str:
    """That of the site that was backed up, or nothing."""
    if SECRET in backup.namelist():
        return backup.read(SECRET).decode()
    given = key_file.read_text(errors="replace").strip() if key_file.exists() else ""
    for secret in (given, settings.SECRET_KEY):
        if not isinstance(decrypt(manifest.key_check, secret=secret), Unreadable):
            return secret
    return ""


def _refuse_site_in_use() -> None:
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise BackupError(
            "This site has accounts, and a restore never overwrites any. "
            "Point WEARLY_DATA_DIR or DATABASE_URL at a new, empty place."
        )


def _list_picture_keys(backup: ZipFile) -> list[str]:
    keys = (name.removeprefix(PICTURES) for name in backup.namelist())
    return [key for key in keys if KEY_PATTERN.fullmatch(key)]


def _rebuild_tables(manifest: Manifest) -> None:
    """The rows go into tables of their own age, and the usual migrations then bring them on."""
    ours = {table._meta.db_table for table in apps.get_models(include_auto_created=True)}
    ours.add(MigrationRecorder.Migration._meta.db_table)
    with connection.schema_editor() as editor:
        for name in ours.intersection(connection.introspection.table_names()):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    executor = MigrationExecutor(connection)
    executor.migrate(_find_latest(manifest.migrations, executor.loader))


def _find_latest(
    migrations: list[tuple[str, str]], loader: MigrationLoader
) -> list[tuple[str, str]]:
    earlier = {parent.key for key in migrations for parent in loader.graph.node_map[key].parents}
    return [key for key in migrations if key not in earlier]


def _restore_rows(backup: ZipFile, manifest: Manifest) -> None:
    tables = list_tables(MigrationLoader(connection), manifest.migrations)
    names = [table._meta.db_table for table in tables.values()]
    with transaction.atomic(), connection.cursor() as cursor:
        # Migrations add rows of their own, and the backup has those too.
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
        for label in filter(tables.__contains__, manifest.rows):
            with backup.open(name_table_file(label)) as lines:
                insert_rows(tables[label], lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)
