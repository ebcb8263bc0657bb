"""Reads an item's kind and traits as Wearly does, from the tables in ../assets/registry.json."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

REGISTRY = json.loads((Path(__file__).resolve().parents[1] / "assets/registry.json").read_bytes())
REMARK = re.compile(r"[,(]|\s(?:[-–—]|with|w/|for|from)\s|\s(?=long sleeves?$)", re.IGNORECASE)
LONGEST_NAME_IN_WORDS = 4
LONGEST_CLUE_IN_WORDS = 3
MAX_WARMTH = 5

Kind = dict[str, Any]


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text)).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", plain))


def find_term(text: str, closed_set: str) -> str:
    term: str = REGISTRY["synonyms"].get(fold(text), fold(text)).replace(" ", "_")
    return term if term in REGISTRY["terms"][closed_set] else ""


def fits(descriptions: Iterable[str], traits: set[str]) -> bool:
    """A description reads like "dress + not mini | dress trousers"."""
    return any(
        all((word.removeprefix("not ") in traits) != word.startswith("not ") for word in words)
        for description in descriptions
        for words in (way.split(" + ") for way in description.split(" | "))
    )


def find_kind(words: str) -> Kind | None:
    kind: Kind | None = REGISTRY["kinds"].get(REGISTRY["kind_words"].get(fold(words)))
    return kind


def resolve_kind(*, kind: str, name: str, type: str) -> Kind:
    """English puts the garment last, or before a remark: a "shirt dress with belt" is a dress."""
    head, *remark = REMARK.split(f"{name} {kind}", maxsplit=1)
    words = fold(f"{remark[0]} with {head}" if remark else head).split()
    mentioned = [
        REGISTRY["kinds"][each]
        for end in range(len(words), 0, -1)
        for start in range(max(0, end - LONGEST_NAME_IN_WORDS), end)
        if words[start:end] != ["short"] or end == len(words)
        for narrowing in ([*words[:start], type, ""] if end - start == 1 else [""])
        for each in look_up(" ".join([narrowing, *words[start:end]]).strip(), "kind_words")
    ]
    plain: Kind = REGISTRY["kinds"][REGISTRY["plain_kinds"][type]]
    return find_kind(kind) or next((e for e in mentioned if type in e["filed_under"]), plain)


def look_up(phrase: str, table: str) -> list[Any]:
    forms = (phrase, phrase.removesuffix("s"), phrase + "s")
    return [REGISTRY[table][form] for form in forms if form in REGISTRY[table]][:1]


def list_phrases(text: str, *, longest: int) -> Iterator[str]:
    words = fold(text).split()
    for start in range(len(words)):
        yield from (" ".join(words[start : start + n]) for n in range(longest, 0, -1))


def list_color_traits(*, color: str, name: str) -> list[str]:
    whole = REGISTRY["color_words"].get(fold(color.partition("/")[0]))
    phrases = list_phrases(color or name, longest=LONGEST_NAME_IN_WORDS)
    mentioned = (each for phrase in phrases for each in look_up(phrase, "color_words"))
    return list(whole or next(mentioned, ["uncoloured"]))


def read_traits(item: Mapping[str, Any], kind: Kind) -> set[str]:
    """Every field of `item` is text, except `warmth` and `waterproof`, which may be None."""
    said = [fold(each) for each in item["traits"].split(",") if fold(each)]
    said += ["not worn alone", "not worn open"] * (item["type"] == "outerwear")
    if item["waterproof"] is not None:
        said.append("waterproof" if item["waterproof"] else "not waterproof")
    denied = {e.removeprefix("not ").replace(" ", "_") for e in said if e.startswith("not ")}
    traits = {
        *(kind["name"], "tailored" if kind["slot"] == "jacket" else kind["slot"], *kind["traits"]),
        *["waterproof"] * kind["waterproof"],
        *list_color_traits(color=item["color"], name=item["name"]),
        *(each.replace(" ", "_") for each in said if not each.startswith("not ")),
    } - denied
    pattern = find_term(item["pattern"], "pattern") or fold(item["pattern"])
    text = f"{item['name']} {item['fabric']} {item['comfort']} {pattern}"
    clues = set(list_phrases(text, longest=LONGEST_CLUE_IN_WORDS))
    for cut, values in REGISTRY["cuts"].items():
        stated = pattern if cut == "pattern" else find_term(item[cut], cut)
        named = (value for value, words in values.items() if clues.intersection(words))
        is_known = stated and (cut != "pattern" or stated in ("solid", *values))
        if value := stated if is_known else next(named, stated or kind.get(cut)):
            traits.add(value if cut == "pattern" else f"{cut} {value}")
    rows = {name: row for name, row in REGISTRY["traits"].items() if name not in denied}
    for name, row in rows.items():
        if clues.intersection(row.get("words", ())) and not fits(row.get("unless", ()), traits):
            traits.add(name)
    usual = "athletic" if item["type"] == "activewear" else kind["formality"]
    traits.add(find_term(item["formality"], "formality") or read_scale("formality", traits, usual))
    shifted = kind["warmth"] + read_scale("warmth", traits, 0)
    warmth = min(MAX_WARMTH, max(min(kind["warmth"], 1), shifted))
    traits.add(f"warmth {warmth if item['warmth'] is None else round(item['warmth'])}")
    for name, row in rows.items():
        if fits(row.get("when", ()), traits) and not fits(row.get("unless", ()), traits):
            traits.add(name)
    return traits


def read_scale(name: str, traits: set[str], usual: Any) -> Any:
    rows = REGISTRY["scales"][name]
    return next((row["value"] for row in rows if fits(row["when"], {*traits, usual})), usual)
