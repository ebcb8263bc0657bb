"""Reads a search, and says how well a piece's words answer it. The device has this too."""

import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

from wardrobe.vocabulary.lookup import Color, Kind, Vocabulary
from wardrobe.vocabulary.terms import split_words

# How much each word counts, from 0 to 1. One with a colon is a kind, a colour, a type or a trait.
Weights: TypeAlias = Mapping[str, float]

MAX_WORDS = 12
# A little under a kind or a colour, so that "shirt" finds shirts before T-shirts.
LITERAL = 0.95
OTHER_WORD, KINDRED, BEGINNING, MISSPELT, IN_PASSING = 0.85, 0.6, 0.7, 0.8, 0.6
# A whole word of the vocabulary, such as "tan", is seldom the start of another, such as "tank".
BEGINNING_OF_ANOTHER = 0.3
SHORTEST_MISSPELT, LONGEST_PHRASE = 4, 3


@cache
def read_search_file() -> dict[str, Any]:
    data = tomllib.loads((files(__package__) / "data" / "search.toml").read_text("utf-8"))
    also: dict[str, list[str]] = {}
    for meaning, words in data["also"].items():
        for word in words.split():
            also.setdefault(stem(word), []).append(meaning if ":" in meaning else stem(meaning))
    return {"fillers": data["fillers"].split(), "also": also}


def stem(word: str) -> str:
    """The same for a word and its plural."""
    if len(word) <= 3 or word.endswith("ss"):
        return word
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return word.removesuffix("s")


def list_words(
    *,
    plain: Iterable[str | None],
    in_passing: Iterable[str | None],
    kind: Kind | None,
    type: str,
    colors: Iterable[Mapping[str, Any]],
    traits: Iterable[str],
) -> dict[str, float]:
    """What a piece answers to. Its main colour counts for more than the others."""
    weighed = [(word, IN_PASSING) for word in _stem_all(in_passing)]
    weighed += [(word, 1.0) for word in (*_stem_all(plain), f"type:{type}")]
    weighed += [(f"trait:{trait}", 1.0) for trait in traits]
    if kind:
        weighed += [(f"kind:{kind.name}", 1.0), *((f"kind:{e}", OTHER_WORD) for e in kind.traits)]
        weighed += [
            (word, BEGINNING_OF_ANOTHER)
            for word in _stem_all(e for e in kind.synonyms if " " not in e)
        ]
    for number, color in enumerate(colors):
        names = (f"color:{color['name']}", f"basic:{color['basic']}")
        words = (*names, *_stem_all([color["name"], color["basic"]]))
        weighed += [(word, IN_PASSING if number else 1.0) for word in words]
    return dict(sorted(weighed, key=lambda each: each[1]))


def read_search(
    text: str, *, vocabulary: Vocabulary, known: Collection[str], real: Collection[str] = ()
) -> dict[str, Weights]:
    """For each word that matters, what would answer it.

    `known` are the words of the closet, and `real` any others that are no slip of the thumb.
    """
    typed = split_words(text)[:MAX_WORDS]
    words = [word for word in typed if word not in read_search_file()["fillers"]] or list(typed)
    terms: dict[str, Weights] = {}
    for word in words:
        meanings = [*_explain(word, vocabulary), *_explain_phrases(word, typed, vocabulary)]
        is_real = bool(meanings) or stem(word) in real
        begun = BEGINNING_OF_ANOTHER if meanings else BEGINNING
        found = [(each, begun) for each in known if each.startswith(stem(word)) and ":" not in each]
        if not (found or is_real) and len(word) >= SHORTEST_MISSPELT:
            for meant in _respell(word, among=[*known, *real, *_list_names(vocabulary)]):
                guessed = [(stem(meant), 1.0), *_explain(meant, vocabulary)]
                found += [(each, MISSPELT * weight) for each, weight in guessed]
        terms[word] = dict(
            sorted([*found, *meanings, (stem(word), LITERAL)], key=lambda each: each[1])
        )
    return terms


def weigh(term: Weights, *, words: Weights) -> float:
    """Two faint likenesses in a row, as from "shirt" through "shirtdress" to a dress, are none."""
    best = max((term[word] * words[word] for word in term.keys() & words.keys()), default=0.0)
    return best if best > 0.1 else 0.0


def _explain(text: str, vocabulary: Vocabulary) -> Iterator[tuple[str, float]]:
    yield from ((each, OTHER_WORD) for each in read_search_file()["also"].get(stem(text), ()))
    for form in (text, stem(text), f"{text}s"):
        if kind := vocabulary.find_kind(form):
            yield f"kind:{kind.name}", 1.0
            break
    if color := vocabulary.find_color(text):
        yield f"color:{color.name}", 1.0
        yield f"basic:{color.basic}", OTHER_WORD if color.name == color.basic else KINDRED


def _explain_phrases(
    word: str, typed: tuple[str, ...], vocabulary: Vocabulary
) -> Iterator[tuple[str, float]]:
    """Such as "dark grey", which is charcoal, for either of its words."""
    for length in range(2, LONGEST_PHRASE + 1):
        for start in range(len(typed) - length + 1):
            if word in (phrase := typed[start : start + length]):
                yield from _explain(" ".join(phrase), vocabulary)


def _respell(word: str, *, among: Iterable[str]) -> set[str]:
    """Those that are a letter away: one more, one fewer, one other, or two swapped."""
    own = _drop_letters(word) | _drop_letters(stem(word))
    near = (each for each in among if abs(len(each) - len(word)) <= 2 and each[:1] == word[:1])
    return {each for each in near if not own.isdisjoint(_drop_letters(each))}


def _drop_letters(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def _list_names(vocabulary: Vocabulary) -> Iterator[str]:
    yield from read_search_file()["also"]
    entries: tuple[Kind | Color, ...] = (*vocabulary.kinds, *vocabulary.colors)
    for each in entries:
        yield from (name for name in (each.name, *each.synonyms) if name.isalpha())


def _stem_all(texts: Iterable[str | None]) -> list[str]:
    return [stem(word) for text in texts if text for word in split_words(text)]
