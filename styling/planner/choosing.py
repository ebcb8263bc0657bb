"""Chooses outfits for a week by asking the engine about one day after another."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from styling import engine
from styling.planner.week import WEEK_DAYS, Opening, Week
from wardrobe.vocabulary.terms import Availability, Slot

# "Another outfit" comes back round to the first after this many.
MOST_OPTIONS = 8

_Outfit = Sequence[engine.Worn]
_Planned = Sequence[engine.WornSet]


def choose_outfits(week: Week, openings: Sequence[Opening]) -> Iterator[tuple[Opening, _Outfit]]:
    """What these openings held before is avoided, so that planning again gives a new week."""
    planned = week.list_planned(without=openings)
    former = [_as_set(each, each.item_ids) for each in openings if each.item_ids]
    for opening in openings:
        if outfit := _choose(week, opening, planned=planned, avoiding=former):
            planned.append(_as_set(opening, list_ids(outfit)))
            yield opening, outfit


def choose_another(week: Week, opening: Opening) -> _Outfit:
    """The option after the present one, or nothing if the closet has no other."""
    planned = week.list_planned(without=[opening])
    present = find_main_ids(opening.result.outfit) if opening.result else frozenset()
    options: dict[frozenset[str], _Outfit] = {}
    for _turn in range(MOST_OPTIONS):
        # As though each had been worn, so that the next differs in more than one piece.
        offered = [_as_set(opening, list_ids(each)) for each in options.values()]
        outfit = _choose(week, opening, planned=planned, offered=offered)
        if find_main_ids(outfit) in options:
            break
        if present in options:
            return outfit
        options[find_main_ids(outfit)] = outfit
    return next((outfit for ids, outfit in options.items() if ids != present), ())


def list_ids(outfit: _Outfit) -> list[str]:
    return [worn.piece.id for worn in outfit]


def find_main_ids(outfit: _Outfit) -> frozenset[str]:
    return frozenset(worn.piece.id for worn in outfit if worn.slot in engine.MAIN_SLOTS)


def _choose(
    week: Week,
    opening: Opening,
    *,
    planned: _Planned,
    avoiding: _Planned = (),
    offered: _Planned = (),
) -> _Outfit:
    """Give up one wish at a time: first novelty, then no repeat, and last of all clean clothes."""
    request = replace(opening.request, previous_ids=())
    history = request.history
    for each in (*planned, *offered):
        history = history.with_wear(item_ids=each.item_ids, on=each.on)
    nearby = [each for each in history.recent_sets if abs((each.on - opening.on).days) < WEEK_DAYS]
    request = replace(request, history=history)
    clean = _withhold(request, _list_spent(week, opening, planned=planned))
    novel = replace(clean, history=replace(history, recent_sets=(*history.recent_sets, *avoiding)))
    tried: list[_Outfit] = []
    for attempt in [novel, clean] if avoiding else [clean]:
        result = engine.suggest(attempt)
        tried += [result.outfit, *result.alternatives]
        if _rank(result.outfit, nearby=nearby) == (0, False):
            return result.outfit
    best = min(tried, key=lambda outfit: _rank(outfit, nearby=nearby))
    if _count_holes(best) and clean is not request:
        return min(best, engine.suggest(request).outfit, key=_count_holes)
    return best


def _rank(outfit: _Outfit, *, nearby: _Planned) -> tuple[int, bool]:
    main_ids = find_main_ids(outfit)
    return _count_holes(outfit), any(main_ids <= each.item_ids for each in nearby)


def _count_holes(outfit: _Outfit) -> int:
    slots = {worn.slot for worn in outfit}
    needed = {Slot.SHOES} if Slot.ONE_PIECE in slots else {Slot.UPPER, Slot.LOWER, Slot.SHOES}
    return len(needed - slots)


def _list_spent(week: Week, opening: Opening, *, planned: _Planned) -> set[str]:
    """Pieces that would be in the basket on this day, or on a later one if worn on this."""
    return {
        id
        for id in {id for each in planned for id in each.item_ids}
        if week.list_unwashed(id, planned=[*planned, _as_set(opening, [id])])
        != week.list_unwashed(id, planned=planned)
    }


def _withhold(request: engine.Request, item_ids: set[str]) -> engine.Request:
    if not item_ids:
        return request
    pieces = (
        replace(piece, availability=Availability.IN_LAUNDRY) if piece.id in item_ids else piece
        for piece in request.closet
    )
    return replace(request, closet=tuple(pieces))


def _as_set(opening: Opening, item_ids: Iterable[str]) -> engine.WornSet:
    return engine.WornSet(item_ids=frozenset(item_ids), on=opening.on)
