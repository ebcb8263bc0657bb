"""Step 1: reads a sentence or an event's title, and settles what the day is for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from string import ascii_lowercase

from styling.engine.packs import occasion as pack
from styling.engine.packs import privacy
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.request import Event, Request
from styling.engine.result import Problem, join_words
from styling.engine.verdict import Quoted, Verdict
from wardrobe.vocabulary.lookup import Keyword, Vocabulary
from wardrobe.vocabulary.terms import Formality, Occasion, fold, split_stems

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
    meant = _list_misspellings()
    stems = tuple(e if vocabulary.find_keyword((e,)) else meant.get(e, e) for e in stems)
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


_SIZES = r"thin(ner)?|slim(mer)?|skinn(y|ier)|fat(ter)?|chubby|overweight|leaner|smaller|ugly"
_BODY = r"body|belly|tummy|stomach|thighs?|hips|arms|legs|bum|butt|waist|figure|weight|curves"
DECLINED = (
    (
        rf"(look|looks|looking|appear|seem|am i|make me) (\w+ ){{0,2}}({_SIZES})"
        rf"|(hide|hides|hiding|conceal|disguise|camouflage|minimi[sz]e|fix|rate|judge|shrink)"
        rf" (\w+ ){{0,2}}({_BODY}|flaws?|fat)"
        rf"|(is|are|do|does) my ({_BODY}) (too|look|ok|okay|bad)|wrong with my ({_BODY})"
        rf"|makes? my ({_BODY}) (look|seem|appear)|(slim|thin) me|flatten my ({_BODY})"
        r"|am i too (big|heavy|large)|what(s| is)? (my )?body (shape|type)|how does my body"
        r"|slimming(?! world| club)|problem (area|zone)s?|(pounds|kilos|lbs) lighter",
        "Wearly does not judge bodies or dress anyone to look a different size. Say what the day "
        "holds and what feels comfortable, and it will gladly put an outfit together.",
    ),
    (
        r"trending|whats (in|hot) (this|for|right)|what is (in|hot) (this|for|right)"
        r"|(spring|summer|autumn|fall|winter|colou?r|current|new) trends?|"
        r"(fashion|latest|style|seasons?|years?) trends?|on trend|the trends"
        r"|(whats|what is|are \w+( \w+)?|still) (in fashion|in style|trendy|fashionable)",
        "Trends are outside what Wearly does. Say what the day holds, and it will dress you from "
        "what you own.",
    ),
    (
        r"(should|can|could|do) i (buy|purchase)|(what|where) to buy|buy me|best deals?"
        r"|discount codes?|recommend (a |some )?(brand|store|shop)s?",
        "Shopping is outside what Wearly does, unless an outfit has a gap. Say what the day "
        "holds, and it will start from what you own.",
    ),
)


def find_refusal(text: str) -> Verdict | None:
    words = fold(text)
    for pattern, answer in DECLINED:
        if re.search(rf"\b({pattern})\b", words):
            return Verdict(privacy.DECLINING, 0, answer)
    return None


OCCASION_WORDS = {
    Occasion.WORK: "work",
    Occasion.CASUAL: "a casual day",
    Occasion.DINNER: "dinner",
    Occasion.GYM: "the gym",
    Occasion.FORMAL: "a formal occasion",
}
USUAL_FORMALITY = {
    Occasion.WORK: Formality.SMART_CASUAL,
    Occasion.CASUAL: Formality.CASUAL,
    Occasion.DINNER: Formality.SMART_CASUAL,
    Occasion.GYM: Formality.ATHLETIC,
    Occasion.FORMAL: Formality.FORMAL,
}


class CannotDressError(Exception):
    """The request gets a sentence instead of an outfit."""

    def __init__(self, *, problem: Problem, verdict: Verdict) -> None:
        super().__init__(problem)
        self.problem = problem
        self.verdict = verdict


@dataclass(frozen=True, kw_only=True)
class Purpose:
    reading: Reading
    event: Event
    verdict: Verdict
    is_usual_day: bool


def settle_purpose(request: Request) -> Purpose:
    sentence = request.everyday_request.strip()
    if refusal := find_refusal(sentence):
        raise CannotDressError(problem=Problem.DECLINED, verdict=refusal)
    event = request.event or Event(title=sentence)
    asked = _read_event(event=event, request=request)
    if asked is None and (unknown := event.type or sentence):
        raise CannotDressError(problem=Problem.UNKNOWN_OCCASION, verdict=ask_again(unknown))
    is_workday = request.date.weekday() in request.profile.workdays
    reading = asked or _read_tag(Occasion.WORK if is_workday else Occasion.CASUAL)
    reading = replace(reading, formality=settle_formality(reading, event=event, request=request))
    return Purpose(
        reading=reading,
        event=replace(
            event,
            title=event.title or reading.occasion.label,
            date=request.date,
            type=reading.occasion,
            formality=reading.formality,
        ),
        verdict=word_purpose(reading, event=event, is_usual_day=asked is None),
        is_usual_day=asked is None,
    )


def word_purpose(reading: Reading, *, event: Event, is_usual_day: bool) -> Verdict:
    if is_usual_day:
        message = "“{title}” names no occasion" if event.title else "Nothing was asked for"
        message += ", so this is your usual day: {occasion}"
    elif event.title and not event.type:
        message = "“{title}” reads as {occasion}"
    else:
        message = "Dressing for {occasion}"
    if reading.formality.value != reading.occasion.value:
        message += ", {formality}"
    params = {
        "title": Quoted(event.title),
        "occasion": OCCASION_WORDS[reading.occasion],
        "formality": reading.formality.label.lower(),
    }
    return Verdict(pack.READING, 0, message, params)


def _read_event(*, event: Event, request: Request) -> Reading | None:
    vocabulary = request.vocabulary
    titled = read_occasion(event.title, vocabulary) or read_occasion(event.notes, vocabulary)
    if not event.type:
        return titled or read_occasion(request.everyday_request, vocabulary)
    if (tag := fold(event.type)) not in OCCASION_WORDS:
        return read_occasion(event.type, vocabulary) or titled
    # The title can still say how dressy: a "work" event called "Interview".
    return titled if titled and titled.occasion == tag else _read_tag(Occasion(tag))


def _read_tag(occasion: Occasion) -> Reading:
    return Reading(occasion=occasion, formality=USUAL_FORMALITY[occasion])


def settle_formality(reading: Reading, *, event: Event, request: Request) -> Formality:
    is_ordinary_work = (reading.occasion, reading.formality) == (
        Occasion.WORK,
        Formality.SMART_CASUAL,
    )
    for stated in (event.formality, request.profile.dress_code if is_ordinary_work else None):
        if stated and stated != Formality.VERSATILE:
            return stated
    return reading.formality


def ask_again(words: str) -> Verdict:
    return Verdict(
        pack.READING,
        0,
        "Wearly is not sure what “{words}” calls for. Choose {tags}.",
        {"words": Quoted(words), "tags": join_words(list(Occasion), last="or")},
    )
