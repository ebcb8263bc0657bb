"""Reads a closet's rows a page at a time, and from one moment."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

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
