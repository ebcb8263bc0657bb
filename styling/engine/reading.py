"""Finds the situation in a sentence or an event's title."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_lowercase

from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.rewording import reword
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.situations import DRESS_CODE_PRIORITY, HINT, Keyword, Situation
from wardrobe.vocabulary.terms import Formality, Occasion, split_stems

# As stems. The list is short, because a slip in just any keyword is too often another word.
COMMON_WORDS = (
    *("work", "office", "meeting", "interview", "presentation", "conference", "busines"),
    *("casual", "shopping", "grocery", "grocerie", "errand", "coffee", "brunch", "airport"),
    *("supermarket", "barbecue", "dinner", "restaurant", "cocktail", "anniversary", "theatre"),
    *("reservation", "gym", "yoga", "workout", "exercise", "pilate", "fitnes", "swimming"),
    *("wedding", "funeral", "formal", "graduation", "ceremony", "christening"),
)
MAY_LOSE_A_LETTER_FROM = 6
MAY_CHANGE_A_LETTER_FROM = 8
REAL_WORDS = frozenset(
    {"causal", "bunch", "diner", "plate", "stopping"}
    | {"shipping", "skimming", "slimming", "gradation", "forma"}
)


@cache
def _list_misspellings() -> Mapping[str, str]:
    """The common word that each stem is one slip away from."""
    return {
        slip: word for word in COMMON_WORDS for slip in _list_slips(word) if slip not in REAL_WORDS
    }


def _list_slips(word: str) -> Iterator[str]:
    """The first letter is seldom the one that goes wrong."""
    for cut in range(1, len(word)):
        head, letter, tail = word[:cut], word[cut], word[cut + 1 :]
        yield head + letter * 2 + tail
        yield head + tail[:1] + letter + tail[1:]
        if len(word) >= MAY_LOSE_A_LETTER_FROM:
            yield head + tail
        if len(word) >= MAY_CHANGE_A_LETTER_FROM:
            yield from (head + other + tail for other in ascii_lowercase)
            yield from (head + other + letter + tail for other in ascii_lowercase)


LONGEST_PHRASE_IN_WORDS = 5
SHORTEST_ROOT = 4
NEGATIONS = frozenset(
    split_stems("not no non nothing isnt never without skip skipping skipped dont cant wont")
    + split_stems("ditching cancelling canceling arent didnt")
)
# In "not on the beach", the beach turns nothing.
NEGATED = re.compile(
    r" (?:(?:not|isnt|arent) (?:(?:in|on|at|from) (?:the |an? )?|an? )|nothing |or anything )\w+"
)
FILLERS = frozenset(
    split_stems("a an the my too very so that really super at to going go for want need have be")
    + split_stems("anything feel like in into")
)
# In "gym after work", work only tells the time.
ASIDES = frozenset(split_stems("after before post pre"))
ASIDE_PENALTY = 5
EVENING = frozenset({"tonight", "evening"})
# In an event's notes, a capital in mid-sentence marks a name or a title.
PROPER_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+(?: (?:(?:of|the|and|&) )*[A-Z][a-z]+)+")
LATER = re.compile(r"\b(?:then|followed by)\b")
MOST_LIKELY = 3
# Two words that begin alike for this long are taken to be kin.
KINDRED_LETTERS = 5


@dataclass(frozen=True, kw_only=True)
class Reading:
    """`phrase` is the keyword that decided it."""

    situation: Situation
    phrase: str = ""
    priority: int = 0

    @property
    def occasion(self) -> Occasion:
        return self.situation.occasion

    @property
    def formality(self) -> Formality:
        return self.situation.formality


@dataclass(frozen=True, kw_only=True)
class _Match:
    keyword: Keyword
    situation: Situation
    start: int
    end: int
    preceded_by: str

    @property
    def specificity(self) -> int:
        aside = ASIDE_PENALTY if self.preceded_by in ASIDES else 0
        # A hint never outweighs a phrase that names a situation, however long it is.
        length = 1 if self.keyword.priority <= HINT else self.end - self.start
        return length + self.keyword.priority - aside

    def contains(self, other: "_Match") -> bool:
        return other is not self and self.start <= other.start and other.end <= self.end


def read_situation(text: str, vocabulary: Vocabulary, *, notes: str = "") -> Reading | None:
    """None means not sure. Of two things in a day, the first is the one to get dressed for.

    A casual one gives way to whatever follows it, and anything gives way to a formal occasion.
    An event's `notes` can only turn what the text names into a neighbour.
    """
    noted = split_stems(reword(notes))
    parts = (
        _read_part(split_stems(part), noted=noted, vocabulary=vocabulary)
        for part in LATER.split(reword(text))
    )
    return min(filter(None, parts), key=_rank_part, default=None)


def _rank_part(part: Reading) -> tuple[bool, bool]:
    is_easy = part.occasion == Occasion.CASUAL and part.formality != Formality.SMART_CASUAL
    return part.occasion != Occasion.FORMAL, is_easy


def list_likely(text: str, vocabulary: Vocabulary) -> tuple[Situation, ...]:
    """The situations whose keywords have most in common with it, and then the commonest."""
    said = {stem[:KINDRED_LETTERS] for stem in split_stems(text) if len(stem) >= SHORTEST_ROOT}
    said -= FILLERS | EVENING
    votes = Counter(
        keyword.situation
        for keyword in vocabulary.keywords
        if any(stem[:KINDRED_LETTERS] in said for stem in split_stems(keyword.phrase))
    )
    names = [*sorted(votes, key=lambda name: (-votes[name], name)), "casual", "dinner", "work"]
    found = filter(None, map(vocabulary.find_situation, dict.fromkeys(names)))
    return tuple(found)[:MOST_LIKELY]


def _read_part(
    stems: Sequence[str], *, noted: Sequence[str], vocabulary: Vocabulary
) -> Reading | None:
    meant = _list_misspellings()
    stems = tuple(e if vocabulary.find_keyword((e,)) else meant.get(e, e) for e in stems)
    found = list(_find_matches(stems, vocabulary=vocabulary))
    whole = [match for match in found if not any(each.contains(match) for each in found)]
    matches = [match for match in whole if match.preceded_by not in NEGATIONS]
    if not matches:
        is_at_ease = any(each.keyword.phrase == "formal" for each in whole)
        casual = vocabulary.get_plain_situation(Occasion.CASUAL)
        return Reading(situation=casual, priority=HINT) if is_at_ease else None
    if (winner := _choose(matches)) is None:
        return None
    keyword, situation = winner.keyword, winner.situation
    # "Friends tonight" could be the sofa or a club.
    if keyword.priority <= HINT and situation.occasion != Occasion.DINNER and EVENING & set(stems):
        return None
    events = [each for each in matches if each.keyword.priority < DRESS_CODE_PRIORITY]
    if winner not in events and events and (event := _choose(events)):
        situation = lay_code_over(event.situation, code=situation)
    # The notes of an ordinary day say too many things to be trusted.
    cues = stems if situation.name == situation.occasion else (*stems, "and", *noted)
    situation = _turn(situation, stems=cues, vocabulary=vocabulary)
    return Reading(situation=situation, phrase=keyword.phrase, priority=keyword.priority)


def lay_code_over(event: Situation, *, code: Situation) -> Situation:
    """A stated dress code beats the event's own, but white is still left to the couple.

    It cannot bring in what the event never takes: at a funeral, "black tie" is only the tie.
    """
    if event.occasion != Occasion.FORMAL:
        return replace(code, label=event.label) if event.occasion == code.occasion else code
    if "tuxedo" in code.allows and "tuxedo" in event.never:
        return event
    avoids, never = (*code.avoids, *event.avoids), (*code.never, "work_bag")
    return replace(code, label=event.label, occasion=event.occasion, avoids=avoids, never=never)


def _choose(matches: Sequence[_Match]) -> _Match | None:
    """The most specific phrase wins, then the best supported, then the dressier."""
    votes = Counter(match.situation.occasion for match in matches)
    weights = {match: (match.specificity, votes[match.situation.occasion]) for match in matches}
    heaviest = max(weights.values())
    leaders = [match for match in matches if weights[match] == heaviest]
    winner = max(
        leaders, key=lambda e: (e.keyword.priority, FORMALITY_RANKS.get(e.situation.formality, 0))
    )
    is_disputed = any(each.situation.occasion != winner.situation.occasion for each in leaders)
    return None if is_disputed and winner.keyword.priority < 0 else winner


def _turn(situation: Situation, *, stems: Sequence[str], vocabulary: Vocabulary) -> Situation:
    """Another word in the sentence can make it a neighbour: a wedding, but on a beach."""
    said = NEGATED.sub("", f" {' '.join(stems)} ")
    for turn in situation.turns:
        name, _colon, cues = turn.partition(": ")
        is_cued = any(f" {' '.join(split_stems(cue))} " in said for cue in cues.split(","))
        if is_cued and (other := vocabulary.find_situation(name)):
            return other
    return situation


def _find_matches(stems: tuple[str, ...], *, vocabulary: Vocabulary) -> Iterator[_Match]:
    preceded_by = ""
    for start, stem in enumerate(stems):
        for end in range(start + 1, min(start + LONGEST_PHRASE_IN_WORDS, len(stems)) + 1):
            keyword = _look_up(stems[start:end], vocabulary=vocabulary)
            if keyword and (meant := vocabulary.find_situation(keyword.situation)):
                yield _Match(
                    keyword=keyword, situation=meant, start=start, end=end, preceded_by=preceded_by
                )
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
