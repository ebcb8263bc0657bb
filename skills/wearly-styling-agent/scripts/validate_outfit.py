#!/usr/bin/env python3
"""Checks a Wearly result, whoever wrote it. Exits 0 on a pass, 1 on a fail, 2 if unreadable.

It needs only the standard library and this skill's folder, and makes the same five checks as
`wearly validate`. Given the request, it also checks the pieces against that wardrobe.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# Python's isolated mode does not look beside a script by itself.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from pieces import MAX_WARMTH, REGISTRY, find_kind, find_term, fits, fold, read_traits, resolve_kind

FORBIDDEN = re.compile(
    r"\b(flaw(s|ed|less(ly)?)?|fix(es|ed|ing)?|hid(e|es|ing|den)?"
    r"|minimi[sz](e|es|ed|ing|er|ers|ation)|correct(s|ed|ing|ly|ions?|ives?)?"
    r"|problem[\s-]+(area|zone)s?|trouble[\s-]+areas?|slimm(ing|er|est|ed)|slims|shameful(ly)?)\b",
    re.IGNORECASE,
)
PLAIN_REFUSAL = re.compile(
    r"(?:no|not|nothing|never|without|avoid|anything but) (?:an? |any )?(.+)"
)
GAPS_BY_SLOT = {"upper": "top", "lower": "bottom", "shoes": "shoes", "jacket": "outerwear"}
READY = ("", "available")
PINS, CUSTOMS = "[occasion-rules#R6]", "[occasion-rules#R9]"
TAG, RELAXING = "[wardrobe-filtering-rules#R1]", "[wardrobe-filtering-rules#R4]"
TEXT_FIELDS = (
    *("name", "kind", "color", "formality", "pattern", "fabric", "comfort"),
    *("fit", "sleeve", "neckline", "hem"),
)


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


def read_term(data: Any, path: str, closed_set: str) -> str:
    if not (term := find_term(read_text(data, path), closed_set)):
        raise ShapeError(f"{path}: Expected one of {', '.join(REGISTRY['terms'][closed_set])}.")
    return term


def list_lines(result: Any, *citations: str) -> list[str]:
    return [line for line in read_texts(result, "reasoning") if line.endswith(citations)]


def read_piece(item: Any, *, slot: str = "") -> tuple[str, set[str]]:
    """Its slot and traits. A person's own kinds are unknown here, so a stated `slot` stands."""
    fields: dict[str, Any] = {name: read_text(item, name) for name in TEXT_FIELDS}
    warmth, waterproof = (next(iter(read(item, name)), None) for name in ("warmth", "waterproof"))
    if warmth is not None and not (type(warmth) in (int, float) and 0 <= warmth <= MAX_WARMTH):
        raise ShapeError(f"warmth: Expected a number from 0 to {MAX_WARMTH}.")
    fields |= {"warmth": warmth, "waterproof": waterproof, "type": read_term(item, "type", "type")}
    fields["traits"] = ", ".join(read_texts(item, "traits"))
    kind = resolve_kind(kind=fields["kind"], name=fields["name"], type=fields["type"])
    if slot:
        kind = kind | {"slot": slot, "traits": {"with_jacket"}.intersection(kind["traits"])}
    return kind["slot"], read_traits(fields, kind)


def check_occasion(result: Any) -> Iterator[str]:
    """The occasion is one of the five tags, and the pieces suit it."""
    items = read(result, "recommendation")
    if result.get("error"):
        if items:
            yield "A result with an error recommends nothing."
        return
    occasion = read_term(result, "event.type", "occasion")
    for item in items:
        name, tags = read_text(item, "name"), map(fold, read_texts(item, "tags"))
        is_excused = any(name in line for line in list_lines(result, PINS, TAG))
        if item.get("tags") not in (None, "") and not (occasion in tags or is_excused):
            yield f"{name} is not tagged for {occasion}."
    barred, refusals = list_barred(result), dict(list_refusals(result))
    for item in items:
        name, kind = read_text(item, "name"), read_text(item, "kind")
        is_owned_up_to = any(e.startswith(f"{name}: ") for e in list_lines(result, PINS, RELAXING))
        if is_owned_up_to or (kind and not find_kind(kind)):
            continue
        _slot, traits = read_piece(item)
        if fits(barred, traits):
            yield f"{name} is out of place for “{read_text(result, 'event.situation')}”."
        for wish, refused in refusals.items():
            if fits(refused, traits):
                yield f"{name} goes against “{wish}”."


def list_barred(result: Any) -> list[str]:
    """What the situation never takes, less what a wish or a stated dress code may overrule."""
    if not (situation := REGISTRY["situations"].get(fold(read_text(result, "event.situation")))):
        return []
    kit = [name for name, row in REGISTRY["traits"].items() if row.get("is_kit")]
    is_restated = read_text(result, "event.formality") not in ("", situation["formality"])
    yields = is_restated or result.get("wishes") or list_lines(result, CUSTOMS)
    yielding = set(REGISTRY["code"]["yielding_words"] if yields else ())
    return [each for each in kit if each not in situation["allows"]] + [
        each
        for each in situation["never"]
        if yielding.isdisjoint(word.removeprefix("not ") for word in re.split(r" [+|] ", each))
    ]


def list_refusals(result: Any) -> Iterator[tuple[str, list[str]]]:
    """Only the closet can tell which piece "not my green dress" means, so that is passed over."""
    for wish in read(result, "wishes"):
        text = read_text(wish, "text")
        if wish.get("understood") is False:
            continue
        if fold(text) in REGISTRY["set_wishes"]:
            yield text, REGISTRY["set_wishes"][fold(text)]
        elif refusal := PLAIN_REFUSAL.fullmatch(fold(text)):
            yield text, [describe_thing(each) for each in re.split(" (?:or|nor|and) ", refusal[1])]


def describe_thing(words: str) -> str:
    forms = (words, words.removesuffix("s"), words.removesuffix("es"))
    tables = (REGISTRY["wish_words"], REGISTRY["kind_words"])
    return next((table[form] for table in tables for form in forms if form in table), "")


def list_places(slot: str) -> tuple[str, ...]:
    return ("upper", "lower") if slot == "one_piece" else (slot,)


def check_required_pieces(result: Any) -> Iterator[str]:
    """Each required piece is there once or named as a gap."""
    if result.get("error"):
        return
    if not isinstance(result.get("recommendation"), list):
        raise ShapeError("recommendation: Expected a list.")
    places = {read_text(each, "item_id"): each for each in read(result, "worn")}
    pieces = []
    for item in result["recommendation"]:
        place = places.get(read_text(item, "id"), {})
        stated = read_term(place, "slot", "slot") if read(place, "slot") else ""
        pieces.append((read_text(item, "name"), *read_piece(item, slot=stated)))
    # A sweater is the upper unless something else is.
    has_torso = any(slot in ("upper", "one_piece") for _name, slot, _traits in pieces)
    worn = [
        (name, place)
        for name, slot, traits in pieces
        for stands_in in [slot == "mid_layer" and traits & {"worn_alone", "worn_open"}]
        for place in list_places("upper" if stands_in and not has_torso else slot)
    ]
    needed = ["upper", "lower", *["shoes"] * (read_text(result, "event.setting") != "home")]
    # A named situation has its own code, and a dress or a whole suit needs no jacket beside it.
    is_whole = any(traits & {"one_piece", "with_jacket"} for _name, _slot, traits in pieces)
    is_plain = read_text(result, "event.situation") in ("", "formal")
    needed += ["jacket"] * (
        read_text(result, "event.type") == "formal" and is_plain and not is_whole
    )
    filled, gaps = {place for _name, place in worn}, read_texts(result, "gaps")
    for slot in needed:
        if slot not in filled and GAPS_BY_SLOT[slot] not in gaps:
            yield f"“{GAPS_BY_SLOT[slot]}” is neither in the outfit nor named as a gap."
    # The person's own choice is never refused.
    held = list_lines(result, PINS)
    free = Counter(
        place
        for name, place in worn
        if not any(line.startswith(("You chose this outfit", f"{name}: pinned")) for line in held)
    )
    for slot, count in free.items():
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
