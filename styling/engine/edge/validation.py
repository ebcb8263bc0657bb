"""Checks a result, whoever wrote it, against the promises that need no closet to check."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from styling.engine.edge.fields import InvalidRequestError, Value
from styling.engine.gaps import GAPS_BY_SLOT
from styling.engine.packs import find_rule
from styling.engine.packs.occasion import PINS
from styling.engine.pieces import Piece, build_piece
from styling.engine.result import find_forbidden_words
from styling.engine.stylist import TOP_SCORE
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType, Occasion, Slot, fold

_CITATION = re.compile(r"\[([a-z-]+#R\d+)\]$")

_Check = Callable[[Value, Vocabulary], Iterator[str]]


def validate_result(data: Any, *, vocabulary: Vocabulary) -> dict[str, Any]:
    """Raises `InvalidRequestError` only when `data` is no JSON object at all."""
    if not isinstance(data, dict):
        raise InvalidRequestError("result", "Expected an object.")
    checks = []
    for name, (check, promise) in _CHECKS.items():
        try:
            faults = list(check(Value(data), vocabulary))
        except InvalidRequestError as error:
            faults = [str(error)]
        checks.append({"name": name, "passed": not faults, "detail": " ".join(faults) or promise})
    passed = sum(bool(check["passed"]) for check in checks)
    summary = f"{passed} of {len(checks)} checks passed."
    return {"ok": passed == len(checks), "checks": checks, "summary": summary}


def _check_occasion(result: Value, vocabulary: Vocabulary) -> Iterator[str]:
    if result["error"]:
        if result["recommendation"].data:
            yield "A result with an error recommends nothing."
        return
    occasion = result["event"]["type"].require_term(Occasion)
    pin_lines = [line for line in result["reasoning"].read_texts() if f"[{PINS.id}]" in line]
    for item in result["recommendation"].read_list():
        tags, name = item["tags"], item["name"].read_text()
        is_pinned = any(line.startswith(f"{name}: ") for line in pin_lines)
        if tags and occasion not in map(fold, tags.read_texts()) and not is_pinned:
            yield f"{name} is not tagged for {occasion}."


def _check_pieces(result: Value, vocabulary: Vocabulary) -> Iterator[str]:
    if result["error"]:
        return
    items = result["recommendation"].require().read_list()
    places = {each["item_id"].read_text(): each["slot"] for each in result["worn"].read_list()}
    pieces = [
        _read_piece(item, vocabulary=vocabulary, place=places.get(item["id"].read_text()))
        for item in items
    ]
    has_torso = any(piece.kind.slot in (Slot.UPPER, Slot.ONE_PIECE) for piece in pieces)
    slots = Counter(piece.kind.slot for piece in pieces)
    if not has_torso and any(Slot.UPPER in piece.slots for piece in pieces):
        slots.update({Slot.UPPER: 1, Slot.MID_LAYER: -1})
    needs_jacket = result["event"]["type"].data == Occasion.FORMAL and not slots[Slot.ONE_PIECE]
    slots.update(dict.fromkeys((Slot.UPPER, Slot.LOWER), slots.pop(Slot.ONE_PIECE, 0)))
    gaps = result["gaps"].read_texts()
    for slot in (Slot.UPPER, Slot.LOWER, Slot.SHOES, *([Slot.JACKET] if needs_jacket else [])):
        if not slots[slot] and GAPS_BY_SLOT[slot] not in gaps:
            yield f"“{GAPS_BY_SLOT[slot]}” is neither in the outfit nor named as a gap."
    for slot, count in slots.items():
        if count > 1 and slot != Slot.ACCESSORY:
            yield f"{count} pieces share the {slot.label.lower()} slot."


def _read_piece(item: Value, *, vocabulary: Vocabulary, place: Value | None) -> Piece:
    """A person's own kinds are not in this vocabulary, so the result's word on the slot stands."""
    name, type = item["name"].read_text(), item["type"].require_term(ItemType)
    kind = vocabulary.resolve_kind(kind=item["kind"].read_text(), name=name, type=type)
    if place:
        kind = replace(kind, slot=place.require_term(Slot), traits=())
    return build_piece(vocabulary=vocabulary, id=name, name=name, type=type, kind=kind)


def _check_score(result: Value, vocabulary: Vocabulary) -> Iterator[str]:
    result["color_score"]["score"].require().read_number(low=0, high=TOP_SCORE)
    yield from ()


def _check_citations(result: Value, vocabulary: Vocabulary) -> Iterator[str]:
    lines = result["reasoning"].read_texts()
    if not lines and not result["error"]:
        yield "There is no reasoning."
    for number, line in enumerate(lines, start=1):
        if not (citation := _CITATION.search(line)):
            yield f"Line {number} cites no rule."
        elif not find_rule(citation[1]):
            yield f"Line {number} cites {citation[1]}, which does not exist."


def _check_language(result: Value, vocabulary: Vocabulary) -> Iterator[str]:
    score, rejected = result["color_score"], result["rejected_context"]["reasons"]
    written = [
        *(result[name] for name in ("reasoning", "shopping_suggestions", "summary", "error")),
        *(score["notes"], score["flags"], result["weather"]["layer_advice"]),
        *(step["output"] for step in result["steps"].read_list()),
        *(worn["reason"] for worn in result["worn"].read_list()),
        *(line["text"] for name in ("trail", "offers") for line in result[name].read_list()),
    ]
    theirs = [
        result["event"]["title"],
        *(item["name"] for item in result["recommendation"].read_list()),
        *(each[name] for each in rejected.read_list() for name in ("item_name", "reason")),
        *(line["quoted"] for line in result["trail"].read_list()),
    ]
    quoted = {words for value in theirs for words in value.read_texts()}
    for value in written:
        for text in value.read_texts():
            for word in find_forbidden_words(text, quoted=quoted):
                yield f"{value.path} says “{word}”."


_CHECKS: dict[str, tuple[_Check, str]] = {
    "occasion": (_check_occasion, "The occasion is one of the five tags, and the pieces carry it."),
    "required_pieces": (_check_pieces, "Each required piece is there once or named as a gap."),
    "color_score": (_check_score, "The colour score is between 0 and 100."),
    "citations": (_check_citations, "Every line of reasoning cites a rule that exists."),
    "language": (_check_language, "Wearly's own words are body-positive."),
}
