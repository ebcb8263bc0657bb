"""Descriptions of pieces by their traits, as in "dress + not mini | dress trousers"."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from functools import lru_cache

OR, AND, NOT = " | ", " + ", "not "


@dataclass(frozen=True, slots=True)
class Description:
    """It fits what has any trait in `single`, or meets any pair of has-all and has-none."""

    single: frozenset[str]
    joint: tuple[tuple[frozenset[str], frozenset[str]], ...]

    def fits(self, traits: Set[str]) -> bool:
        if not self.single.isdisjoint(traits):
            return True
        # A plain loop, because a large closet comes here thousands of times in a request.
        for has, lacks in self.joint:  # noqa: SIM110
            if has <= traits and lacks.isdisjoint(traits):
                return True
        return False

    @property
    def words(self) -> frozenset[str]:
        return self.single.union(*(has | lacks for has, lacks in self.joint))


def describe(texts: Iterable[str]) -> Description:
    """What fits any one of the texts."""
    return read_description(OR.join(texts))


@lru_cache(maxsize=4096)
def read_description(text: str) -> Description:
    ways = [way.split(AND) for way in text.split(OR) if way]
    single = frozenset(way[0] for way in ways if len(way) == 1 and not way[0].startswith(NOT))
    return Description(
        single,
        tuple(
            (
                frozenset(word for word in way if not word.startswith(NOT)),
                frozenset(word.removeprefix(NOT) for word in way if word.startswith(NOT)),
            )
            for way in ways
            if single.isdisjoint(way)
        ),
    )
