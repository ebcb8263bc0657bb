"""What Wearly would put on the days of a week, with an eye to repeats and to the laundry."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from styling import engine
from styling.engine.past import WornSet
from styling.engine.result import Worn
from styling.engine.review import carry_on
from styling.planning.queries.week import WEEK_DAYS, Week, find_main_ids
from styling.today.engagements import DAY, EVENING
from styling.today.queries.days import Outfit
from wardrobe.vocabulary.terms import Availability, Slot

# "Another outfit" comes back round to the first after this many.
MOST_OPTIONS = 8

_Pieces = Sequence[Worn]
_Planned = Sequence[WornSet]


def choose_outfits(week: Week, outfits: Sequence[Outfit]) -> Iterator[tuple[Outfit, list[str]]]:
    """What they held before is avoided, so that planning again gives a new week."""
    planned = week.list_planned(without=outfits)
    former = [_as_set(each, each.item_ids) for each in outfits if each.item_ids]
    by_day = {
        each.on: week.dresser.dress(each).item_ids
        for each in week.outfits
        if each.part.role == DAY and each.item_ids and each not in outfits
    }
    for outfit in sorted(outfits, key=lambda each: (each.on, each.part.role == EVENING)):
        day_ids = by_day.get(outfit.on) if outfit.part.role == EVENING else None
        carried = day_ids and carry_on(week.dresser.aim(outfit), day_ids)
        pieces = (
            carried.outfit if carried else _choose(week, outfit, planned=planned, avoiding=former)
        )
        if ids := _list_ids(pieces):
            planned.append(_as_set(outfit, ids))
            by_day |= {outfit.on: tuple(ids)} if outfit.part.role == DAY else {}
            yield outfit, ids


def choose_another(week: Week, outfit: Outfit) -> list[str]:
    """The option after the present one, or nothing if the closet has no other."""
    planned, shown = week.list_planned(without=[outfit]), week.show(outfit)
    present = find_main_ids(shown.result.outfit) if shown else frozenset()
    options: dict[frozenset[str], list[str]] = {}
    for _turn in range(MOST_OPTIONS):
        # As though each had been worn, so that the next differs in more than one piece.
        offered = [_as_set(outfit, each) for each in options.values()]
        pieces = _choose(week, outfit, planned=planned, offered=offered)
        if find_main_ids(pieces) in options:
            break
        if present in options:
            return _list_ids(pieces)
        options[find_main_ids(pieces)] = _list_ids(pieces)
    return next((ids for main_ids, ids in options.items() if main_ids != present), [])


def _choose(
    week: Week,
    outfit: Outfit,
    *,
    planned: _Planned,
    avoiding: _Planned = (),
    offered: _Planned = (),
) -> _Pieces:
    """Give up one wish at a time: first novelty, then no repeat, and last of all clean clothes."""
    request = week.dresser.aim(outfit)
    history = request.history
    for each in (*planned, *offered):
        history = history.with_wear(item_ids=each.item_ids, on=each.on)
    nearby = [each for each in history.recent_sets if abs((each.on - outfit.on).days) < WEEK_DAYS]
    request = replace(request, history=history)
    clean = _withhold(request, _list_spent(week, outfit, planned=planned))
    novel = replace(clean, history=replace(history, recent_sets=(*history.recent_sets, *avoiding)))
    tried: list[_Pieces] = []
    for attempt in [novel, clean] if avoiding else [clean]:
        result = engine.suggest(attempt)
        tried += [result.outfit, *result.alternatives]
        if _rank(result.outfit, nearby=nearby) == (0, False):
            break
    best = min(tried, key=lambda pieces: _rank(pieces, nearby=nearby))
    # The one right shirt is washed in time, rather than a dress code broken.
    mended = engine.review_outfit(request, _list_ids(best), binned={}).mended
    return engine.explain_outfit(request, mended).outfit if mended else best


def _rank(pieces: _Pieces, *, nearby: _Planned) -> tuple[int, bool]:
    main_ids = find_main_ids(pieces)
    return _count_holes(pieces), any(main_ids <= each.item_ids for each in nearby)


def _count_holes(pieces: _Pieces) -> int:
    slots = {worn.slot for worn in pieces}
    needed = {Slot.SHOES} if Slot.ONE_PIECE in slots else {Slot.UPPER, Slot.LOWER, Slot.SHOES}
    return len(needed - slots)


def _list_spent(week: Week, outfit: Outfit, *, planned: _Planned) -> set[str]:
    """Pieces that would be in the basket on this day, or on a later one if worn on this."""
    return {
        id
        for id in {id for each in planned for id in each.item_ids}
        if week.list_unwashed(id, planned=planned, also=[outfit.on])
        != week.list_unwashed(id, planned=planned)
    }


def _withhold(request: engine.Request, item_ids: set[str]) -> engine.Request:
    pieces = (
        replace(piece, availability=Availability.IN_LAUNDRY) if piece.id in item_ids else piece
        for piece in request.closet
    )
    return replace(request, closet=tuple(pieces))


def _list_ids(pieces: _Pieces) -> list[str]:
    return [worn.piece.id for worn in pieces]


def _as_set(outfit: Outfit, item_ids: Iterable[str]) -> WornSet:
    return WornSet(item_ids=frozenset(item_ids), on=outfit.on)
