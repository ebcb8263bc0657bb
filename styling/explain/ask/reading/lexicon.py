"""Looks a question's words up, in words.toml, the vocabulary and the person's item names."""

import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from styling.explain.ask.reading.periods import PERIOD_MARK
from wardrobe.vocabulary.lookup import Color, Kind, Vocabulary
from wardrobe.vocabulary.terms import Occasion, fold, split_stems, split_words

_LONGEST_PHRASE_IN_WORDS = 6
_RESPELT_FROM_LETTERS = 4
_RESPELT_FROM_LIKENESS = 0.82


class Sort(Enum):
    FILLER = auto()
    CUE = auto()
    FOREIGN = auto()
    WEATHER = auto()
    GROUP = auto()
    KIND = auto()
    COLOR = auto()
    QUALITY = auto()
    NAME = auto()
    OCCASION = auto()
    UNKNOWN = auto()


class Token(NamedTuple):
    """A filler has a `meaning` only if it is doubtful: the pattern in which it is harmless."""

    said: str
    sort: Sort
    meaning: str = ""


@cache
def load_words() -> Mapping[str, Any]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))


def split_phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",") if phrase.strip()]


@cache
def _index_words() -> Mapping[str, Token]:
    words = load_words()
    rows = [
        (words["fillers"], Sort.FILLER, ""),
        (PERIOD_MARK, Sort.FILLER, ""),
        *((said, Sort.FILLER, harmless) for said, harmless in words["doubtful"].items()),
        (words["foreign"]["words"], Sort.FOREIGN, ""),
        *((said, Sort.GROUP, members) for said, members in words["groups"].items()),
        *((said, Sort.QUALITY, name) for name, said in words["qualities"].items()),
        *((said, Sort.WEATHER, name) for name, said in words["weather"].items()),
        *((said, Sort.CUE, name) for name, said in words["cues"].items()),
    ]
    return {
        phrase: Token(phrase, sort, meaning)
        for said, sort, meaning in rows
        for phrase in split_phrases(said)
    }


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, *, names: Iterable[str]) -> None:
        self.vocabulary = vocabulary
        self._names = set(map(fold, names))
        self.name_stems = {stem for name in self._names for stem in split_stems(name)}

    def scan(self, text: str) -> list[Token]:
        words = [self._respell(word) for word in split_words(text)]
        tokens = []
        start = 0
        while start < len(words):
            ends = range(min(len(words), start + _LONGEST_PHRASE_IN_WORDS), start, -1)
            found = (self._look_up(" ".join(words[start:end])) for end in ends)
            token = next(filter(None, found), Token(words[start], Sort.UNKNOWN))
            tokens.append(token)
            start += len(token.said.split())
        return tokens

    def _look_up(self, phrase: str) -> Token | None:
        if token := _index_words().get(phrase):
            return token
        forms = (phrase, phrase.removesuffix("s"), phrase.removesuffix("es"), f"{phrase}s")
        if color := self.vocabulary.find_color(phrase):
            return Token(phrase, Sort.COLOR, color.name)
        if kind := next(filter(None, map(self.vocabulary.find_kind, forms)), None):
            return None if _is_a_described_group(phrase) else Token(phrase, Sort.KIND, kind.name)
        if phrase in self._names:
            return Token(phrase, Sort.NAME)
        keyword = self.vocabulary.find_keyword(split_stems(phrase))
        # A hint such as "getting my" is too slight to take words from the question.
        if keyword and keyword.priority < 0 and " " in phrase:
            return None
        if keyword and self._is_only_an_occasion(phrase):
            return Token(phrase, Sort.OCCASION)
        return None

    def _is_only_an_occasion(self, phrase: str) -> bool:
        """A keyword such as "dress up warm" must not swallow a garment or the weather."""
        tokens = [self._look_up(word) for word in phrase.split()] if " " in phrase else []
        return not any(
            each.sort in (Sort.GROUP, Sort.KIND, Sort.WEATHER) for each in tokens if each
        )

    def _is_an_occasion(self, word: str) -> bool:
        return (token := self._look_up(word)) is not None and token.sort == Sort.OCCASION

    def _respell(self, word: str) -> str:
        """A slip of the finger seldom changes the first letter, or the length by much."""
        known = _list_known_words()
        if len(word) < _RESPELT_FROM_LETTERS or word in known or self._look_up(word):
            return word
        if split_stems(word)[0] in self.name_stems:
            return word
        entries: tuple[Kind | Color, ...] = (*self.vocabulary.kinds, *self.vocabulary.colors)
        spelt = {w for each in entries for w in " ".join((each.name, *each.synonyms)).split()}
        spelt |= {*known, *(w for name in self._names for w in name.split())}
        near = sorted(w for w in spelt if w[0] == word[0] and abs(len(w) - len(word)) <= 1)
        # Kinds lend words that name an occasion alone, and "Spain" is no slip for "spin".
        near = [w for w in near if len(w) >= len(word) or not self._is_an_occasion(w)]
        swapped = [each for each in near if sorted(each) == sorted(word) and len(word) > 4]
        close = get_close_matches(word, near, n=1, cutoff=_RESPELT_FROM_LIKENESS)
        return next(iter(close or get_close_matches(word, swapped, n=1, cutoff=0.8)), word)


def _is_a_described_group(phrase: str) -> bool:
    """ "Wool coats" and "formal shoes" are all that are so, whatever their kinds."""
    quality, _space, noun = phrase.rpartition(" ")
    sorts = [token.sort for each in (quality, noun) if (token := _index_words().get(each))]
    return sorts == [Sort.QUALITY, Sort.GROUP] or (quality, sorts) == (
        Occasion.FORMAL,
        [Sort.GROUP],
    )


@cache
def _list_known_words() -> frozenset[str]:
    return frozenset(word for phrase in _index_words() for word in phrase.split())
