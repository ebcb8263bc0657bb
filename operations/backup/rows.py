"""Rows as JSON, and back. Django's own serialisers drop microseconds and know no older tables."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import islice
from typing import Any
from uuid import UUID

from django.db import models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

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


def _encode_value(value: object) -> str:
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case Decimal() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


def _decode_value(value: object, field: "models.Field[Any, Any]") -> object:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return models.Value(None, models.JSONField())
    return field.to_python(value)
