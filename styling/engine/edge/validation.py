"""Checks a result, whoever wrote it, against the promises that need no closet to check."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from styling.engine.code import COLOR_WORDS, SMART_WORDS, TAILORING_WORDS
from styling.engine.edge.fields import InvalidRequestError, Value
from styling.engine.gaps import GAPS_BY_SLOT
from styling.engine.packs import find_rule
from styling.engine.packs.filtering import RELAXING, TAG
from styling.engine.packs.occasion import CUSTOMS, PINS
from styling.engine.pieces import Piece, build_piece
from styling.engine.stylist import TOP_SCORE
from styling.engine.verdict import Rule
from styling.engine.wishes import index_set_wishes
from styling.engine.wording import find_forbidden_words
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.descriptions import describe, read_description
from wardrobe.vocabulary.lookup import Vocabulary, load_demands
from wardrobe.vocabulary.terms import ItemType, Occasion, Setting, Slot, fold
from wardrobe.vocabulary.traits import load_traits

_CITATION = re.compile(r"\[([a-z-]+#R\d+)\]$")
# Only the closet can tell which piece "not my green dress" means, so such a wish is passed over.
PLAIN_REFUSAL = re.compile(
    r"(?:no|not|nothing|never|without|avoid|anything but) (?:an? |any )?(.+)"
)
YIELDING_WORDS = COLOR_WORDS | TAILORING_WORDS | SMART_WORDS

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
    for item in result["recommendation"].read_list():
        tags, name = item["tags"], item["name"].read_text()
        is_excused = any(name in line for line in _list_lines(result, PINS, TAG))
        if tags and occasion not in map(fold, tags.read_texts()) and not is_excused:
            yield f"{name} is not tagged for {occasion}."
    situation = result["event"]["situation"].read_text()
    barred, refusals = _list_barred(result, vocabulary), dict(_list_refusals(result, vocabulary))
    for item in result["recommendation"].read_list():
        name, kind = item["name"].read_text(), item["kind"].read_text()
        is_owned_up_to = any(e.startswith(f"{name}: ") for e in _list_lines(result, PINS, RELAXING))
        # Nothing is known here of a person's own kinds.
        if is_owned_up_to or (kind and not vocabulary.find_kind(kind)):
            continue
        traits = _read_piece(item, vocabulary=vocabulary, place=None).traits
        if describe(barred).fits(traits):
            yield f"{name} is out of place for “{situation}”."
        for wish, refused in refusals.items():
            if describe(refused).fits(traits):
                yield f"{name} goes against “{wish}”."


def _list_barred(result: Value, vocabulary: Vocabulary) -> list[str]:
    """What the situation never takes, less what a wish or a stated dress code may overrule."""
    event = result["event"]
    if (situation := vocabulary.find_situation(event["situation"].read_text())) is None:
        return []
    kit = [e.name for e in load_traits().values() if e.is_kit and e.name not in situation.allows]
    is_restated = event["formality"].data not in (None, situation.formality)
    yields = is_restated or result["wishes"].data or _list_lines(result, CUSTOMS)
    return kit + [
        each
        for each in situation.never
        if not (yields and read_description(each).words & YIELDING_WORDS)
    ]


def _list_refusals(result: Value, vocabulary: Vocabulary) -> Iterator[tuple[str, list[str]]]:
    """Each wish's words, with descriptions of what they plainly refuse."""
    for wish in result["wishes"].read_list():
        if wish["understood"].data is False:
            continue
        text = wish["text"].read_text()
        if known := index_set_wishes().get(fold(text)):
            yield text, list(known.never)
        elif refusal := PLAIN_REFUSAL.fullmatch(fold(text)):
            things = re.split(" (?:or|nor|and) ", refusal[1])
            yield text, [_describe_thing(each, vocabulary) for each in things]


def _describe_thing(words: str, vocabulary: Vocabulary) -> str:
    forms = (words, words.removesuffix("s"), words.removesuffix("es"))
    kinds = (kind.name for kind in map(vocabulary.find_kind, forms) if kind)
    return next(filter(None, (*map(load_demands().words.get, forms), *kinds)), "")


def _list_lines(result: Value, *rules: Rule) -> list[str]:
    lines = result["reasoning"].read_texts()
    return [line for line in lines if line.endswith(tuple(f"[{rule.id}]" for rule in rules))]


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
    # A sweater is the upper unless something else is.
    placed = [(each, each.kind.slot if has_torso else each.slots[0]) for each in pieces]
    slots = Counter(slot for _piece, slot in placed)
    slots.update(dict.fromkeys((Slot.UPPER, Slot.LOWER), slots.pop(Slot.ONE_PIECE, 0)))
    gaps, is_home = result["gaps"].read_texts(), result["event"]["setting"].data == Setting.HOME
    needed = [Slot.UPPER, Slot.LOWER, *[Slot.SHOES] * (not is_home)]
    # A named situation has its own code, and a dress or a whole suit needs no jacket beside it.
    is_whole = any(piece.traits & {"one_piece", "with_jacket"} for piece in pieces)
    is_plain = result["event"]["situation"].data in (None, Occasion.FORMAL)
    needed += [Slot.JACKET] * (
        result["event"]["type"].data == Occasion.FORMAL and is_plain and not is_whole
    )
    for slot in needed:
        if not slots[slot] and GAPS_BY_SLOT[slot] not in gaps:
            yield f"“{GAPS_BY_SLOT[slot]}” is neither in the outfit nor named as a gap."
    # The person's own choice is never refused.
    held = _list_lines(result, PINS)
    is_theirs = any(line.startswith("You chose this outfit") for line in held)
    free = Counter(
        place
        for piece, slot in placed
        if not (is_theirs or any(line.startswith(f"{piece.name}: pinned") for line in held))
        for place in ((Slot.UPPER, Slot.LOWER) if slot == Slot.ONE_PIECE else (slot,))
    )
    for slot, count in free.items():
        if count > 1 and slot != Slot.ACCESSORY:
            yield f"{count} pieces share the {slot.label.lower()} slot."


def _read_piece(item: Value, *, vocabulary: Vocabulary, place: Value | None) -> Piece:
    """A person's own kinds are not in this vocabulary, so the result's word on the slot stands."""
    name, type = item["name"].read_text(), item["type"].require_term(ItemType)
    kind = vocabulary.resolve_kind(kind=item["kind"].read_text(), name=name, type=type)
    warmth = item["warmth"].read_number(low=0, high=terms.MAX_WARMTH)
    if place:
        kind = replace(
            kind, slot=place.require_term(Slot), traits=tuple({"with_jacket"} & set(kind.traits))
        )
    return build_piece(
        vocabulary=vocabulary,
        id=name,
        name=name,
        type=type,
        kind=kind,
        color=item["color"].read_text(),
        formality=item["formality"].find_term(terms.Formality),
        pattern=item["pattern"].find_term(terms.Pattern) or fold(item["pattern"].read_text()),
        fabric=item["fabric"].read_text(),
        fit=item["fit"].find_term(terms.Fit),
        sleeve=item["sleeve"].find_term(terms.Sleeve),
        neckline=item["neckline"].find_term(terms.Neckline),
        hem=item["hem"].find_term(terms.Hem),
        comfort=item["comfort"].read_texts(),
        warmth=None if warmth is None else round(warmth),
        waterproof=item["waterproof"].read_flag(),
        traits=", ".join(item["traits"].read_texts()),
    )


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
    "occasion": (_check_occasion, "The occasion is one of the five tags, and the pieces suit it."),
    "required_pieces": (_check_pieces, "Each required piece is there once or named as a gap."),
    "color_score": (_check_score, "The colour score is between 0 and 100."),
    "citations": (_check_citations, "Every line of reasoning cites a rule that exists."),
    "language": (_check_language, "Wearly's own words are body-positive."),
}
