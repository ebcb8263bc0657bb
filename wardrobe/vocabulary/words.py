"""Reduces text to plain words, so that matching ignores case, accents and punctuation."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = str.maketrans("", "", "'’")


@lru_cache(maxsize=16384)
def split_words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    return tuple(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


def fold(text: str) -> str:
    return " ".join(split_words(text))


def split_stems(text: str) -> tuple[str, ...]:
    """Words without a final s, so that "meetings" and "Sam's" need no entries of their own."""
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in split_words(text))
