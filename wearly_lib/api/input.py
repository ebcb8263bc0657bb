"""Reads a request's fields strictly."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from rest_framework import serializers


class StrictSerializer(serializers.Serializer[Any]):
    """Names a field that it does not know, where DRF would drop it in silence."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping) and (unknown := [k for k in data if k not in self.fields]):
            raise serializers.ValidationError(
                {str(name)[:100]: ["There is no such field."] for name in unknown}
            )
        values = super().to_internal_value(data)
        if isinstance(data, QueryDict):
            # DRF takes a field that a form left out for false or null.
            return {name: value for name, value in values.items() if name in data}
        return values


def read_valid(
    serializer: type[serializers.Serializer[Any]], data: Any, *, partial: bool = False
) -> Any:
    reader = serializer(data=data, partial=partial)
    reader.is_valid(raise_exception=True)
    return reader.validated_data
