"""The terms in which the archive's tables are declared, and the checks of their values."""

import base64
import dataclasses
import math
import struct
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Any, TypeAlias

from django.db import models
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from accounts.models import OwnedRow
from transfer.entries import INVALID, Entry, explain

Field: TypeAlias = "serializers.Field[Any, Any, Any, Any]"
Fields: TypeAlias = "Mapping[str, Field]"

# Far enough from the ends of the calendar for any arithmetic that a page does.
_USUAL_YEARS = range(1970, 2200)
_MAX_EMBEDDING_BYTES = 16 * 1024
_MAX_LINKS = 5000


def borrow(shape: type[serializers.Serializer[Any]], names: str) -> Fields:
    """The API's own fields, so that an archive can store nothing that a request could not."""
    fields = shape().fields
    return {name: fields[name] for name in names.split()}


def text(length: int) -> serializers.CharField:
    return serializers.CharField(max_length=length, allow_blank=True, trim_whitespace=False)


def list_of(child: Field, *, at_most: int, at_least: int = 0) -> serializers.ListField:
    return serializers.ListField(child=child, min_length=at_least, max_length=at_most)


def object_of(*, is_required: bool = True, **fields: Field) -> Field:
    shape: Field = type("Shape", (serializers.Serializer,), fields)(required=is_required)
    return shape


class IdText(serializers.UUIDField):
    """An id inside a JSON value."""

    def to_internal_value(self, data: Any) -> Any:
        return str(super().to_internal_value(data))


class Day(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        day = super().to_internal_value(value)
        if day.year not in _USUAL_YEARS:
            raise ValidationError(_("This date is too far away."))
        return day


class DayText(Day):
    """A date inside a JSON value."""

    def to_internal_value(self, value: Any) -> Any:
        return super().to_internal_value(value).isoformat()


class Moment(serializers.CharField):
    def __init__(self, *, years: range = _USUAL_YEARS) -> None:
        super().__init__()
        self._years = years

    def run_validation(self, data: Any = None) -> Any:
        try:
            moment = datetime.fromisoformat(super().run_validation(data))
        except ValueError:
            moment = None
        if not (moment and moment.tzinfo and moment.year in self._years):
            raise ValidationError(_("Use a time such as 2024-03-25T07:30:00+00:00."))
        return moment.astimezone(UTC)


class Number(serializers.FloatField):
    """Unlike its parent, it refuses NaN and leaves a whole number whole."""

    def __init__(self, lowest: float, highest: float, **options: Any) -> None:
        super().__init__(min_value=lowest, max_value=highest, **options)

    def to_internal_value(self, data: Any) -> Any:
        if not (type(data) is int or (type(data) is float and math.isfinite(data))):
            self.fail("invalid")
        return data


class Embedding(serializers.CharField):
    """Half-precision numbers in base 64."""

    def run_validation(self, data: Any = None) -> Any:
        try:
            packed = base64.b64decode(super().run_validation(data), validate=True)
            numbers = struct.iter_unpack("<e", packed)
            if len(packed) <= _MAX_EMBEDDING_BYTES and all(abs(each) <= 1 for (each,) in numbers):
                return packed
        except (ValueError, struct.error):
            pass
        raise ValidationError(_("This is not an embedding."))


class EmbeddingText(Embedding):
    """One inside a JSON value."""

    def run_validation(self, data: Any = None) -> Any:
        return base64.b64encode(super().run_validation(data)).decode()


_BY_COLUMN: Mapping[type, Callable[[], Field]] = {
    models.BooleanField: serializers.BooleanField,
    models.DateField: Day,
    models.DateTimeField: Moment,
    models.TimeField: serializers.TimeField,
}


def read_values(
    entry: Entry, record: Mapping[str, Any], *, fields: Fields, required: tuple[str, ...] = ()
) -> None:
    """A bad value costs only itself, unless the record is nothing without it."""
    for name, field in fields.items():
        try:
            if record.get(name) not in (None, ""):
                entry.values[name] = field.run_validation(record[name])
            elif name in required:
                field.fail("required")
        except INVALID as error:
            if name in required:
                entry.problem = f"{name}: {explain(error)}"
            else:
                cause = {"name": name, "cause": explain(error)}
                entry.notes.append(_("Its “%(name)s” was left out. %(cause)s") % cause)


FORMAT = "wearly-archive"
# Raise it only for a change that an older Wearly would misread. A new field or table is not one.
VERSION = 1

MANIFEST = "wearly.json"
SHEET = "items.csv"
# In the manifest, if there are any: the names of the pieces and wishes that lack a picture's file.
MISSING = "missing_pictures"


@dataclass(frozen=True, kw_only=True)
class Table:
    """A record is `id`, `created_at` and `fields`, which have their names on the model."""

    name: str
    model: type[OwnedRow]
    # The names of the fields whose columns say all that there is to check.
    plain: str = ""
    checked: Fields = dataclasses.field(default_factory=dict)
    required: tuple[str, ...] = ()
    # A row that agrees in these is the same thing under another id.
    same_by: tuple[str, ...] = ()
    # Raises `ValidationError` for a row whose values are valid alone but not together.
    check: Callable[[Any], None] = lambda row: None
    max_rows: int | None = None
    is_part: bool = False

    # Fields that the model lacks, each true where its condition holds.
    flags: Mapping[str, models.Q] = dataclasses.field(default_factory=dict)
    # Model fields that hold storage keys. A record has `files`, with paths in the ZIP, for them.
    file_fields: tuple[str, ...] = ()

    @cached_property
    def fields(self) -> Fields:
        plain = {name: _check_as(self.model._meta.get_field(name)) for name in self.plain.split()}
        return {
            **self.checked,
            **plain,
            **{name: serializers.BooleanField() for name in self.flags},
        }

    @cached_property
    def links(self) -> Mapping[str, Any]:
        """The columns for which a record has the id of another record, or a list of ids."""
        columns = map(self.model._meta.get_field, self.plain.split())
        return {column.name: column for column in columns if column.is_relation}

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


def _check_as(column: Any) -> Field:
    if column.is_relation:
        id = serializers.UUIDField()
        return list_of(id, at_most=_MAX_LINKS) if column.many_to_many else id
    return text(column.max_length) if column.max_length else _BY_COLUMN[type(column)]()
