"""Changes the shared vocabulary: at an upgrade, and at the hands of staff."""

import uuid
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from django.db import connection, transaction

from wardrobe.models import (
    ColorRow,
    KeywordRow,
    KindRow,
    PaletteRow,
    VocabularyRevision,
    VocabularyRow,
)
from wardrobe.vocabulary.shipped import load_shipped_vocabulary


@transaction.atomic
def install_shipped_vocabulary() -> None:
    """Make the tables match the shipped files, except where staff have curated a row."""
    if VocabularyRevision._meta.db_table not in connection.introspection.table_names():
        return
    shipped = load_shipped_vocabulary()
    _install(KindRow, shipped.kinds, key="name")
    _install(ColorRow, shipped.colors, key="name")
    _install(PaletteRow, shipped.palettes, key="name")
    _install(KeywordRow, shipped.keywords, key="phrase")
    _announce_change()


@transaction.atomic
def curate_row(row: VocabularyRow) -> None:
    row.curated = True
    row.save()
    _announce_change()


@transaction.atomic
def delete_rows(rows: Iterable[VocabularyRow]) -> None:
    for row in rows:
        row.delete()
    _announce_change()


def _install(table: type[VocabularyRow], entries: Iterable[Any], *, key: str) -> None:
    rows = table._default_manager
    curated = set(rows.filter(curated=True).values_list(key, flat=True))
    by_key = {getattr(entry, key): entry for entry in entries if getattr(entry, key) not in curated}
    rows.filter(curated=False).delete()
    rows.bulk_create(_build_row(table, entry) for entry in by_key.values())


def _build_row(table: type[VocabularyRow], entry: Any) -> VocabularyRow:
    return table(**{name: value for name, value in asdict(entry).items() if value is not None})


def _announce_change() -> None:
    VocabularyRevision.objects.update_or_create(pk=1, defaults={"token": uuid.uuid4()})
