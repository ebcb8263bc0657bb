"""Streams a whole closet as one ZIP."""

import base64
import csv
import hashlib
import io
import json
import re
import sqlite3
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import date, datetime, time
from itertools import chain
from tempfile import TemporaryFile
from typing import IO, Any

from django.db import connection, transaction
from django.db.models import BooleanField, ExpressionWrapper, F, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.models import Closet, Profile
from styling.agenda.models import Calendar, CalendarEntry
from transfer.archive.format import FORMAT, MANIFEST, SHEET, VERSION, Reference, References, Table
from transfer.archive.tables import PHOTOS, TABLES
from wardrobe.details import DETAILS
from wardrobe.models import Item, Rendition
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import Tally, tally_wears
from wardrobe.services.store import UPLOAD, read_file_to_send
from wearly_lib.encryption import Unreadable

_PAGE_ROWS = 100


def list_pages(
    rows: QuerySet[Any, Any], *fields: str, **expressions: Any
) -> Iterator[Sequence[dict[str, Any]]]:
    """Oldest first. No cursor stays open between pages, so a slow download holds up nothing."""
    ordered, after = rows.order_by("pk").values("pk", *fields, **expressions), 0
    while page := list(ordered.filter(pk__gt=after)[:_PAGE_ROWS]):
        yield page
        after = page[-1]["pk"]


@contextmanager
def freeze_view() -> Iterator[None]:
    """Every query inside sees the database as the first one did, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        # `atomic` would take SQLite's one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


# Writes a ZIP as a stream, in memory that does not grow with the number of files. `zipfile` and the
# streaming libraries keep the directory in memory. Here it waits in a file.

_BLOCK_BYTES = 32 * 1024
_STORED, _DEFLATED = 0, 8
_RAW_DEFLATE = -15
_IS_UTF8 = 0x800
_VERSION = 45  # the first with ZIP64
_MADE_ON_UNIX = 3 << 8
_PLAIN_FILE = 0o100644 << 16
# From these on, a number moves into a ZIP64 record.
MAX_OFFSET, MAX_COUNT = 0xFFFFFFFF, 0xFFFF


class ZipStream:
    """Each method returns the next bytes of the ZIP. A single file stays below 4 GB."""

    def __init__(self, *, directory: IO[bytes], made_at: datetime) -> None:
        self._directory = directory
        self._time = made_at.hour << 11 | made_at.minute << 5 | made_at.second // 2
        self._date = (made_at.year - 1980) << 9 | made_at.month << 5 | made_at.day
        self._offset = self._count = 0

    def store(self, path: str, data: bytes) -> bytes:
        """For pictures, which do not shrink."""
        sizes = (zlib.crc32(data), len(data), len(data))
        return self._announce(path, method=_STORED, sizes=sizes) + data

    def compress(self, path: str, pieces: Iterable[str]) -> Iterator[bytes]:
        deflater, crc, size = zlib.compressobj(wbits=_RAW_DEFLATE), 0, 0
        with TemporaryFile() as packed:
            for data in map(str.encode, pieces):
                crc, size = zlib.crc32(data, crc), size + len(data)
                packed.write(deflater.compress(data))
            packed.write(deflater.flush())
            yield self._announce(path, method=_DEFLATED, sizes=(crc, packed.tell(), size))
            yield from replay(packed)

    def finish(self) -> Iterator[bytes]:
        count, size, start = self._count, self._directory.tell(), self._offset
        yield from replay(self._directory)
        if count >= MAX_COUNT or start >= MAX_OFFSET:
            amounts = (count, count, size, start)
            yield struct.pack("<4sQ2H2L4Q", b"PK\6\6", 44, _VERSION, _VERSION, 0, 0, *amounts)
            yield struct.pack("<4sLQL", b"PK\6\7", 0, start + size, 1)
            count, start = 0xFFFF, 0xFFFFFFFF
        yield struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, count, count, size, start, 0)

    def _announce(self, path: str, *, method: int, sizes: tuple[int, int, int]) -> bytes:
        """`sizes` are the checksum, the packed size and the unpacked size."""
        name, offset, extra = path.encode(), self._offset, b""
        facts = (_VERSION, _IS_UTF8, method, self._time, self._date, *sizes, len(name))
        shared = struct.pack("<5H3LH", *facts)
        if offset >= MAX_OFFSET:
            offset, extra = 0xFFFFFFFF, struct.pack("<2HQ", 1, 8, offset)
        place = struct.pack("<4H2L", len(extra), 0, 0, 0, _PLAIN_FILE, offset)
        made_by = struct.pack("<H", _MADE_ON_UNIX | _VERSION)
        self._directory.write(b"PK\1\2" + made_by + shared + place + name + extra)
        header = b"PK\3\4" + shared + b"\0\0" + name
        self._offset += len(header) + sizes[1]
        self._count += 1
        return header


def replay(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while block := file.read(_BLOCK_BYTES):
        yield block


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
    fields = table.fields if table.model is Profile else table.dated_fields
    sources: dict[str, Any] = {} if table.model is Profile else {"id": F("uid")}
    for name, field in fields.items():
        if name in table.flags:
            sources[name] = ExpressionWrapper(table.flags[name], BooleanField())
        elif isinstance(field, Reference):
            sources[name] = F(f"{name}__uid")
        elif not isinstance(field, References) and name != "entries":
            sources[name] = F(name)
    # Django will not let an expression have the name of a field.
    aliased = {f"as_{name}": source for name, source in sources.items()}
    for page in list_pages(table.model.objects.of(closet), *table.file_fields, **aliased):
        lists = _gather_lists(table, keys=[row["pk"] for row in page])
        for row in page:
            record = {name: row[f"as_{name}"] for name in sources}
            record |= {name: bool(record[name]) for name in table.flags}
            record |= {name: by_key[row["pk"]] for name, by_key in lists.items()}
            if table.file_fields:
                record["files"] = pictures.list_paths(table, row)
            yield record


def _gather_lists(table: Table, *, keys: Sequence[int]) -> dict[str, dict[int, list[Any]]]:
    """What each of these rows has in other tables, by field and primary key."""
    lists: dict[str, dict[int, list[Any]]] = {}
    for name, field in table.fields.items():
        if isinstance(field, References):
            lists[name] = defaultdict(list)
            pairs = table.model.objects.filter(pk__in=keys).values_list("pk", f"{name}__uid")
            for key, uid in sorted(pair for pair in pairs if pair[1]):
                lists[name][key].append(uid)
    if table.model is Calendar:
        lists["entries"] = {
            key: list(
                CalendarEntry.objects.filter(calendar=key).order_by("pk").values(*_ENTRY_FIELDS)
            )
            for key in keys
        }
    return lists


def _write(value: object) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date | time) else str(value)


# Writes the closet as a CSV for spreadsheets. It can be imported again, but holds less.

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
    yield _BYTE_ORDER_MARK + _write_line(COLUMNS)
    for page in list_pages(Item.objects.of(closet).kept()):
        items = list(list_items(closet).filter(pk__in=[row["pk"] for row in page]).order_by("pk"))
        tallies = tally_wears(closet, items)
        for each in describe_items(closet, items):
            cells = _describe(each, tally=tallies.get(each.item.pk, Tally()), pictures=pictures)
            yield _write_line(cells.get(name, getattr(each.item, name, None)) for name in COLUMNS)


def _describe(described: Described, *, tally: Tally, pictures: SentPictures) -> dict[str, object]:
    item = described.item
    paths = pictures.list_paths(PHOTOS, vars(item.cover)) if item.cover else {}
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
    with TemporaryFile() as directory, TemporaryFile() as rest:
        zip = ZipStream(directory=directory, made_at=made_at)
        with closing(SentPictures(closet=closet, zip=zip)) as pictures:
            yield from filter(None, pictures.send_new())
            for rounds_left in reversed(range(_MAX_ROUNDS)):
                missing_before = pictures.missing_count
                # Into a file, so that the transaction does not last as long as the download.
                with freeze_view():
                    rest.writelines(pictures.send_new())
                    if pictures.missing_count == missing_before or not rounds_left:
                        rest.writelines(_write_documents(closet, zip, pictures, with_secrets))
                        break
        yield from replay(rest)
        yield from zip.finish()


def name_archive(closet: Closet) -> str:
    return f"wearly-{closet.profile.today.isoformat()}.zip"


def _write_documents(
    closet: Closet, zip: ZipStream, pictures: SentPictures, with_secrets: bool
) -> Iterator[bytes]:
    manifest = {"format": FORMAT, "version": VERSION, "tables": [each.name for each in TABLES]}
    yield from zip.compress(MANIFEST, [json.dumps(manifest, indent=2), "\n"])
    for table in TABLES:
        text = write_table(table, closet=closet, pictures=pictures, with_secrets=with_secrets)
        yield from zip.compress(table.path, text)
    yield from zip.compress(SHEET, write_sheet(closet, pictures=pictures))


def send_archive(*, closet: Closet, with_secrets: bool = True) -> StreamingHttpResponse:
    """Raises `Unavailable` if the picture store is down, while there is still time to say so."""
    blocks = stream_archive(closet=closet, with_secrets=with_secrets)
    headers = {
        "Content-Disposition": content_disposition_header(True, name_archive(closet)),
        "Cache-Control": "private, no-store",
        # Or nginx would gather the whole of it before sending any.
        "X-Accel-Buffering": "no",
    }
    content = chain([next(blocks)], blocks)
    return StreamingHttpResponse(content, content_type="application/zip", headers=headers)
