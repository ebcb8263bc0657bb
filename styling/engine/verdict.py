"""Rules, their packs, the verdicts that they give, and the scale that all points share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, kw_only=True)
class Source:
    """Something to read, and what it does and does not support."""

    title: str
    url: str
    supports: str


@dataclass(frozen=True, kw_only=True)
class Pack:
    """`rests_on` tells evidence from convention and from Wearly's own choices."""

    id: str
    title: str
    introduction: str
    rests_on: str = field(default="", compare=False)
    sources: tuple[Source, ...] = field(default=(), compare=False)

    def define(self, number: int, title: str, explanation: str) -> "Rule":
        id = f"{self.id}#R{number}"
        return Rule(id=id, pack=self, number=number, title=title, explanation=explanation)


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    pack: Pack
    number: int
    title: str
    explanation: str


class Quoted(str):
    """The person's own words, which the language contract leaves alone."""

    __slots__ = ()


class Phrase(NamedTuple):
    """An id from messages.toml. A parameter is a text, a number, a phrase or a list of them."""

    message: str
    params: Mapping[str, object] = {}


class Verdict(NamedTuple):
    """What one rule decided. A tuple, because a large closet makes thousands per request.

    `message` and `params` are as in a `Phrase`. A verdict with no message only counts points.
    """

    rule: Rule
    points: int
    message: str = ""
    params: Mapping[str, object] = {}


# From here down is the order in which things outrank each other.
# What an outfit gains by meeting a need, by who asks.
FOR_THE_PERSON = 1000
# For what nobody would wear, such as a sweater over a sweater. Only the person outranks it.
NEVER = -500
FOR_THE_CODE = 300
FOR_THE_WEATHER = 150
IF_OWNED = 100
# What a piece loses when it is let in although the code, or only the season, is against it.
FORBIDDEN_BY_CODE = -90
AVOIDED = -60
OUT_OF_RANGE = -40
OUT_OF_SEASON = -25
# Outfits this close to the best are about equally good, and freshness chooses among them.
MARGIN = 10
# What a piece loses for being clearly wrong for the occasion or the weather.
MISFIT = -20
# Too far behind to be chosen for freshness, yet better than repeating an outfit.
LAST_RESORT = -MARGIN - 4
# An outfit may fall this far behind to avoid a repeat: anything short of a misfit.
VARIETY_MARGIN = -MISFIT - 1
# After a rejection, the other pieces stay until the outfit falls this far behind.
STAYING_MARGIN = 30
# Colour, profile and taste together span less than one misfit.
PERSONAL_FLOOR = -14
PERSONAL_CEILING = 5
