"""A question as the things that it mentions. What to make of them is for `intents`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from styling.engine.purpose import find_refusal
from styling.engine.reading import read_situation
from styling.engine.request import Units, Weather, WeatherPick, convert_to_fahrenheit
from styling.engine.verdict import Verdict
from styling.explain.ask.reading.garments import GARMENT_SORTS, Garment, take_garments
from styling.explain.ask.reading.lexicon import Lexicon, Sort, Token, load_words, split_phrases
from styling.explain.ask.reading.periods import PERIOD_MARK, Calendar, Period, take_period
from wardrobe.vocabulary.terms import fold, split_stems

_PLUS = re.compile(r"[+&]|\bw/")
# Anywhere else, "dress for" is a verb.
_WHICH_DRESS = re.compile(r"(?:(?<=which )|(?<=what ))dress for\b")
_DEGREES = re.compile(
    r"(?<![\w.])(?P<sign>[-−]|minus )?(?P<number>\d{1,3}(\.\d)?) ?"
    r"((°|deg(rees?)?\b) ?|(?=[cf]\b))(?P<unit>c(elsius)?\b|f(ahrenheit)?\b)?"
)
_LEAST_F, _MOST_F = -60, 130
_PAST = frozenset({"worn", "idle", "most", "least", "often", "once", "price"})
# Nobody can list every word for whose wedding it is, or who else is coming.
_OF_AN_OCCASION = (
    r"(my|a|an|the|for|to|at) (WORD )?_ (WORD )?DAY|DAY _ DAY"
    r"|DAY (with|at) (my |the |a )?(WORD )?_"
)


@dataclass(frozen=True, kw_only=True)
class Question:
    """`occasion` holds the words that the engine reads one from, if it can.

    `unknown` holds the words that were left over, any of which could change the question.
    """

    text: str
    cues: frozenset[str]
    garments: tuple[Garment, ...]
    period: Period | None
    weather: Weather | None
    occasion: str
    unknown: tuple[str, ...]
    is_foreign: bool


def find_declined(text: str, *, names: Sequence[str]) -> Verdict | None:
    """The engine's refusals, and the further ways in which a question can ask for the same.

    What a garment is called asks for nothing, even if it is "Slimming jeans".
    """
    words = f" {fold(text)} "
    for name in map(fold, names):
        if " " in name:
            words = words.replace(f" {name} ", " piece ")
    words = re.sub(r" did i (\w+ )?(buy|purchase) ", " bought ", words)
    meant = (
        known
        for known, others in load_words()["declined"].items()
        if any(f" {phrase} " in words for phrase in split_phrases(others))
    )
    return find_refusal(words) or find_refusal(next(meant, ""))


def read_question(text: str, *, lexicon: Lexicon, calendar: Calendar, units: Units) -> Question:
    temp_f, words = _take_temperature(_PLUS.sub(" plus ", text.casefold()), units=units)
    words = _WHICH_DRESS.sub("dresses for", words)
    cues = _list_cues(lexicon.scan(words))
    looks_back = bool(cues & _PAST) or ("not" in cues and "why" not in cues)
    period, words = take_period(fold(words), replace(calendar, looks_back=looks_back))
    marked = lexicon.scan(words)
    tokens = lexicon.scan(words.replace(PERIOD_MARK, ""))
    garments, rest = take_garments(tokens, name_stems=lexicon.name_stems)
    rest = _settle_negations(_settle_work(rest, tokens=tokens))
    cues = _list_cues(rest)
    telling = [each.said for each in rest if each.sort in (Sort.OCCASION, Sort.UNKNOWN)]
    is_occasion = _names_an_occasion(" ".join(telling), tokens=tokens, lexicon=lexicon)
    foreign = [e for e in rest if e.sort == Sort.FOREIGN] + _list_other_wearers(tokens, rest=rest)
    left_over = [*foreign, *_list_left_over(marked, rest=rest, is_occasion=is_occasion)]
    return Question(
        text=text,
        cues=cues,
        garments=tuple(garments),
        period=period,
        weather=_read_weather(rest, temp_f=temp_f),
        occasion=" ".join(telling) if is_occasion else "",
        unknown=tuple(dict.fromkeys(each.said for each in left_over)),
        is_foreign=bool(foreign),
    )


def _list_cues(tokens: Sequence[Token]) -> frozenset[str]:
    cues = {cue for each in tokens if each.sort == Sort.CUE for cue in each.meaning.split()}
    is_past = "wear" in cues and any(each.said == "did" for each in tokens)
    return frozenset(cues | {"worn"} if is_past else cues)


def _names_an_occasion(words: str, *, tokens: Sequence[Token], lexicon: Lexicon) -> bool:
    """A mere hint, such as "comfortable", counts only when something is to be worn for it."""
    if (reading := read_situation(words, lexicon.vocabulary)) is None:
        return False
    keyword = lexicon.vocabulary.find_keyword(split_stems(reading.phrase))
    is_a_hint = keyword is None or keyword.priority < 0
    is_worn_for = any(
        e.said.split()[0] in ("for", "to", "at") or e.meaning == "outfit" for e in tokens
    )
    return is_worn_for or not is_a_hint


def _settle_work(rest: Sequence[Token], *, tokens: Sequence[Token]) -> list[Token]:
    """In "would these work?" it is a verb. As an occasion it follows "to", or leads a noun."""
    said = " ".join(each.said for each in tokens)
    is_verb = re.search(
        r"\b(does|doesnt|do|would|will|could) (?!i |you )(?:(?! for | to | at ).)*work$", said
    )
    verb = Token("work", Sort.CUE, "good")
    return [verb if is_verb and each.said == "work" else each for each in rest]


def _settle_negations(rest: Sequence[Token]) -> list[Token]:
    """A "not" that no telling word follows must be about a garment, as in "but not jeans"."""
    last = next((each for each in reversed(rest) if each.sort != Sort.FILLER), None)
    if last is None or last.meaning != "not" or last.said == "avoid":
        return list(rest)
    return [last._replace(meaning="except") if each == last else each for each in rest]


def _list_other_wearers(tokens: Sequence[Token], *, rest: Sequence[Token]) -> list[Token]:
    """In "what should my boss wear?" the boss is no sign of an occasion."""
    return [
        who
        for who, verb in pairwise(tokens)
        if who in rest
        and who.sort in (Sort.OCCASION, Sort.UNKNOWN)
        and verb.said in ("wear", "wearing", "wears", "wore")
        and who is not tokens[0]
    ]


def _list_left_over(
    tokens: Sequence[Token], *, rest: Sequence[Token], is_occasion: bool
) -> Iterator[Token]:
    """Every word must be read as something, or stand where it is known to change nothing."""
    shapes = [_write_shape(each) for each in tokens]
    for index, token in enumerate(tokens):
        if token.sort == Sort.FILLER:
            harmless = token.meaning or "_"
        elif token.sort == Sort.UNKNOWN:
            harmless = _OF_AN_OCCASION if is_occasion and token.said.isalpha() else "^$"
        else:
            harmless = "^$" if token.sort == Sort.OCCASION and not is_occasion else "_"
        shape = " ".join([*shapes[:index], "_", *shapes[index + 1 :], ""])
        if token in rest and not re.search(rf"\b({harmless})", shape):
            yield token


def _write_shape(token: Token) -> str:
    """In the terms of the doubtful words' patterns."""
    if token.sort in GARMENT_SORTS:
        is_a_pair = token.sort == Sort.KIND and token.meaning.endswith("s")
        is_one = is_a_pair or token.said.endswith("ss") or not token.said.endswith("s")
        return "PIECE" if is_one and (token.meaning or token.sort == Sort.NAME) else "PIECES"
    if token.sort in (Sort.OCCASION, Sort.WEATHER):
        first = token.said.split()[0]
        return f"{first} DAY" if first in ("to", "for", "at") else "DAY"
    if token.sort == Sort.UNKNOWN:
        return "WORD"
    return "TIME" if token.said == PERIOD_MARK else token.said


def _take_temperature(text: str, *, units: Units) -> tuple[float | None, str]:
    if not (match := _DEGREES.search(text)):
        return None, text
    degrees = float(match["number"]) * (-1 if match["sign"] else 1)
    is_celsius = match["unit"].startswith("c") if match["unit"] else units == Units.METRIC
    temp_f = convert_to_fahrenheit(degrees) if is_celsius else degrees
    if not _LEAST_F <= temp_f <= _MOST_F:
        return None, text
    return temp_f, f"{text[: match.start()]} {text[match.end() :]}"


def _read_weather(tokens: Sequence[Token], *, temp_f: float | None) -> Weather | None:
    picks = [WeatherPick(each.meaning) for each in tokens if each.sort == Sort.WEATHER]
    if temp_f is None and not picks:
        return None
    dry = next((each.weather for each in picks if each != WeatherPick.RAINY), None)
    if temp_f is None:
        temp_f = (dry or WeatherPick.RAINY.weather).temp_f
    if any(each.said.startswith("snow") for each in tokens):
        return Weather(temp_f=temp_f, condition="snow")
    is_wet = WeatherPick.RAINY in picks
    return replace(WeatherPick.RAINY.weather, temp_f=temp_f) if is_wet else Weather(temp_f=temp_f)
