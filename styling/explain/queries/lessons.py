"""Reads the lessons and the glossary. A rule, term or lesson that does not exist is an error."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from styling.engine.packs import RULES
from styling.engine.verdict import Pack, Rule


@dataclass(frozen=True, kw_only=True)
class Definition:
    id: str
    name: str
    meaning: str


@dataclass(frozen=True, kw_only=True)
class Lesson:
    id: str
    title: str
    summary: str
    paragraphs: tuple[str, ...]
    exercise: str
    needs: tuple["Lesson", ...]
    rules: tuple[Rule, ...]
    terms: tuple[Definition, ...]

    @property
    def depth(self) -> int:
        """The length of the longest chain of lessons that comes before it."""
        return max((each.depth + 1 for each in self.needs), default=0)


@cache
def load_glossary() -> Mapping[str, Definition]:
    return {id: Definition(id=id, **row) for id, row in sorted(_read_file("glossary").items())}


@cache
def load_lessons() -> Mapping[str, Lesson]:
    """In reading order. A lesson can need only earlier ones, so there is never a cycle."""
    rules, glossary = {rule.id: rule for rule in RULES}, load_glossary()
    lessons: dict[str, Lesson] = {}
    for id, row in _read_file("lessons").items():
        lessons[id] = Lesson(
            id=id,
            title=row["title"],
            summary=row["summary"],
            paragraphs=tuple(row["text"].strip().split("\n\n")),
            exercise=row["exercise"],
            needs=tuple(lessons[each] for each in row.get("needs", ())),
            rules=tuple(rules[each] for each in row["rules"]),
            terms=tuple(glossary[each] for each in row["terms"]),
        )
    return lessons


def list_lessons_on(pack: Pack) -> list[Lesson]:
    return [each for each in load_lessons().values() if any(r.pack == pack for r in each.rules)]


def _read_file(name: str) -> dict[str, Any]:
    return tomllib.loads((files("styling.explain") / f"{name}.toml").read_text("utf-8"))
