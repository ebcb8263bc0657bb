"""The terms in which the archive's tables are declared. docs/import-export.md is the promise."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from transfer.archive.fields import Fields, Moment
from wearly_lib.ownership import OwnedRow

FORMAT = "wearly-archive"
# Raise it only for a change that an older Wearly would misread. A new field or table is not one.
VERSION = 1

MANIFEST = "wearly.json"
SHEET = "items.csv"


@dataclass(frozen=True, kw_only=True)
class Table:
    """A record is `id`, `created_at` and `fields`, which have their names on the model."""

    name: str
    model: type[OwnedRow]
    fields: Fields
    required: tuple[str, ...] = ()
    # A row that agrees in these is the same thing under another id.
    same_by: tuple[str, ...] = ()
    # Raises `ValidationError` for a row whose values are valid alone but not together.
    check: Callable[[Any], None] = lambda row: None
    max_rows: int | None = None
    is_part: bool = False

    # Fields that the model lacks, each true where its condition holds.
    flags: Mapping[str, Q] = field(default_factory=dict)
    # Model fields that hold storage keys. A record has `files`, with paths in the ZIP, for them.
    file_fields: tuple[str, ...] = ()
    # Model fields that mean nothing on another server, or that follow from the rest.
    left_out: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return f"data/{self.name}.json"

    @property
    def dated_fields(self) -> Fields:
        return {"created_at": Moment(), **self.fields}

    def list_keys(self, row: Mapping[str, Any]) -> dict[str, str]:
        """A row's storage keys by label, in an order that does not depend on the database."""
        keys: dict[str, str] = {}
        for name in self.file_fields:
            keys |= row[name] if isinstance(row[name], dict) else {name: row[name]}
        return {label: keys[label] for label in sorted(keys, reverse=True) if keys[label]}
