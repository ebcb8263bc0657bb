"""Writes one table's rows as the archive's JSON."""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, time
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, F

from accounts.models import Closet, Profile
from styling.models import Calendar, CalendarEntry
from transfer.archive.fields import Reference, References
from transfer.archive.format import Table
from transfer.archive.pictures import SentPictures
from transfer.archive.rows import list_pages
from wearly_lib.encryption import Unreadable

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
