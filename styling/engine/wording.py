"""The one renderer: puts the engine's message ids and their parameters into words."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from styling.engine.verdict import Phrase, Quoted, Verdict
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import fold
from wardrobe.vocabulary.traits import list_clues

# Each is a text, or the texts for one and for several, which the parameter `count` chooses from.
MESSAGES: dict[str, str | list[str]] = {
    f"{group}.{name}": text
    for group, texts in tomllib.loads(
        (files("styling.engine") / "messages.toml").read_text("utf-8")
    ).items()
    for name, text in texts.items()
}

FORBIDDEN = re.compile(
    r"\b(flaw(s|ed|less(ly)?)?|fix(es|ed|ing)?|hid(e|es|ing|den)?"
    r"|minimi[sz](e|es|ed|ing|er|ers|ation)|correct(s|ed|ing|ly|ions?|ives?)?"
    r"|problem[\s-]+(area|zone)s?|trouble[\s-]+areas?|slimm(ing|er|est|ed)|slims|shameful(ly)?)\b",
    re.IGNORECASE,
)


def render(said: Phrase | Verdict, quoted: list[str] | None = None) -> str:
    """The person's own words are added to `quoted` as they are met."""
    text = MESSAGES[said.message]
    if isinstance(text, list):
        text = text[said.params["count"] != 1]
    if "{" not in text:
        return text
    heard = [] if quoted is None else quoted
    return text.format_map({name: _word(said.params[name], heard) for name in _list_names(text)})


@lru_cache(maxsize=1024)
def _list_names(text: str) -> list[str]:
    return re.findall(r"\{(\w+)\}", text)


def _word(value: object, quoted: list[str]) -> str:
    if isinstance(value, Phrase | Verdict):
        return render(value, quoted)
    if isinstance(value, list | tuple):
        return join_words([_word(each, quoted) for each in value])
    if isinstance(value, Quoted):
        quoted.append(value)
    return str(value)


def write_params(said: Phrase | Verdict) -> dict[str, Any]:
    """Those that its message uses, as JSON holds them."""
    names = _list_names("".join(MESSAGES[said.message]))
    return {name: _write_value(said.params[name]) for name in names}


def _write_value(value: object) -> object:
    if isinstance(value, Phrase | Verdict):
        return {"message": value.message, "params": write_params(value)}
    if isinstance(value, list | tuple):
        return [_write_value(each) for each in value]
    return value if isinstance(value, int) else str(value)


def join_words(words: Sequence[str], *, last: str = "and") -> str:
    if len(words) < 2:
        return "".join(words)
    pair: Mapping[str, object] = {"first": ", ".join(words[:-1]), "last": words[-1]}
    return render(Phrase(f"list.{last}", pair))


def capitalize(text: str) -> str:
    return text[:1].upper() + text[1:]


def find_forbidden_words(text: str, *, quoted: Iterable[str] = ()) -> list[str]:
    """The words in `text` that break the contract, outside the person's own `quoted` phrases."""
    if not FORBIDDEN.search(text):
        return []
    for phrase in sorted(filter(None, quoted), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(phrase)}(?!\w)", "…", text)
    return [match.group().lower() for match in FORBIDDEN.finditer(text)]


ARTICLES = frozenset({"a", "an", "my", "the"})
# The vocabulary knows these, and they keep their capitals all the same.
PROPER_WORDS = frozenset((files("styling.engine") / "proper_words.txt").read_text("utf-8").split())
PLAIN_WORDS = frozenset(
    fold(
        "ankle best big black blue classic cosy cropped dark deep faded good grey high hot light "
        "little low mid neck new one oversized pale pearl plain pointed rubber short simple slim "
        "baggy basic beat buffalo casual cheap clear comfy everyday fancy favourite favorite full "
        "grease hair half large lined longline loose nice posh ratty smart spare stripy wing "
        "sleeve sleeved small soft steel straight tall thin two vintage warm waterproof wide with"
    ).split()
)


def mention_name(name: str, vocabulary: Vocabulary) -> Quoted:
    """A name as it reads in mid-sentence. A word that may be a proper name keeps its capital."""

    def is_common(word: str) -> bool:
        first = next(iter(fold(word).split()), "")
        is_known = first in PLAIN_WORDS or first in list_clues()
        is_known = is_known or first in vocabulary.color_words or bool(vocabulary.find_kind(first))
        return is_known and first not in PROPER_WORDS and word[1:2].islower()

    words = name.split()
    if len(words) > 1 and words[0].lower() in ARTICLES:
        del words[0]
    said = " ".join(word.lower() if is_common(word) else word for word in words)
    # In a list, "shirt, blue" would read as two pieces.
    head, comma, remark = said.partition(", ")
    is_a_remark = comma and "(" not in said and any(map(vocabulary.find_kind, head.split()))
    return Quoted(f"{head} ({remark})" if is_a_remark else said)
