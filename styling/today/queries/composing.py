"""The engine's help with an outfit that a person makes: comments on it, and a shuffle."""

import random
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

from accounts.models import Closet
from styling import engine
from styling.engine.packs import history, weather
from styling.engine.pieces import assign_slots
from styling.engine.request import Event
from styling.engine.result import Line, Step, write_line
from styling.engine.review import HOLES
from styling.engine.verdict import Verdict
from styling.today.queries.request import build_request
from wardrobe.vocabulary.terms import Availability, Occasion, Slot

MOST_DOUBTS = 4
MOST_PRAISE = 2
# A saved outfit is for no day in particular, and these speak of one.
_PACKS_OF_THE_DAY = (weather.PACK.id, history.PACK.id)
# The engine always takes the best, so a shuffle deals it a few of each slot to choose among.
_HAND = 3
_LIKELIEST_FIRST = (Occasion.CASUAL, Occasion.WORK, Occasion.DINNER, Occasion.FORMAL, Occasion.GYM)

_Said = tuple[Verdict, Sequence[engine.Piece]]


def list_comments(closet: Closet, item_ids: Collection[str], *, occasion: str = "") -> list[Line]:
    """The weightiest doubts, then what works, and then what it lacks. None of them binds."""
    request, pieces = _ask(closet, item_ids, occasion=occasion)
    trial = engine.Trial(request)
    said: list[_Said] = [
        (verdict, pair)
        for pair in combinations(pieces, 2)
        for verdict in trial.judge_pair(*pair)
        if verdict.points
    ]
    if occasion:
        said += [(verdict, [e]) for e in pieces if (verdict := trial.find_objection(e))]
    said = [e for e in said if e[0].message and e[0].rule.pack.id not in _PACKS_OF_THE_DAY]
    said.sort(key=lambda each: each[0].points)
    doubts = [each for each in said if each[0].points <= 0][:MOST_DOUBTS]
    doubted = {frozenset(piece.id for piece in about) for _verdict, about in doubts}
    praise = (
        (verdict, about)
        for verdict, about in reversed(said)
        if verdict.points > 0 and frozenset(piece.id for piece in about) not in doubted
    )
    told = [*doubts, *islice(praise, MOST_PRAISE), *_list_holes(pieces)]
    return [write_line(verdict, step=Step.BUILD, about=about) for verdict, about in told]


def _list_holes(pieces: Sequence[engine.Piece]) -> Iterator[_Said]:
    filled = {slot for _piece, slot in assign_slots(pieces)}
    if Slot.ONE_PIECE in filled:
        filled |= {Slot.UPPER, Slot.LOWER}
    if Slot.MID_LAYER in filled:
        filled.add(Slot.UPPER)
    for slot in (Slot.UPPER, Slot.LOWER, Slot.SHOES):
        if pieces and slot not in filled:
            yield HOLES[slot], []


def shuffle_outfit(
    closet: Closet, *, item_ids: Collection[str], held_ids: Sequence[str], occasion: str = ""
) -> list[str]:
    """The held pieces, wherever they are, with others that are at hand and suit the season.

    A piece that is not held comes back only if nothing else suits its place.
    """
    request, held = _ask(closet, held_ids, occasion=occasion)
    trial = engine.Trial(request)
    others = [
        each
        for each in request.closet
        if each.id not in held_ids and each.availability == Availability.AVAILABLE
    ]
    random.shuffle(others)
    dealt = [each for each in others if each.always_worn]
    for slot in Slot:
        rack = [each for each in others if each.slots[0] == slot and not each.always_worn]
        fresh = (e for e in rack if e.id not in item_ids and not trial.find_objection(e))
        has_separates = slot == Slot.ONE_PIECE and any(Slot.LOWER in e.slots for e in others)
        dealt += list(islice(fresh, _HAND)) or ([] if has_separates else rack)
    at_hand = [replace(each, availability=Availability.AVAILABLE) for each in held]
    result = engine.suggest(
        replace(
            request,
            closet=(*at_hand, *dealt),
            pinned_ids=tuple(each.id for each in held),
            rejections=tuple(e for e in request.rejections if e.item_id not in held_ids),
        )
    )
    return list(dict.fromkeys([*held_ids, *(result.item_ids or item_ids)]))


def _ask(
    closet: Closet, item_ids: Collection[str], *, occasion: str
) -> tuple[engine.Request, list[engine.Piece]]:
    """With no occasion, the one that most of the pieces are tagged for."""
    request = build_request(closet, on=closet.profile.today)
    pieces = [each for each in request.closet if each.id in item_ids]
    likeliest = max(_LIKELIEST_FIRST, key=lambda tag: sum(tag in each.tags for each in pieces))
    return replace(request, event=Event(title="", type=occasion or likeliest)), pieces
