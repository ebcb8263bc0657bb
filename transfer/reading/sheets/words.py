"""Looks up the words in words.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from wardrobe.details import DETAILS
from wardrobe.vocabulary.terms import fold


@cache
def list_words(group: str) -> Mapping[str, tuple[str, ...]]:
    """The folded words for each value of a group, in the file's order."""
    groups = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
    for name in (name for name, each in DETAILS.items() if each.in_sheets):
        groups["headings"].setdefault(name, name)
    return {value: tuple(map(fold, words.split(","))) for value, words in groups[group].items()}


def find_meaning(text: str, *, group: str) -> str | None:
    return _index(group).get(fold(text))


@cache
def _index(group: str) -> dict[str, str]:
    by_value = list_words(group).items()
    return {word: value for value, words in by_value for word in (fold(value), *words)}
