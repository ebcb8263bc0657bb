"""Which fields name files in the picture store."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from accounts.models import OwnedRow
from styling.advice.models import Appraisal
from transfer.archive.tables import TABLES
from transfer.models import Import

_KEY_FIELDS: dict[type[OwnedRow], tuple[str, ...]] = {
    **{table.model: table.file_fields for table in TABLES if table.file_fields},
    Appraisal: ("picture", "cutout"),
    Import: ("parts",),
}
_KEY_FIELDS_BY_LABEL = {model._meta.label: fields for model, fields in _KEY_FIELDS.items()}


def list_stored_keys(closet_ids: Collection[int]) -> Iterator[str]:
    for model, fields in _KEY_FIELDS.items():
        for row in model.objects.filter(closet__in=closet_ids).values(*fields):
            yield from find_keys(row, label=model._meta.label)


def find_keys(row: Mapping[str, Any], *, label: str) -> Iterator[str]:
    """A field holds one key, a list of them, or keys by rendition."""
    for field in _KEY_FIELDS_BY_LABEL.get(label, ()):
        value = row.get(field) or []
        if isinstance(value, str):
            yield value
        else:
            yield from filter(None, value.values() if isinstance(value, dict) else value)
