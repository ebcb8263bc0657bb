"""Reads the vocabulary that ships in `data/`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from wardrobe.vocabulary import terms
from wardrobe.vocabulary.entries import Color, Keyword, Kind, Palette
from wardrobe.vocabulary.lookup import Vocabulary

_TERMS: Mapping[str, type[terms.Term]] = {
    "basic": terms.BasicColor,
    "extra_tags": terms.Occasion,
    "family": terms.ColorFamily,
    "formality": terms.Formality,
    "hem": terms.Hem,
    "neckline": terms.Neckline,
    "occasion": terms.Occasion,
    "seasons": terms.Season,
    "sleeve": terms.Sleeve,
    "slot": terms.Slot,
    "style": terms.Style,
    "type": terms.ItemType,
}


@cache
def load_shipped_vocabulary() -> Vocabulary:
    return Vocabulary(
        kinds=tuple(
            Kind(name=name, **read_fields({"label": name.capitalize()} | row))
            for name, row in _read_file("kinds").items()
        ),
        colors=tuple(
            Color(name=name, **read_fields(row)) for name, row in _read_file("colors").items()
        ),
        palettes=tuple(
            Palette(name=name, **read_fields(row)) for name, row in _read_file("palettes").items()
        ),
        keywords=tuple(
            Keyword(phrase=phrase, **read_fields({k: v for k, v in row.items() if k != "phrases"}))
            for row in _read_file("keywords")["group"]
            for phrase in row["phrases"]
        ),
    )


def read_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    """Turn an entry's plain strings and lists into the terms and tuples that it is built from."""
    return {name: _read_value(value, _TERMS.get(name)) for name, value in row.items()}


def _read_value(value: Any, term: type[terms.Term] | None) -> Any:
    if isinstance(value, list):
        return tuple(_read_value(each, term) for each in value)
    if term is None:
        return value
    return term(value) if value else None


def _read_file(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (files("wardrobe.vocabulary") / "data" / f"{name}.toml").read_text("utf-8")
    )
