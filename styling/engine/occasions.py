"""Reads the occasion out of a sentence or an event's title, by the keyword table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.spelling import respell
from wardrobe.vocabulary.entries import Keyword
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Formality, Occasion
from wardrobe.vocabulary.words import fold, split_stems

LONGEST_PHRASE_IN_WORDS = 5
SHORTEST_ROOT = 4
NEGATIONS = frozenset(
    split_stems("not no non nothing isnt never without skip skipping skipped dont cant wont")
)
FILLERS = frozenset(
    split_stems("a an the my too very so that really super at to going go for want need have be")
    + split_stems("anything feel like in into")
)
# In "gym after work", work only tells the time.
ASIDES = frozenset(split_stems("after before post pre"))
ASIDE_PENALTY = 5
# "My son's football" is watched, not played.
PLAYERS = frozenset(split_stems("kids sons daughters childs childrens nephews nieces"))
EVENING = frozenset({"tonight", "evening"})
_TO_ITS_END = r".*?(?= (then|followed by|and|before|after)\b|$)"
_BOUGHT = r"gifts?|presents?|cards?|invit\w+"
REWORDINGS = (
    (re.compile(r"\b(instead of|rather than)\b"), "not"),
    (re.compile(r"\b(\w+) ((is|was|got|has been) )?(cancell?ed|called off|postponed)\b"), r"no \1"),
    # Turns of phrase that only borrow a keyword.
    (re.compile(r"\b(runn?(ing)? (late|behind)|(up to|out of|due) date|\w+s sake)\b"), ""),
    (re.compile(r"\b(work(ing)? out (what|how|which)|(would|will|that|might) works?)\b"), ""),
    # Getting ready for an occasion is an errand.
    (
        re.compile(
            r"^(to ?do |reminder )?(buy|order|book|reserve|pay|rsvp|cancel|renew|shop(ping)? for) "
            r"(?!(in|club|group|launch|signing|fair|tour|reading|review|rise|day|team)\b)"
            rf"{_TO_ITS_END}|^(collect|pick up|drop off|return|wrap|send) (\w+ ){{0,2}}"
            rf"({_BOUGHT}|flowers|cake|suit|dress|tickets?) for {_TO_ITS_END}"
            r"|\b(wedding|funeral|graduation|christening|prom|gala|anniversary|party) "
            rf"({_BOUGHT}|planning|(dress |suit )?(fitting|shopping))\b"
        ),
        "errand",
    ),
)
LATER = re.compile(r"\b(?:then|followed by)\b")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """`phrase` is the keyword that decided it."""

    occasion: Occasion
    formality: Formality
    phrase: str = ""
    comfort: bool = False


AT_EASE = Reading(occasion=Occasion.CASUAL, formality=Formality.CASUAL)


@dataclass(frozen=True, kw_only=True)
class _Match:
    keyword: Keyword
    start: int
    end: int
    preceded_by: str

    @property
    def specificity(self) -> int:
        aside = ASIDE_PENALTY if self.preceded_by in ASIDES else 0
        # A hint never outweighs a phrase that names an occasion, however long it is.
        length = 1 if self.keyword.priority == -1 else self.end - self.start
        return length + self.keyword.priority - aside

    def contains(self, other: "_Match") -> bool:
        return other is not self and self.start <= other.start and other.end <= self.end


def read_occasion(text: str, vocabulary: Vocabulary) -> Reading | None:
    """None means not sure. Of two things in a day, the first is the one to get dressed for.

    An errand gives way to whatever follows it, and anything gives way to a formal occasion.
    """
    words = fold(text)
    for pattern, replacement in REWORDINGS:
        words = pattern.sub(replacement, words)
    parts = (_read_part(split_stems(part), vocabulary=vocabulary) for part in LATER.split(words))
    return min(
        filter(None, parts),
        key=lambda each: (each.occasion != Occasion.FORMAL, each.occasion == Occasion.CASUAL),
        default=None,
    )


def _read_part(stems: Sequence[str], *, vocabulary: Vocabulary) -> Reading | None:
    stems = tuple(each if vocabulary.find_keyword((each,)) else respell(each) for each in stems)
    found = list(_find_matches(stems, vocabulary=vocabulary))
    whole = [match for match in found if not any(each.contains(match) for each in found)]
    matches = [match for match in whole if match.preceded_by not in NEGATIONS]
    if not matches:
        return AT_EASE if any(each.keyword.phrase == "formal" for each in whole) else None
    if (winner := _choose(matches)) is None:
        return None
    keyword = winner.keyword
    if keyword.occasion == Occasion.GYM and winner.start and stems[winner.start - 1] in PLAYERS:
        return AT_EASE
    # "Friends tonight" could be the sofa or a club.
    if keyword.priority == -1 and keyword.occasion != Occasion.DINNER and EVENING & set(stems):
        return None
    return Reading(
        occasion=keyword.occasion,
        formality=_settle_formality(keyword, matches=matches),
        phrase=keyword.phrase,
        comfort=keyword.comfort,
    )


def _choose(matches: Sequence[_Match]) -> _Match | None:
    """The most specific phrase wins, then the best supported, then the dressier."""
    votes = Counter(match.keyword.occasion for match in matches)
    weights = {match: (match.specificity, votes[match.keyword.occasion]) for match in matches}
    heaviest = max(weights.values())
    leaders = [match for match in matches if weights[match] == heaviest]
    winner = max(
        leaders, key=lambda e: (e.keyword.priority, FORMALITY_RANKS.get(e.keyword.formality, 0))
    )
    is_disputed = any(each.keyword.occasion != winner.keyword.occasion for each in leaders)
    return None if is_disputed and winner.keyword.priority < 0 else winner


def _settle_formality(winner: Keyword, *, matches: Sequence[_Match]) -> Formality:
    others = [match.keyword for match in matches if match.preceded_by not in ASIDES]
    if winner.occasion in (Occasion.WORK, Occasion.DINNER):
        for said in (each for each in others if each.phrase in ("casual", "smart casual")):
            return said.formality
    if winner.occasion == Occasion.DINNER and any(e.occasion == Occasion.WORK for e in others):
        return Formality.BUSINESS
    return winner.formality


def _find_matches(stems: tuple[str, ...], *, vocabulary: Vocabulary) -> Iterator[_Match]:
    preceded_by = ""
    for start, stem in enumerate(stems):
        for end in range(start + 1, min(start + LONGEST_PHRASE_IN_WORDS, len(stems)) + 1):
            if keyword := _look_up(stems[start:end], vocabulary=vocabulary):
                yield _Match(keyword=keyword, start=start, end=end, preceded_by=preceded_by)
        if stem not in FILLERS:
            preceded_by = stem


def _look_up(stems: tuple[str, ...], *, vocabulary: Vocabulary) -> Keyword | None:
    """Words such as "tailgating" and "picnicking" need no entries of their own."""
    if (exact := vocabulary.find_keyword(stems)) or len(stems) > 1 or stems[0][-3:] != "ing":
        return exact
    root = stems[0].removesuffix("ing")
    roots = [(each,) for each in (root, f"{root}e", root[:-1]) if len(each) >= SHORTEST_ROOT]
    # A hint is too weak to stretch: a booking has nothing to do with books.
    found = filter(None, map(vocabulary.find_keyword, roots))
    return next((each for each in found if each.priority >= 0), None)
