"""Puts each stored picture into the ZIP once, and remembers where."""

import hashlib
import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import F
from django.utils.text import slugify

from accounts.models import Closet
from transfer.archive.format import Table
from transfer.archive.rows import list_pages
from transfer.archive.tables import TABLES
from transfer.archive.zip_stream import ZipStream
from wardrobe.services.store import UPLOAD, read_file_to_send

_NAME_LENGTH = 40
_HASH_LENGTH = 16


class SentPictures:
    """Its notes are in a temporary database, which spills to disk where a dictionary would grow."""

    def __init__(self, *, closet: Closet, zip: ZipStream) -> None:
        self._closet, self._zip = closet, zip
        # A server may resume the stream on another thread, though never on two at once.
        self._notes = sqlite3.connect("", check_same_thread=False)
        self._notes.executescript(
            "PRAGMA cache_size = -256;"
            "CREATE TABLE sent (key TEXT PRIMARY KEY, path TEXT);"
            "CREATE INDEX by_path ON sent (path);"
        )
        self.missing_count = 0

    def close(self) -> None:
        self._notes.close()

    def send_new(self) -> Iterator[bytes]:
        """Add every picture that the closet has now, and that has not been tried yet."""
        for table in (table for table in TABLES if table.file_fields):
            title = F("name" if "name" in table.fields else "item__name")
            rows = table.model.objects.of(self._closet)
            for page in list_pages(rows, *table.file_fields, title=title):
                for row in page:
                    for label, key in table.list_keys(row).items():
                        if self._find(key) is None:
                            yield self._send(key, label=label, title=row["title"])

    def list_paths(self, table: Table, row: Mapping[str, Any]) -> dict[str, str]:
        paths = {label: self._find(key) for label, key in table.list_keys(row).items()}
        return {label: path for label, path in paths.items() if path}

    def _find(self, key: str) -> str | None:
        """Empty for a file that was missing or unreadable."""
        found = self._notes.execute("SELECT path FROM sent WHERE key = ?", [key]).fetchone()
        return str(found[0]) if found else None

    def _send(self, key: str, *, label: str, title: str) -> bytes:
        try:
            data = read_file_to_send(key)
        except FileNotFoundError:
            data = b""
            self.missing_count += 1
        path = _name_file(data, label=label, title=title) if data else ""
        is_there = self._notes.execute("SELECT 1 FROM sent WHERE path = ?", [path]).fetchone()
        self._notes.execute("INSERT INTO sent VALUES (?, ?)", [key, path])
        return self._zip.store(path, data) if path and not is_there else b""


def _name_file(data: bytes, *, label: str, title: str) -> str:
    """By content, so that the name is the same on every server."""
    ending = "png" if label == UPLOAD else "webp"
    name = slugify(title)[:_NAME_LENGTH] or "piece"
    return f"{label}s/{name}-{hashlib.sha256(data).hexdigest()[:_HASH_LENGTH]}.{ending}"
