"""Serializer fields that read a value as people really write it."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

from rest_framework import serializers


class TermField(serializers.ChoiceField):
    """One of a closed set, whatever its case, and with spaces or hyphens for underscores."""

    def __init__(
        self, terms: Iterable[StrEnum], *, aliases: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        self._aliases = aliases or {}
        choices = [term.value for term in terms]
        problem = f"Use one of: {', '.join(choices)}."
        super().__init__(choices=choices, error_messages={"invalid_choice": problem}, **options)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            data = "_".join(data.lower().replace("-", " ").split())
            data = self._aliases.get(data, data)
        return super().to_internal_value(data)


class WordField(serializers.CharField):
    """Free text that is compared, so it is kept in lower case."""

    def to_internal_value(self, data: Any) -> str:
        return " ".join(super().to_internal_value(data).lower().split())


class SetField(serializers.ListField):
    """A list without repeats. A lone value counts as a list of one."""

    def to_internal_value(self, data: Any) -> list[Any]:
        values = super().to_internal_value([data] if isinstance(data, str) else data)
        return list(dict.fromkeys(values))


class CurrencyField(serializers.RegexField):
    def __init__(self, **options: Any) -> None:
        problem = {"invalid": "Use a three-letter code such as EUR."}
        super().__init__(r"^[A-Za-z]{3}$", error_messages=problem, **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).upper()
