"""Rules, their packs, and the verdicts that they give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class Pack:
    id: str
    title: str
    introduction: str

    def define(self, number: int, title: str, explanation: str) -> "Rule":
        return Rule(pack=self, number=number, title=title, explanation=explanation)


@dataclass(frozen=True, kw_only=True)
class Rule:
    pack: Pack
    number: int
    title: str
    explanation: str

    @property
    def id(self) -> str:
        return f"{self.pack.id}#R{self.number}"


class Quoted(str):
    """The person's own words, which the language contract leaves alone."""

    __slots__ = ()


class Verdict(NamedTuple):
    """What one rule decided. A tuple, because a large closet makes thousands per request.

    `message` is its own key, as in gettext, and `params` fill its braces. A verdict with no
    message only counts points.
    """

    rule: Rule
    points: int
    message: str = ""
    params: Mapping[str, object] = {}
