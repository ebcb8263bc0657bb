"""Writes a backup of a site that may be running, and restores one at either size."""

import base64
import json
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from datetime import date, time
from itertools import islice
from pathlib import Path
from typing import IO, Any, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from accounts.models import User
from operations.encrypted import describe_unreadable, encrypt_again, list_encrypted
from operations.pictures import put_file
from transfer.stored_keys import find_keys
from wardrobe.models import DeletionPause
from wardrobe.services.files import KEY_PATTERN
from wardrobe.services.store import pause_deletions, read_file_to_send
from wearly_lib.encryption import Unreadable, decrypt, encrypt
from wearly_lib.snapshots import freeze_view

MANIFEST = "manifest.json"
# Only version 1 has it inside.
SECRET = "secret"
PICTURES = "pictures/"

_FORMAT = "wearly-site"
_VERSION = 2
_TOO_NEW = "A later version of Wearly made this backup. Upgrade first."
WRONG_STORE = "The store lacks most of the pictures. Check WEARLY_DATA_DIR and WEARLY_S3_BUCKET."

_ENCRYPTING = ("operations", "0002_encrypt_secrets")

Table = type[models.Model]

_BATCH = 500
_LEFT_OUT = {
    # They describe the running site, and would be false of a restored one.
    "operations.Heartbeat",
    "wardrobe.DeletionPause",
    "wardrobe.DoomedFile",
    # Whoever read one would be signed in.
    "sessions.Session",
}


@dataclass(frozen=True, kw_only=True)
class Manifest:
    made_at: str
    # The rows have the shape that these left them in.
    migrations: list[tuple[str, str]]
    rows: dict[str, int]
    pictures: int
    missing_pictures: list[str]
    # How many values only the key can read, and a word under that key, by which it is known.
    encrypted: int = 0
    key_check: str = ""

    @property
    def lacks_most_pictures(self) -> bool:
        """A store may lose a few. Most are missing when the settings name the wrong one."""
        return len(self.missing_pictures) > self.pictures

    def describe(self) -> str:
        return f"{sum(self.rows.values()):,} rows and {self.pictures:,} pictures"

    def encode(self) -> str:
        return json.dumps({"format": _FORMAT, "version": _VERSION, **asdict(self)}, indent=1)

    @classmethod
    def decode(cls, data: bytes) -> Self:
        """Raises `KeyError`, `TypeError` or `ValueError` for what is no manifest."""
        found = json.loads(data)
        if found["format"] != _FORMAT:
            raise ValueError(found["format"])
        if found["version"] > _VERSION:
            raise CommandError(_TOO_NEW)
        del found["format"], found["version"]
        migrations = [(app, name) for app, name in found["migrations"]]
        return cls(**found | {"migrations": migrations, "rows": dict(found["rows"])})


def name_key_file(backup: Path) -> Path:
    return backup.with_name(f"{backup.name}.key")


def name_table_file(label: str) -> str:
    return f"rows/{label}.jsonl"


def list_tables(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> dict[str, Table]:
    """By label, as they stood after those migrations, which need not be today's."""
    apps = loader.graph.make_state(nodes=migrations, real_apps=loader.unmigrated_apps).apps
    return {
        table._meta.label: table
        for table in apps.get_models(include_auto_created=True)
        if table._meta.managed and not table._meta.proxy and table._meta.label not in _LEFT_OUT
    }


def read_rows(table: Table) -> Iterator[dict[str, Any]]:
    return table._base_manager.order_by("pk").values().iterator(chunk_size=_BATCH)


def encode_row(row: Mapping[str, Any]) -> bytes:
    """Django's own serialisers drop microseconds and know no older tables."""
    return json.dumps(row, default=_encode_value, separators=(",", ":")).encode() + b"\n"


def insert_rows(table: Table, lines: Iterable[bytes]) -> None:
    fields = {field.attname: field for field in table._meta.concrete_fields}
    # The table is a copy made from the migrations, so the live one goes on stamping its rows.
    for field in fields.values():
        if isinstance(field, models.DateField):
            field.auto_now = field.auto_now_add = False
    rows = (
        table(**{name: _decode_value(value, fields[name]) for name, value in row.items()})
        for row in map(json.loads, lines)
    )
    while batch := list(islice(rows, _BATCH)):
        table._base_manager.bulk_create(batch)


def _encode_value(value: object) -> object:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return DjangoJSONEncoder().default(value)


def _decode_value(value: object, field: "models.Field[Any, Any]") -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return models.Value(None, models.JSONField())
    return field.to_python(value)


def restore_site(path: Path, *, without_key: bool) -> Manifest:
    """The accounts arrive last, in one transaction, so a restore cut short can be repeated."""
    try:
        with ZipFile(path) as backup:
            manifest = _read_manifest(backup)
            _refuse_site_in_use()
            secret = _find_secret(backup, manifest, key_file=name_key_file(path))
            if manifest.encrypted and not secret and not without_key:
                raise CommandError(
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
        raise CommandError(f"{path} is damaged or is not a backup ({error}).") from error
    call_command("migrate", interactive=False, verbosity=0)
    encrypt_again(former=[secret])
    return manifest


def _read_manifest(backup: ZipFile) -> Manifest:
    try:
        manifest = Manifest.decode(backup.read(MANIFEST))
    except (KeyError, TypeError, ValueError) as error:
        raise CommandError(
            "This is not the backup of a site. For one person's export, name their account first: "
            "wearly restore EMAIL FILE"
        ) from error
    if set(manifest.migrations) - MigrationLoader(None).graph.nodes.keys():
        raise CommandError(_TOO_NEW)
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
        raise CommandError(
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


def back_up(path: Path, *, warn: Callable[[str], None]) -> Manifest:
    """An earlier file at the path stays until the new one is whole."""
    loader = MigrationLoader(connection)
    migrations = sorted(loader.applied_migrations.keys() & loader.graph.nodes.keys())
    if not migrations:
        raise CommandError("There is no site here yet. Check WEARLY_DATA_DIR and DATABASE_URL.")
    if any(app in loader.migrated_apps for app, _ in loader.applied_migrations.keys() - migrations):
        raise CommandError("A later version of Wearly wrote this database. Back it up with that.")
    # A database that has yet to be upgraded has no such table.
    can_pause = DeletionPause._meta.db_table in connection.introspection.table_names()
    is_encrypted, key_file = _ENCRYPTING in migrations, name_key_file(path)
    if is_encrypted and (problem := describe_unreadable()):
        if key_file.exists() and key_file.read_bytes().strip() != settings.SECRET_KEY.encode():
            raise CommandError(
                f"{problem} {path} was left as it was, since {key_file} may hold it."
            )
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
            raise CommandError(
                f"{WRONG_STORE} {path} was left as it was. Name a new file to save the rest."
            )
        backup.writestr(MANIFEST, manifest.encode())
        with _open_draft(key_file) as key:
            key.write(settings.SECRET_KEY.encode())
    return manifest


def _copy_rows(tables: dict[str, Table], *, to: ZipFile) -> tuple[dict[str, int], set[str]]:
    counts, keys = dict.fromkeys(tables, 0), set[str]()
    with freeze_view():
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
