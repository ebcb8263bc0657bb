"""Offers the members of an enum to forms, models and serializers."""

from collections.abc import Iterable
from enum import StrEnum


def list_choices(members: Iterable[StrEnum]) -> list[tuple[str, str]]:
    return [(each.value, each.value.replace("_", " ").capitalize()) for each in members]
