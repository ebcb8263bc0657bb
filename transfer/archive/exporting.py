"""Streams a whole closet as one ZIP."""

import base64
import csv
import hashlib
import io
import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import date, time
from itertools import chain
from tempfile import TemporaryFile
from typing import Any

from django.db.models import F, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.models import Closet, Profile
from styling.agenda.models import Calendar, CalendarEntry
from transfer.archive.format import FORMAT, MANIFEST, MISSING, SHEET, VERSION, Table
from transfer.archive.streaming import ZipStream
from transfer.archive.tables import BY_MODEL, TABLES
from wardrobe.details import DETAILS
from wardrobe.models import Item, Photo, Rendition
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import Tally, tally_wears
from wardrobe.services.store import UPLOAD, read_file_to_send
from wearly_lib.encryption import Unreadable
from wearly_lib.snapshots import freeze_view

_PAGE_ROWS = 100


def list_pages(
    rows: QuerySet[Any, Any], *fields: str, **expressions: Any
) -> Iterator[Sequence[dict[str, Any]]]:
    """Oldest first. No cursor stays open between pages, so a slow download holds up nothing."""
    ordered, after = rows.order_by("pk").values("pk", *fields, **expressions), 0
    while page := list(ordered.filter(pk__gt=after)[:_PAGE_ROWS]):
        yield page
        after = page[-1]["pk"]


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

    def list_new(self) -> Iterator[tuple[str, str, str]]:
        """The key, label and title of each picture that the closet has now, and is yet untried."""
        return (picture for picture in self._list_all() if self._find(picture[0]) is None)

    def list_missing(self) -> list[str]:
        """The titles of what has a picture that the store had lost, or that was unreadable."""
        if not self._notes.execute("SELECT 1 FROM sent WHERE path = ''").fetchone():
            return []
        return sorted({title for key, _label, title in self._list_all() if self._find(key) == ""})

    def _list_all(self) -> Iterator[tuple[str, str, str]]:
        for table in (table for table in TABLES if table.file_fields):
            title = F(next((n for n in ("name", "date") if n in table.fields), "item__name"))
            rows = table.model.objects.of(self._closet)
            for page in list_pages(rows, *table.file_fields, title=title):
                for row in page:
                    for label, key in table.list_keys(row).items():
                        yield key, label, str(row["title"])

    def list_paths(self, table: Table, row: Mapping[str, Any]) -> dict[str, str]:
        paths = {label: self._find(key) for label, key in table.list_keys(row).items()}
        return {label: path for label, path in paths.items() if path}

    def _find(self, key: str) -> str | None:
        """Empty for a file that was missing or unreadable."""
        found = self._notes.execute("SELECT path FROM sent WHERE key = ?", [key]).fetchone()
        return str(found[0]) if found else None

    def add(self, key: str, label: str, title: str) -> None:
        try:
            data = read_file_to_send(key)
        except FileNotFoundError:
            data = b""
            self.missing_count += 1
        path = _name_file(data, label=label, title=title) if data else ""
        is_there = self._notes.execute("SELECT 1 FROM sent WHERE path = ?", [path]).fetchone()
        self._notes.execute("INSERT INTO sent VALUES (?, ?)", [key, path])
        if path and not is_there:
            self._zip.add(path, [data], compress=False)


def _name_file(data: bytes, *, label: str, title: str) -> str:
    """By content, so that the name is the same on every server."""
    ending = "png" if label == UPLOAD else "webp"
    name = slugify(title)[:_NAME_LENGTH] or "piece"
    return f"{label}s/{name}-{hashlib.sha256(data).hexdigest()[:_HASH_LENGTH]}.{ending}"


_ENTRY_FIELDS = ("key", "title", "start", "end", "clock", "is_repeat")


def write_table(
    table: Table, *, closet: Closet, pictures: SentPictures, with_secrets: bool
) -> Iterator[str]:
    """A JSON list with a record to a line."""
    separator = "[\n"
    for record in _list_records(table, closet=closet, pictures=pictures):
        if table.model is Calendar and (not with_secrets or isinstance(record["url"], Unreadable)):
            record["url"] = ""
        yield separator + json.dumps(record, default=_write, ensure_ascii=False, sort_keys=True)
        separator = ",\n"
    yield "[]\n" if separator == "[\n" else "\n]\n"


def _list_records(
    table: Table, *, closet: Closet, pictures: SentPictures
) -> Iterator[dict[str, Any]]:
    # A closet has its one profile from the start, so that has no identity to carry over.
    names = table.fields if table.model is Profile else ("id", *table.dated_fields)
    lookups = {"id": "uid"} | {name: f"{name}__uid" for name in table.links}
    listed = [name for name, column in table.links.items() if column.many_to_many]
    listed += ["entries"] if table.model is Calendar else []
    sources = {name: lookups.get(name, name) for name in names if name not in listed}
    rows = table.model.objects.of(closet).annotate(**table.flags)
    for page in list_pages(rows, *table.file_fields, *sources.values()):
        keys = [row["pk"] for row in page]
        lists = {name: _gather_list(table, name, keys=keys) for name in listed}
        for row in page:
            record = {name: row[source] for name, source in sources.items()}
            record |= {name: bool(record[name]) for name in table.flags}
            record |= {name: by_key[row["pk"]] for name, by_key in lists.items()}
            if table.file_fields:
                record["files"] = pictures.list_paths(table, row)
            yield record


def _gather_list(table: Table, name: str, *, keys: Sequence[int]) -> dict[int, list[Any]]:
    """What each of these rows has in another table, by primary key."""
    if table.model is Calendar:
        entries = CalendarEntry.objects.order_by("pk").values(*_ENTRY_FIELDS)
        return {key: list(entries.filter(calendar=key)) for key in keys}
    uids = defaultdict(list)
    pairs = table.model.objects.filter(pk__in=keys).values_list("pk", f"{name}__uid")
    for key, uid in sorted(pair for pair in pairs if pair[1]):
        uids[key].append(uid)
    return uids


def _write(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


# People's formulas count on this order, so the column of any other detail comes after these.
_FIRST_COLUMNS = (
    *("name", "type", "kind", "color", "brand", "size", "price", "currency", "purchased_on"),
    *("times_worn", "last_worn", "formality", "season", "tags", "availability", "style"),
    *("pattern", "fabric", "fit", "sleeve", "neckline", "hem", "comfort", "warmth", "waterproof"),
    *("source_url", "notes", "picture", "id"),
)
COLUMNS = (
    *_FIRST_COLUMNS,
    *(n for n, each in DETAILS.items() if each.in_sheets and n not in _FIRST_COLUMNS),
)

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠']|[\t\r]")
# Without it, Excel takes UTF-8 for Windows-1252.
_BYTE_ORDER_MARK = "\ufeff"


def write_sheet(closet: Closet, *, pictures: SentPictures) -> Iterator[str]:
    """The closet as a CSV for spreadsheets. It can be imported again, but holds less."""
    yield _BYTE_ORDER_MARK + _write_line(COLUMNS)
    for page in list_pages(Item.objects.of(closet).kept()):
        items = list(list_items(closet).filter(pk__in=[row["pk"] for row in page]).order_by("pk"))
        tallies = tally_wears(closet, items)
        for each in describe_items(closet, items):
            cells = _describe(each, tally=tallies.get(each.item.pk, Tally()), pictures=pictures)
            yield _write_line(cells.get(name, getattr(each.item, name, None)) for name in COLUMNS)


def _describe(described: Described, *, tally: Tally, pictures: SentPictures) -> dict[str, object]:
    item = described.item
    paths = pictures.list_paths(BY_MODEL[Photo], vars(item.cover)) if item.cover else {}
    return {
        "color": "/".join(color["name"] for color in item.colors),
        "times_worn": tally.count,
        "last_worn": tally.last_worn,
        "formality": described.formality,
        "season": ", ".join(described.season),
        "tags": ", ".join(described.tags),
        "picture": paths.get(Rendition.PICTURE) or paths.get("upload"),
        "id": item.uid,
    }


def _write_line(values: Iterable[object]) -> str:
    """Every cell is quoted, so that no separator inside one can start a formula either."""
    line = io.StringIO()
    texts = ("" if value is None else str(value) for value in values)
    cells = [f"'{text}" if _FORMULA_START.match(text) else text for text in texts]
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()


# Each round has only the last moment's changes to catch up with, so a second one is rare.
_MAX_ROUNDS = 10


def stream_archive(*, closet: Closet, with_secrets: bool = True) -> Iterator[bytes]:
    """The records are those of one moment, and every picture that they name is in the ZIP.

    Editing a photo deletes its old files, so the pictures go first, for as long as the download
    takes. The moment is chosen after that, and what changed meanwhile is added. A file that goes
    missing even then means that the moment has passed, and a later one is taken.
    """
    made_at = timezone.localtime(timezone=closet.profile.zone)
    with (
        TemporaryFile() as unsent,
        TemporaryFile() as directory,
        ZipStream(unsent=unsent, directory=directory, made_at=made_at) as zip,
        closing(SentPictures(closet=closet, zip=zip)) as pictures,
    ):
        for picture in pictures.list_new():
            pictures.add(*picture)
            yield from zip.drain()
        for rounds_left in reversed(range(_MAX_ROUNDS)):
            missing_before = pictures.missing_count
            # Nothing is sent meanwhile, so the transaction does not last as long as the download.
            with freeze_view():
                for picture in pictures.list_new():
                    pictures.add(*picture)
                if pictures.missing_count == missing_before or not rounds_left:
                    _add_documents(closet, zip, pictures, with_secrets)
                    break
        zip.close()
        yield from zip.drain()


def _add_documents(
    closet: Closet, zip: ZipStream, pictures: SentPictures, with_secrets: bool
) -> None:
    manifest = {"format": FORMAT, "version": VERSION, "tables": [each.name for each in TABLES]}
    if missing := pictures.list_missing():
        manifest[MISSING] = missing
    documents: dict[str, Iterable[str]] = {MANIFEST: [json.dumps(manifest, indent=2), "\n"]}
    for table in TABLES:
        documents[table.path] = write_table(
            table, closet=closet, pictures=pictures, with_secrets=with_secrets
        )
    documents[SHEET] = write_sheet(closet, pictures=pictures)
    for path, text in documents.items():
        zip.add(path, map(str.encode, text), compress=True)


def send_archive(*, closet: Closet, with_secrets: bool = True) -> StreamingHttpResponse:
    """Raises `Unavailable` if the picture store is down, while there is still time to say so."""
    blocks = stream_archive(closet=closet, with_secrets=with_secrets)
    headers = {
        "Content-Disposition": content_disposition_header(
            True, f"wearly-{closet.profile.today}.zip"
        ),
        "Cache-Control": "private, no-store",
        # Or nginx would gather the whole of it before sending any.
        "X-Accel-Buffering": "no",
    }
    content = chain([next(blocks)], blocks)
    return StreamingHttpResponse(content, content_type="application/zip", headers=headers)
