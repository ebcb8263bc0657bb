"""Reads tables from an SQLite file that nobody vouches for: a copy, read-only and within limits."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.utils.translation import gettext as _

from transfer import entries
from transfer.entries import MEGABYTE, FileError

SIGNATURE = b"SQLite format 3\0"
SECONDS = 10
MAX_TABLE_ROWS = 100_000
_STEPS_BETWEEN_CHECKS = 1_000


def read_tables(
    data: bytes, *, log: bytes, columns: Mapping[str, Sequence[str]]
) -> dict[str, list[dict[str, Any]]]:
    """Those of the `columns` that it has, by table. Its write-ahead `log` has the newest rows."""
    if len(data) > entries.MAX_DOCUMENT_BYTES:
        raise _refuse_size()
    with TemporaryDirectory() as folder:
        path = Path(folder) / "copy.db"
        path.write_bytes(data)
        if log:
            path.with_name("copy.db-wal").write_bytes(log)
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
                _restrain(database)
                return {
                    table: list(_read_rows(database, table=table, wanted=wanted))
                    for table, wanted in columns.items()
                }
        # SQLite's complaint may quote a part of the file that is not UTF-8.
        except (sqlite3.Error, UnicodeError) as error:
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_INTERRUPT", "SQLITE_TOOBIG"):
                raise _refuse_size() from error
            problem = _("This database is damaged. Stop the app, and copy its files again.")
            raise FileError(problem) from error


def _restrain(database: sqlite3.Connection) -> None:
    until = time.monotonic() + SECONDS
    database.set_progress_handler(lambda: time.monotonic() > until, _STEPS_BETWEEN_CHECKS)
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MEGABYTE)
    database.text_factory = lambda text: text.decode(errors="replace")
    database.execute("PRAGMA trusted_schema = OFF")
    database.execute("PRAGMA cell_size_check = ON")


def _read_rows(
    database: sqlite3.Connection, *, table: str, wanted: Sequence[str]
) -> Iterator[dict[str, Any]]:
    """Views, virtual tables and computed columns would run the file's SQL, so none is read."""
    stored = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name = ?"
    if not database.execute(stored, [table]).fetchone():
        return
    present = {column[1] for column in database.execute(f'PRAGMA table_info("{table}")')}
    if not (names := [name for name in wanted if name in present]):
        return
    size = 0
    query = f'SELECT {", ".join(names)} FROM "{table}"'
    for count, values in enumerate(database.execute(query), start=1):
        # A column's default is stored once, and read for every row.
        size += sum(len(value) for value in values if isinstance(value, str | bytes))
        if count > MAX_TABLE_ROWS or size > entries.MAX_SHEET_BYTES:
            raise _refuse_size()
        yield dict(zip(names, values, strict=True))


def _refuse_size() -> FileError:
    return FileError(_("This database is too large to read. Delete what you do not need from it."))
