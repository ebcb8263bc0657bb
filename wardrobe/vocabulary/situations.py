"""Situations, and the other things that ask something of an outfit."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from wardrobe.vocabulary.terms import Formality, Occasion, Setting

HINT = -1
DRESS_CODE_PRIORITY = 6
_GROWING = ("avoids", "never", "allows")
_PHRASES = ("phrases", "words", "hints")


@dataclass(frozen=True, kw_only=True)
class Demands:
    """Each entry is a description. situations.toml says what the lists mean."""

    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()
    prefers: tuple[str, ...] = ()
    avoids: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Situation(Demands):
    name: str
    label: str
    occasion: Occasion
    formality: Formality
    least: Formality
    most: Formality
    setting: Setting = Setting.INDOORS
    gist: str = ""
    why: str = ""
    allows: tuple[str, ...] = ()
    turns: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Keyword:
    """A phrase that names a situation. Among matches, the higher priority wins a tie."""

    phrase: str
    situation: str
    priority: int = 0


@dataclass(frozen=True, kw_only=True)
class SetWish(Demands):
    """A wish that is said in one of a few phrases. demands.toml says what the fields mean."""

    phrases: tuple[str, ...] = ()
    formality: Formality | None = None
    step: int = 0
    warmer_f: int = 0
    setting: Setting | None = None


class NeedText(NamedTuple):
    label: str
    description: str
    condition: str


def split_need(text: str) -> NeedText:
    """From "a tie: tie if not womenswear". With no label, the description is its own."""
    label, _colon, rest = text.rpartition(": ")
    description, _if, condition = rest.partition(" if ")
    return NeedText(label or description, description, condition)


def flatten(rows: Mapping[str, Mapping[str, Any]]) -> dict[str, dict[str, Any]]:
    """Each situation's own fields, with what it takes from the one that it is like."""
    flat: dict[str, dict[str, Any]] = {}
    for name, row in rows.items():
        own = {key: value for key, value in row.items() if key not in (*_PHRASES, "priority")}
        like = {**flat[own.pop("like")], "turns": []} if "like" in own else {}
        flat[name] = like | own
        for key in _GROWING:
            struck = own.get("never" if key == "allows" else "allows", ())
            kept = [each for each in like.get(key, ()) if each not in struck]
            flat[name][key] = list(dict.fromkeys([*kept, *own.get(key, ())]))
    return flat


def list_keywords(rows: Mapping[str, Mapping[str, Any]]) -> Iterator[Keyword]:
    for name, row in rows.items():
        for key, priority in zip(_PHRASES, (row.get("priority", 0), 0, HINT), strict=True):
            for phrase in row.get(key, ()):
                yield Keyword(phrase=phrase, situation=name, priority=priority)
