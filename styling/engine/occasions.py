"""Reads the occasion out of a sentence or an event's title, by the keyword table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from styling.engine.pieces import FORMALITY_RANKS
from wardrobe.vocabulary.entries import Keyword
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Formality, Occasion
from wardrobe.vocabulary.words import split_stems

_LONGEST_PHRASE_IN_WORDS = 5
_NEGATIONS = frozenset(split_stems("not no non nothing isnt never without skip skipping"))
# In "gym after work", work only tells the time.
_ASIDES = frozenset(split_stems("after before post pre"))
_ASIDE_PENALTY = 5
_SHORTEST_ROOT = 4
_FILLERS = frozenset(split_stems("a an the my too very so that really super at to going for"))


@dataclass(frozen=True, kw_only=True)
class Reading:
    """`phrase` is the keyword that decided it."""

    occasion: Occasion
    formality: Formality
    phrase: str = ""
    comfort: bool = False


@dataclass(frozen=True, kw_only=True)
class _Match:
    keyword: Keyword
    start: int
    end: int
    preceded_by: str

    @property
    def specificity(self) -> int:
        aside = _ASIDE_PENALTY if self.preceded_by in _ASIDES else 0
        return self.end - self.start + self.keyword.priority - aside

    def contains(self, other: "_Match") -> bool:
        return other is not self and self.start <= other.start and other.end <= self.end


def read_occasion(text: str, vocabulary: Vocabulary) -> Reading | None:
    """The most specific phrase wins, then the best supported, then the dressier. None: not sure."""
    found = list(_find_matches(text=text, vocabulary=vocabulary))
    matches = [
        match
        for match in found
        if match.preceded_by not in _NEGATIONS and not any(each.contains(match) for each in found)
    ]
    if not matches:
        return None
    votes = Counter(match.keyword.occasion for match in matches)
    weights = {
        match.keyword: (match.specificity, votes[match.keyword.occasion]) for match in matches
    }
    leaders = [keyword for keyword in weights if weights[keyword] == max(weights.values())]
    winner = max(leaders, key=lambda each: (each.priority, FORMALITY_RANKS.get(each.formality, 0)))
    if winner.priority < 0 and any(each.occasion != winner.occasion for each in leaders):
        return None
    with_work = any(
        match.keyword.occasion == Occasion.WORK and match.preceded_by not in _ASIDES
        for match in matches
    )
    is_work_dinner = with_work and winner.occasion == Occasion.DINNER
    return Reading(
        occasion=winner.occasion,
        formality=Formality.BUSINESS if is_work_dinner else winner.formality,
        phrase=winner.phrase,
        comfort=winner.comfort,
    )


def _find_matches(*, text: str, vocabulary: Vocabulary) -> Iterator[_Match]:
    stems = split_stems(text)
    preceded_by = ""
    for start, stem in enumerate(stems):
        for end in range(start + 1, min(start + _LONGEST_PHRASE_IN_WORDS, len(stems)) + 1):
            if keyword := _look_up(stems[start:end], vocabulary=vocabulary):
                yield _Match(keyword=keyword, start=start, end=end, preceded_by=preceded_by)
        if stem not in _FILLERS:
            preceded_by = stem


def _look_up(stems: tuple[str, ...], *, vocabulary: Vocabulary) -> Keyword | None:
    """Words such as "tailgating" and "picnicking" need no entries of their own."""
    spellings = [stems]
    if len(stems) == 1 and (root := stems[0].removesuffix("ing")) != stems[0]:
        spellings += [
            (each,) for each in (root, f"{root}e", root[:-1]) if len(each) >= _SHORTEST_ROOT
        ]
    return next(filter(None, map(vocabulary.find_keyword, spellings)), None)
