"""Checks a model's sentences against what it was given, before anyone reads them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from styling import engine
from styling.engine.purpose import find_refusal
from styling.engine.wording import find_forbidden_words
from styling.explain.ask.reading.periods import NUMBER_WORDS
from wardrobe.vocabulary.lookup import PLAIN_KINDS, Vocabulary
from wardrobe.vocabulary.terms import split_words

# The engine never writes these, so its own list has no need of them.
_ABOUT_BODIES = re.compile(
    r"\b(fat(ter)?|ugly|chubby|overweight|obese|thinner|slimmer|slender|skinnier|frumpy|dumpy"
    r"|(un)?flatter\w*|conceal\w*|disguis\w*|camouflag(es|ing)|bulges?|belly|tummy|love handles"
    r"|your (body|figure|weight|size|curves|thighs|stomach|build|frame))\b",
    re.IGNORECASE,
)
_NOT_PROSE = re.compile(r"://|\w\.[a-z]{2,}|[<>{}\[\]`*@#]", re.IGNORECASE)
# "One" is more often a pronoun than a count.
_DIGITS = {word: str(number) for word, number in NUMBER_WORDS.items() if number > 1}
_LONGEST_NAME_IN_WORDS = 3


def is_kind(text: str, *, names: Sequence[str] = ()) -> bool:
    """`names` are the person's own words, which may be repeated as they stand."""
    own = _leave_out(names, text=text)
    plain = " ".join(split_words(own))
    return not (find_forbidden_words(plain) or _ABOUT_BODIES.search(plain) or find_refusal(own))


def is_grounded(
    text: str, *, sources: Iterable[str], pieces: Sequence[engine.Piece], vocabulary: Vocabulary
) -> bool:
    """Plain text, whose every garment, colour, coloured garment and number is in the sources."""
    own = _leave_out([piece.name for piece in pieces], text=text)
    if _NOT_PROSE.search(own) or not text.isprintable():
        return False
    known = _gather_claims(sources, pieces=pieces, vocabulary=vocabulary) | {str(len(pieces))}
    return known.issuperset(_list_claims(own, vocabulary=vocabulary))


def is_on_topic(
    text: str, *, sources: Iterable[str], pieces: Sequence[engine.Piece], vocabulary: Vocabulary
) -> bool:
    """Whether it mentions any of the sources' garments, colours or numbers, if they have some."""
    known = _gather_claims(sources, pieces=pieces, vocabulary=vocabulary)
    names_one = _leave_out([piece.name for piece in pieces], text=text) != text
    return names_one or not known or not known.isdisjoint(_list_claims(text, vocabulary=vocabulary))


def _gather_claims(
    sources: Iterable[str], *, pieces: Sequence[engine.Piece], vocabulary: Vocabulary
) -> set[str]:
    texts = {*sources, *(name for piece in pieces for name in _list_names(piece))}
    return {claim for text in texts for claim in _list_claims(text, vocabulary=vocabulary)}


def _leave_out(names: Sequence[str], *, text: str) -> str:
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "…", text, flags=re.IGNORECASE)
    return text


def _list_names(piece: engine.Piece) -> Iterator[str]:
    """What a piece may fairly be called: navy loafers are also blue shoes."""
    yield piece.name
    colors = (piece.color.name, piece.color.basic) if piece.color else (piece.color_name,)
    for noun in (piece.kind.name, PLAIN_KINDS[piece.type][0], *split_words(piece.name)[-1:]):
        yield from (f"{color} {noun}" for color in colors)


def _list_claims(text: str, *, vocabulary: Vocabulary) -> Iterator[str]:
    for clause in re.split(r"[,.;:!?…]|\b(?:and|with|or|over|under)\b", text):
        words, color = split_words(clause), None
        for end, word in enumerate(words, start=1):
            yield from re.findall(r"\d+", _DIGITS.get(word, word))
            if found := vocabulary.find_color(word):
                color = found.name
                yield color
            phrase = " ".join(words[max(end - _LONGEST_NAME_IN_WORDS, 0) : end])
            kind, earlier = (vocabulary.spot_kind(e) for e in (phrase, phrase.removesuffix(word)))
            if kind and kind != earlier:
                yield kind.name
                if color:
                    yield f"{color} {kind.name}"
                color = None
