"""Finds the few pieces that make the most outfits. Like the engine, it is pure.

The rules are asked once, for what each outfit takes. From there the search only compares sets.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from styling.engine import Request
from styling.engine.capsule import confine
from styling.engine.trial import Census, MainSet, Recipe
from wardrobe.vocabulary.terms import Slot

CAPSULE_SIZE = 12
# Pairs grow with the square of these, so only each slot's most versatile pieces are tried.
SHORTLISTS = {Slot.UPPER: 16, Slot.LOWER: 14, Slot.ONE_PIECE: 8, Slot.SHOES: 8}
# A day that few pieces suit adds its own best to each list.
BEST_OF_A_DAY = 3

_Ids = frozenset[str]


@dataclass(frozen=True, kw_only=True)
class Demand:
    """A sort of day that the capsule is for, and how many outfits are enough for it."""

    request: Request
    enough: int


def choose_capsule(demands: Sequence[Demand], *, size: int = CAPSULE_SIZE) -> _Ids:
    """Fewer than `size` if no more are of use. Every request has the same closet."""
    search = _Search(demands)
    # A dress is the quickest gain at every step, so a search that may take dresses can end with
    # nothing else, where as many separates would have made twice the outfits.
    starts = (search.grow(size=size, with_dresses=each) for each in (False, True))
    return max(map(search.improve, starts), key=search.rank)


class _Search:
    def __init__(self, demands: Sequence[Demand]) -> None:
        self._enough = [each.enough for each in demands]
        closet = demands[0].request.closet
        self._always = frozenset(piece.id for piece in closet if piece.always_worn)
        scores = [_score_pieces(each.request) for each in demands]
        self._points = Counter[str]()
        for day in scores:
            for by_id in day.values():
                self._points.update(by_id)
        narrowed = confine(closet, to=_shortlist(scores))
        self._recipes: dict[MainSet, list[tuple[int, Recipe]]] = {}
        for index, demand in enumerate(demands):
            for main, recipe in Census(replace(demand.request, closet=narrowed)).list_recipes():
                self._recipes.setdefault(main, []).append((index, recipe))
        choices = {e for recipes in self._recipes.values() for _, recipe in recipes for e in recipe}
        self._finishers = frozenset[str]().union(*choices)
        self._candidates = self._list_candidates(choices)

    def rank(self, chosen: _Ids) -> tuple[int, ...]:
        """First something for each day, then enough for each, and then the most outfits."""
        at_hand, counts, outfits = chosen | self._always, [0] * len(self._enough), 0
        for main in filter(at_hand.issuperset, self._recipes):
            days = [
                n for n, recipe in self._recipes[main] if not any(map(at_hand.isdisjoint, recipe))
            ]
            outfits += bool(days)
            for index in days:
                counts[index] += 1
        return (
            sum(map(bool, counts)),
            sum(map(min, counts, self._enough)),
            outfits,
            sum(counts),
            sum(self._points[id] for id in chosen),
        )

    def grow(self, *, size: int, with_dresses: bool) -> _Ids:
        """A whole outfit for each day, since no single piece gains anything until then."""
        dresses = {id for main in self._recipes if len(main) == 1 for id in main}
        barred = set() if with_dresses else dresses
        chosen: _Ids = frozenset()
        for index in range(len(self._enough)):
            grown = (
                self._complete(chosen | main, recipe)
                for main, recipes in self._recipes.items()
                for day, recipe in recipes
                if day == index and barred.isdisjoint(main)
            )
            fitting = (each for each in grown if len(each) <= size)
            chosen = max(fitting, key=lambda e: (-len(e), self.rank(e)), default=chosen)
        while len(chosen) < size and (rest := self._list_rest(chosen)):
            allowed = [each for each in rest if each not in barred] or rest
            chosen = max((chosen | {each} for each in allowed), key=self.rank)
        return chosen

    def improve(self, chosen: _Ids) -> _Ids:
        """Makes the best trade, for as long as one gains anything."""
        while True:
            best = max((chosen, *self._list_trades(chosen)), key=self.rank)
            if best == chosen:
                return chosen
            chosen = best

    def _list_trades(self, chosen: _Ids) -> Iterator[_Ids]:
        """One piece for another, or two coats or pairs of shoes for one and a piece to spare."""
        rest = self._list_rest(chosen)
        for old, new in product(sorted(chosen), rest):
            yield chosen - {old} | {new}
        for pair in combinations(sorted(chosen & self._finishers), 2):
            if merged := [chosen.difference(pair) | {e} for e in rest if e in self._finishers]:
                fewer = max(merged, key=self.rank)
                yield from (fewer | {new} for new in self._list_rest(fewer))

    def _list_rest(self, chosen: _Ids) -> list[str]:
        return [each for each in self._candidates if each not in chosen]

    def _complete(self, chosen: _Ids, recipe: Recipe) -> _Ids:
        for choice in recipe:
            if choice.isdisjoint(chosen | self._always):
                chosen |= {next(each for each in self._candidates if each in choice)}
        return chosen

    def _list_candidates(self, choices: set[_Ids]) -> list[str]:
        """Best first. Of coats or shoes that finish the very same outfits, two are plenty."""
        mains = {id for main in self._recipes for id in main}
        alike, candidates = Counter[frozenset[_Ids]](), []
        for id in sorted(mains | self._finishers, key=lambda id: (-self._points[id], id)):
            uses = frozenset(each for each in choices if id in each)
            alike[uses] += id not in mains
            if id in mains or (alike[uses] <= 2 and id not in self._always):
                candidates.append(id)
        return candidates


_Scores = Mapping[Slot, Mapping[str, int]]


def _score_pieces(request: Request) -> _Scores:
    """The points of whatever could be worn that day, under the first slot that it could fill."""
    census = Census(request)
    scores: dict[Slot, dict[str, int]] = {slot: {} for slot in Slot}
    for piece in request.closet:
        for slot in piece.slots:
            if (points := census.score(piece, slot)) is not None:
                scores[slot][piece.id] = points
                break
    return scores


def _shortlist(scores: Sequence[_Scores]) -> set[str]:
    kept = set[str]()
    for slot in Slot:
        days = [each[slot] for each in scores]
        kept.update(_list_best(days)[: SHORTLISTS.get(slot)])
        kept.update(id for day in days for id in _list_best([day])[:BEST_OF_A_DAY])
    return kept


def _list_best(days: Sequence[Mapping[str, int]]) -> list[str]:
    """By how many of the days each piece suits, and then how well."""

    def rank(id: str) -> tuple[int, int, str]:
        points = [day[id] for day in days if id in day]
        return -len(points), -sum(points), id

    return sorted({id for day in days for id in day}, key=rank)
