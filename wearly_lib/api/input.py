"""Reads a request's body and its fields strictly."""

import json
from collections.abc import Mapping
from difflib import get_close_matches
from typing import IO, Any

from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from rest_framework import exceptions, parsers, serializers

MAX_TEXT_LENGTH = 10_000
_MOST_NAMED = 20
_MISSPELT_FROM = 0.75


class JSONParser(parsers.JSONParser):
    """Bounds the depth of a body, and lets a byte-order mark pass. Django bounds its size."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            value = json.load(stream)
            # Half a surrogate pair is valid JSON, but no database or page can hold it.
            json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"The body is not usable JSON: {error}") from error
        return value


class StrictSerializer(serializers.Serializer[Any]):
    """Names a field that it does not know, where DRF would drop it in silence."""

    def get_fields(self) -> dict[str, Any]:
        """Text with no limit of its own gets the general one, which the schema then shows."""
        fields = super().get_fields()
        for field in fields.values():
            if isinstance(field, serializers.CharField) and not (
                field.max_length or field.read_only
            ):
                field.max_length = MAX_TEXT_LENGTH
                field.validators.append(MaxLengthValidator(MAX_TEXT_LENGTH))
        return fields

    def to_internal_value(self, data: Any) -> Any:
        if not isinstance(data, Mapping):
            problem = f"Send an object. {self._list_fields()}"
            raise serializers.ValidationError({"non_field_errors": [problem]})
        if problems := self._check_names(data):
            raise serializers.ValidationError(problems)
        values = super().to_internal_value(data)
        return self._keep_sent(values, form=data) if isinstance(data, QueryDict) else values

    def _keep_sent(self, values: Mapping[str, Any], *, form: QueryDict) -> dict[str, Any]:
        """DRF takes a field that a form left out for false or null, and no body for a form."""
        missing = {
            name: [field.error_messages["required"]]
            for name, field in self.fields.items()
            if field.required and name in values and name not in form
        }
        if missing and not self.partial:
            raise serializers.ValidationError(missing)
        return {name: value for name, value in values.items() if name in form}

    def _check_names(self, data: Mapping[str, Any]) -> dict[str, list[str]]:
        unknown = [name[:100] for name in data if name not in self.fields][:_MOST_NAMED]
        problems = {name: [f"There is no such field. {self._advise(name)}"] for name in unknown}
        for name, field in self.fields.items():
            # Only the last one would be read, and the others lost.
            is_file = isinstance(field, serializers.FileField) and isinstance(data, QueryDict)
            if is_file and len(data.getlist(name)) > 1:  # type: ignore[attr-defined]
                problems[name] = ["Send one file in each request."]
        return problems

    def _advise(self, name: str) -> str:
        close = get_close_matches(name.lower(), self._list_writable(), n=1, cutoff=_MISSPELT_FROM)
        return f"Did you mean “{close[0]}”?" if close else self._list_fields()

    def _list_fields(self) -> str:
        return f"The fields are: {', '.join(self._list_writable())}."

    def _list_writable(self) -> list[str]:
        return [name for name, field in self.fields.items() if not field.read_only]


def read_valid(
    serializer: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False
) -> Any:
    reader = serializer(data=data, partial=partial)
    reader.is_valid(raise_exception=True)
    return reader.validated_data


def refuse_nul(data: object, *, field: str = "non_field_errors") -> None:
    """For a body that no serializer reads. PostgreSQL cannot store this one character."""
    if isinstance(data, str) and "\0" in data:
        raise serializers.ValidationError({field: ["Null characters are not allowed."]})
    if isinstance(data, dict):
        for name, value in data.items():
            refuse_nul(value, field=name if field == "non_field_errors" else f"{field}.{name}")
    if isinstance(data, list):
        for value in data:
            refuse_nul(value, field=field)


def read_changes(serializer: type[serializers.Serializer[Any]], data: Any) -> Any:
    """Read the body of a PATCH. An `id` can be chosen only when adding, so it is ignored."""
    if isinstance(data, dict) and not isinstance(data, QueryDict):
        data = {name: value for name, value in data.items() if name != "id"}
    changes = read_valid(serializer, data, partial=True)
    changes.pop("id", None)
    return changes
