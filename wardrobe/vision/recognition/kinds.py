"""Ranks the kinds that a garment may be."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from wardrobe.vision.arrays import Floats
from wardrobe.vision.findings import Field, Guess
from wardrobe.vision.heads import load_head
from wardrobe.vocabulary.entries import Kind
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType


def predict_kinds(nearness: Floats, *, heads: Path, vocabulary: Vocabulary) -> dict[Kind, float]:
    """One head decides between types, and the other shares each type out among its kinds.

    A type whose kinds staff have all removed is left out, and its share counts as doubt.
    """
    types = load_head(Field.TYPE, heads).predict(nearness)
    kinds = {
        kind: chance
        for name, chance in load_head(Field.KIND, heads).predict(nearness).items()
        if (kind := vocabulary.find_kind(name))
    }
    totals = sum_by_type(_list_guesses(kinds))
    return {
        kind: types.get(kind.type, 0.0) * chance / totals[kind.type]
        for kind, chance in kinds.items()
    }


def rank_kinds(chances: Mapping[Kind, float], *, says: Mapping[Kind, float]) -> list[Guess]:
    """Blend the heads with a person's examples. First is the likeliest type's likeliest kind."""
    total = 1 + sum(says.values())
    guesses = _list_guesses(
        {kind: (chances.get(kind, 0) + says.get(kind, 0)) / total for kind in {**chances, **says}}
    )
    guesses.sort(key=lambda guess: -guess.probability)
    by_type = sum_by_type(guesses)
    best = max(guesses, key=lambda guess: by_type[guess.type], default=None)
    return sorted(guesses, key=lambda guess: guess is not best)


def sum_by_type(guesses: Iterable[Guess]) -> dict[ItemType, float]:
    """Shirt or blouse, it is surely a top."""
    totals: defaultdict[ItemType, float] = defaultdict(float)
    for guess in guesses:
        totals[guess.type] += guess.probability
    return totals


def _list_guesses(chances: Mapping[Kind, float]) -> list[Guess]:
    return [Guess(kind=k.name, type=k.type, probability=chance) for k, chance in chances.items()]
