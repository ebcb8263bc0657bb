#!/usr/bin/env python3
"""Checks a Wearly result, whoever wrote it. Exits 0 on a pass, 1 on a fail, 2 if unreadable.

It needs only the standard library and ../assets/registry.json, and makes the same five checks as
`wearly validate`. Given the request, it also checks the pieces against that wardrobe.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

REGISTRY = json.loads((Path(__file__).resolve().parents[1] / "assets/registry.json").read_bytes())
FORBIDDEN = re.compile(
    r"\b(flaw(s|ed|less(ly)?)?|fix(es|ed|ing)?|hid(e|es|ing|den)?"
    r"|minimi[sz](e|es|ed|ing|er|ers|ation)|correct(s|ed|ing|ly|ions?|ives?)?"
    r"|problem[\s-]+(area|zone)s?|trouble[\s-]+areas?|slimm(ing|er|est|ed)|slims|shameful(ly)?)\b",
    re.IGNORECASE,
)
OCCASIONS = ("work", "casual", "dinner", "gym", "formal")
SLOTS = ("upper", "lower", "one_piece", "mid_layer", "jacket", "coat", "shoes", "accessory")
GAPS_BY_SLOT = {"upper": "top", "lower": "bottom", "shoes": "shoes", "jacket": "outerwear"}
READY = ("", "available")
PIN_CITATION = "[occasion-rules#R6]"


class ShapeError(ValueError):
    """A field is not of the sort that a result has there."""


def read(data: Any, path: str) -> list[Any]:
    """The values that are set at a path such as `steps.output`, through any lists on the way."""
    values = [data]
    for name in path.split("."):
        if not all(isinstance(each, dict) for each in values):
            raise ShapeError(f"{path}: Expected an object.")
        found = (each.get(name) for each in values)
        values = [one for each in found for one in (each if isinstance(each, list) else [each])]
        values = [each for each in values if each not in (None, "")]
    return values


def read_texts(data: Any, path: str) -> list[str]:
    if any(type(each) not in (str, int) for each in read(data, path)):
        raise ShapeError(f"{path}: Expected text.")
    return [str(each).strip() for each in read(data, path)]


def read_text(data: Any, path: str) -> str:
    return " ".join(read_texts(data, path))


def read_term(data: Any, path: str, terms: tuple[str, ...]) -> str:
    if (term := fold(read_text(data, path)).replace(" ", "_")) not in terms:
        raise ShapeError(f"{path}: Expected one of {', '.join(terms)}.")
    return term


def fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text)).casefold()
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", plain))


def is_pinned(name: str, result: Any) -> bool:
    lines = read_texts(result, "reasoning")
    return any(line.startswith(f"{name}: ") and PIN_CITATION in line for line in lines)


def find_slot(item: Any) -> tuple[str, bool]:
    """Its slot, and whether it can stand in for a top: by its kind, its name, or its type."""
    type = read_term(item, "type", tuple(REGISTRY["plain_slots"]))
    plain_slot, kinds = REGISTRY["plain_slots"][type], REGISTRY["kinds"]
    if stated := kinds.get(fold(read_text(item, "kind"))):
        return stated.split()[1], "worn_alone" in stated
    words = fold(f"{read_text(item, 'name')} {read_text(item, 'kind')}").split()
    # English puts the garment last, or before "with": a "shirt dress with belt" is a dress.
    if "with" in words:
        words = [*words[words.index("with") :], "with", *words[: words.index("with")]]
    for end in range(len(words), 0, -1):
        for phrase in (" ".join(words[start:end]) for start in range(max(0, end - 4), end)):
            kind = kinds.get(phrase) or kinds.get(phrase.removesuffix("s"))
            kind = kind or kinds.get(phrase + "s")
            if not kind or (phrase == "short" and end < len(words)):
                continue
            its_type, slot = kind.split()[:2]
            is_layer = slot in ("mid_layer", "jacket") and type in ("top", "outerwear")
            is_for_sport = (type == "activewear" and its_type != "accessory") or (
                its_type == "activewear" and slot == plain_slot
            )
            is_private = "private" in kind and type != "shoes"
            if its_type == type or is_layer or is_for_sport or is_private:
                return slot, "worn_alone" in kind
    return plain_slot, False


def check_occasion(result: Any) -> Iterator[str]:
    """The occasion is one of the five tags, and the pieces carry it."""
    items = read(result, "recommendation")
    if result.get("error"):
        if items:
            yield "A result with an error recommends nothing."
        return
    occasion = read_term(result, "event.type", OCCASIONS)
    for item in items:
        name, tags = read_text(item, "name"), map(fold, read_texts(item, "tags"))
        if item.get("tags") not in (None, "") and not (occasion in tags or is_pinned(name, result)):
            yield f"{name} is not tagged for {occasion}."


def check_required_pieces(result: Any) -> Iterator[str]:
    """Each required piece is there once or named as a gap."""
    if result.get("error"):
        return
    if not isinstance(result.get("recommendation"), list):
        raise ShapeError("recommendation: Expected a list.")
    places = {read_text(each, "item_id"): each for each in read(result, "worn")}
    placed = [
        (read_term(place, "slot", SLOTS), False) if read(place, "slot") else inferred
        for item in result["recommendation"]
        for place, inferred in [(places.get(read_text(item, "id"), {}), find_slot(item))]
    ]
    slots = Counter(slot for slot, _stands_in in placed)
    if not (slots["upper"] or slots["one_piece"]) and ("mid_layer", True) in placed:
        slots.update(upper=1, mid_layer=-1)
    needs_jacket = read_text(result, "event.type") == "formal" and not slots["one_piece"]
    slots.update(dict.fromkeys(("upper", "lower"), slots.pop("one_piece", 0)))
    for slot, gap in GAPS_BY_SLOT.items():
        is_needed = needs_jacket or slot != "jacket"
        if is_needed and not slots[slot] and gap not in read_texts(result, "gaps"):
            yield f"“{gap}” is neither in the outfit nor named as a gap."
    for slot, count in slots.items():
        if count > 1 and slot != "accessory":
            yield f"{count} pieces share the {slot.replace('_', ' ')} slot."


def check_color_score(result: Any) -> Iterator[str]:
    """The colour score is between 0 and 100."""
    scores = read(result, "color_score.score")
    if len(scores) != 1 or type(scores[0]) not in (int, float) or not 0 <= scores[0] <= 100:
        yield "color_score.score: Expected a number from 0 to 100."


def check_citations(result: Any) -> Iterator[str]:
    """Every line of reasoning cites a rule that exists."""
    lines = read_texts(result, "reasoning")
    if not lines and not result.get("error"):
        yield "There is no reasoning."
    for number, line in enumerate(lines, start=1):
        if not (citation := re.search(r"\[([a-z-]+#R\d+)\]$", line)):
            yield f"Line {number} cites no rule."
        elif citation[1] not in REGISTRY["rules"]:
            yield f"Line {number} cites {citation[1]}, which does not exist."


def check_language(result: Any) -> Iterator[str]:
    """Wearly's own words are body-positive."""
    theirs = (
        *("event.title", "recommendation.name", "trail.quoted"),
        *("rejected_context.reasons.item_name", "rejected_context.reasons.reason"),
    )
    quoted = sorted((q for path in theirs for q in read_texts(result, path) if q), key=len)[::-1]
    for path in (
        *("reasoning", "shopping_suggestions", "summary", "error", "color_score.notes"),
        *("color_score.flags", "weather.layer_advice", "steps.output", "worn.reason"),
        *("trail.text", "offers.text"),
    ):
        for text in filter(FORBIDDEN.search, read_texts(result, path)):
            for phrase in quoted:
                text = re.sub(rf"(?<!\w){re.escape(phrase)}(?!\w)", "…", text)
            yield from (f"{path} says “{each[0].lower()}”." for each in FORBIDDEN.finditer(text))


def check_owned(result: Any, request: Any) -> Iterator[str]:
    """Every piece is in the request's wardrobe, available and not turned down."""
    sections = ("wardrobe.clothing", "wardrobe.shoes", "wardrobe.accessories")
    paths = sections if isinstance(request.get("wardrobe"), dict) else ("wardrobe",)
    owned = {
        read_text(item, "id") or f"{path}[{index}]": item
        for path in paths
        for index, item in enumerate(read(request, path))
    }
    rejected = read_texts(request, "rejected_ids") + read_texts(
        request, "rejection_reasons.item_id"
    )
    pinned = read_texts(request, "pinned_ids")
    for item in read(result, "recommendation"):
        id, name = read_text(item, "id"), read_text(item, "name")
        if id not in owned or fold(read_text(owned[id], "name")) != fold(name):
            yield f"{name} is not in the wardrobe."
        elif id in rejected:
            yield f"{name} was turned down."
        elif id not in pinned and fold(read_text(owned[id], "availability")) not in READY:
            yield f"{name} is not available."


CHECKS = (check_occasion, check_required_pieces, check_color_score, check_citations, check_language)


def run_check(check: Callable[..., Iterator[str]], *documents: Any) -> dict[str, Any]:
    try:
        faults = list(check(*documents))
    except ShapeError as error:
        faults = [str(error)]
    name = check.__name__.removeprefix("check_")
    return {"name": name, "passed": not faults, "detail": " ".join(faults) or check.__doc__}


def validate(result: Any, request: Any = None) -> dict[str, Any]:
    checks = [run_check(check, result) for check in CHECKS]
    if request is not None:
        checks.append(run_check(check_owned, result, request))
    passed = sum(check["passed"] for check in checks)
    summary = f"{passed} of {len(checks)} checks passed."
    return {"ok": passed == len(checks), "checks": checks, "summary": summary}


def load(path: str) -> Any:
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        try:
            data = json.loads(content)
        except UnicodeDecodeError:
            data = json.loads(content.decode("cp1252"))
    except (OSError, ValueError, RecursionError) as error:
        raise argparse.ArgumentTypeError(f"Cannot read {path}: {error}") from error
    if not isinstance(data, dict):
        raise argparse.ArgumentTypeError(f"Cannot read {path}: expected a JSON object")
    return data


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("result", type=load, help="a JSON file, or - for standard input")
    parser.add_argument("--request", type=load, help="the request that holds the wardrobe")
    given = parser.parse_args()
    report = validate(given.result, given.request)
    print(json.dumps(report, indent=2))
    return 0 if report["ok"] else 1


if __name__ == "__main__":
    sys.exit(main())
