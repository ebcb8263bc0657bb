"""Seeded random sentences as people type them: situations, wishes, refusals and slips."""

from functools import cache

from lab.evaluation.closets import VOCABULARY
from lab.evaluation.phrases import read_phrases
from styling.engine import reading, wishes
from wardrobe.vocabulary.lookup import load_demands

_ODD = (
    *("xyzzy", "  ", "flawless gala", "weddng thing", "blorp at the $& shop", "constructor"),
    *("make me look thinner", "what is trending", "what should I buy", "friends tonight"),
    *("nothing formal", "Pitch to Alpine Ski Tours", "something flibbertigibbety", "no zorbs"),
    *("What should I wear today?", "dress me", "a wedding but not on the beach", "no heels lol"),
)
_FRAMES = (
    *("{a}", "{a}", "{a}", "going to {a} tomorrow", "My sister's {a}", "{a} tonight"),
    *("{a} then {b}", "{a} after {b}", "no {b} today, {a}", "{a} instead of {b}", "{a} ({b})"),
    *("{b} was cancelled so {a}", "{a} - not {b}", "{a} with The Old {b} Society", "{a}: {b}"),
)
_JOINS = (", ", ", ", ". ", " ", "; ", " and ", " - ", " but ", "! ", "\n")


@cache
def list_phrases():
    return [*read_phrases("phrases.toml"), *read_phrases("phrases_tuning.toml")]


@cache
def _list_keywords():
    """By situation, so that one with few keywords comes up as often as any."""
    by_situation = {}
    for keyword in VOCABULARY.keywords:
        by_situation.setdefault(keyword.situation, []).append(keyword.phrase)
    return list(by_situation.values())


def draw_sentence(chance, names=()):
    """`names` are those of the person's own pieces and situations."""
    if chance.random() < 0.05:
        return mistype(chance, chance.choice(("blorp zorbs", "hikerish", "weddingesque xyzzy")))
    parts = [draw_plan(chance)] * (chance.random() < 0.95)
    parts += [draw_wish(chance, names) for _ in range(chance.choice((0, 0, 1, 1, 2, 3)))]
    if chance.random() < 0.2:
        chance.shuffle(parts)
    sentence = "".join(chance.choice(_JOINS) * bool(at) + each for at, each in enumerate(parts))
    recase = chance.choice((str, str, str, str, str.capitalize, str.title, str.upper))
    return recase(mistype(chance, sentence) if chance.random() < 0.15 else sentence)


def draw_plan(chance):
    a, b = (chance.choice(chance.choice(_list_keywords())) for _ in range(2))
    plans = (
        chance.choice(_FRAMES).format(a=a, b=b),
        chance.choice(list_phrases()),
        mistype(chance, chance.choice(reading.COMMON_WORDS)),
        chance.choice(_ODD),
    )
    return chance.choices(plans, weights=(12, 4, 1, 2))[0]


def draw_wish(chance, names=()):
    one, two, three = (_draw_thing(chance, names) for _ in range(3))
    set_phrase = chance.choice(chance.choice(list(load_demands().wishes.values())).phrases)
    cue, tail = chance.choice(list(wishes.CUES)), chance.choice(list(wishes.TAILS))
    link = chance.choice(sorted(wishes.LINKS | wishes.DETERMINERS))
    return chance.choice(
        (
            *(set_phrase, set_phrase, set_phrase, f"not {set_phrase}", f"{cue} {set_phrase}"),
            *(f"no {one}", f"no {one}, {two} or {three}", f"I don't want to be in {one}"),
            *(f"I want to wear my {one}", f"wear {one} with the {two}", f"{one} or {two} please"),
            *(f"{cue} {one}", f"{cue} {link} {one}", f"{one} {tail}", f"my {one} {tail}", one),
        )
    )


def mistype(chance, text):
    if not text:
        return text
    at = chance.randrange(len(text))
    return text[:at] + chance.choice(("", "e", text[at] * 2)) + text[at + 1 :]


def _draw_thing(chance, names):
    kind, color = chance.choice(VOCABULARY.kinds), chance.choice(VOCABULARY.colors)
    garment = chance.choice((kind.name, *kind.synonyms))
    word, name = chance.choice(list(load_demands().words)), chance.choice((*names, garment)).lower()
    return chance.choice(
        (
            *(garment, color.name, word, name, name, name.rpartition(" ")[2]),
            *(f"{chance.choice((color.name, *color.synonyms))} {garment}", f"{word} {garment}"),
            chance.choice(("heels", "jeans", "a dress", "black", "trainers", "suit", "zorbs")),
        )
    )
