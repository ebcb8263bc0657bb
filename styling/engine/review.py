"""Says what is now wrong with an outfit that was settled earlier, and finds the least mend."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from styling.engine.code import WORTH, Need
from styling.engine.day import Day, prepare_day
from styling.engine.packs import filtering, fit, occasion, weather
from styling.engine.pieces import MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.engine.pool import Option, join_met
from styling.engine.request import Request
from styling.engine.result import Line, Result, Step, write_line
from styling.engine.selection import Fitting, dress, has_outerwear, prepare_fitting
from styling.engine.stylist import suggest
from styling.engine.trail import ASKING_RULES
from styling.engine.verdict import FOR_THE_CODE, MISFIT, OUT_OF_RANGE, Quoted, Verdict
from wardrobe.vocabulary.terms import Availability, Slot

# What a fault costs, on the scale of points. A hole is better than a piece that cannot be worn,
# and worse than one that is only wrong for the day.
UNWEARABLE = 10_000
EMPTY_PLACE = 2_000
OUT_OF_PLACE = 900
ABSOLUTE_RULES = tuple(
    each.id for each in (filtering.READY, filtering.REJECTED, filtering.PRIVATE, fit.MODESTY)
)
# A mend brings no other accessory unless one has to go.
USEFUL_TRAITS = frozenset({"for_cold", "for_rain", "for_sun"})
IN_THE_BIN = Verdict(filtering.READY, 0, "review.binned")
DELETED = Verdict(filtering.READY, 0, "review.deleted")
HOLES = {
    Slot.UPPER: Verdict(occasion.REQUIRED, 0, "review.lacks", {"label": "a top"}),
    Slot.LOWER: Verdict(occasion.REQUIRED, 0, "review.lacks", {"label": "a bottom"}),
    Slot.SHOES: Verdict(occasion.REQUIRED, 0, "review.lacks", {"label": "shoes"}),
    Slot.COAT: Verdict(weather.OUTERWEAR, 0, "review.lacks", {"label": "a coat for the weather"}),
}
WEATHER_PACK = weather.PACK.id


class _Fault(NamedTuple):
    """A `firm` one is told even if nothing in the closet would mend it."""

    verdict: Verdict
    cost: int
    is_firm: bool
    item_id: str = ""

    @property
    def name(self) -> tuple[str, object, str]:
        return self.verdict.message, self.verdict.params.get("label"), self.item_id


@dataclass(frozen=True, kw_only=True)
class Review:
    """`mended` is the whole outfit after the mend, and empty if none is called for or possible.

    `losses` is what the mend itself leaves the outfit without.
    """

    notes: tuple[Line, ...] = ()
    mended: tuple[str, ...] = ()
    losses: tuple[Line, ...] = ()


def review_outfit(
    request: Request,
    item_ids: Sequence[str],
    *,
    binned: Mapping[str, str],
    spared: Collection[str] = (),
) -> Review:
    """`binned` names pieces that the closet no longer has. Other days count on those `spared`."""
    fitting = prepare_fitting(prepare_day(request))
    if not (faults := list(_list_faults(item_ids, fitting))):
        return Review()
    mended = _mend(item_ids, faults=faults, fitting=fitting, spared=spared)
    after = list(_list_faults(mended, fitting)) if mended else faults
    found, left = ({each.name for each in some} for some in (faults, after))
    told = [each for each in faults if each.is_firm or each.name not in left]
    lost = [each for each in after if each.is_firm and not (each.item_id or each.name in found)]
    notes, losses = (
        (_word(e, day=fitting.day, binned=binned, is_cured=e.name not in left) for e in some)
        for some in (told, lost)
    )
    return Review(notes=tuple(dict.fromkeys(notes)), mended=mended, losses=tuple(losses))


def is_sound(request: Request, item_ids: Sequence[str]) -> bool:
    """Nothing is wrong with it, which is far quicker to tell than how to mend it."""
    return not any(_list_faults(item_ids, prepare_fitting(prepare_day(request))))


def _list_faults(item_ids: Sequence[str], fitting: Fitting) -> Iterator[_Fault]:
    day, outfit = fitting.day, fitting.scorer.place_pieces(item_ids)
    gone = [id for id in item_ids if id not in day.pieces]
    yield from (_Fault(DELETED, UNWEARABLE, is_firm=True, item_id=id) for id in gone)
    for option in outfit:
        if (id := option.piece.id) in day.request.pinned_ids:
            continue
        if id in fitting.pool.barred:
            bar = fitting.pool.objections[id]
            cost = UNWEARABLE if bar.rule.id in ABSOLUTE_RULES else OUT_OF_PLACE
            yield _Fault(bar, cost, is_firm=True, item_id=id)
        elif said := next(_list_objections(option, outfit, fitting), None):
            yield _Fault(said, -said.points, is_firm=False, item_id=id)
    met = join_met(outfit)
    for index, need in enumerate(day.code.needs):
        if not (met >> index & 1 or (need.is_optional and not _is_at_hand(need, fitting))):
            cost = WORTH[need.source][need.is_optional]
            yield _Fault(word_need(need), cost, is_firm=not need.is_optional)
    filled = {each.slot for each in outfit}
    needed = [] if Slot.ONE_PIECE in filled else [Slot.UPPER, Slot.LOWER]
    for slot in (*needed, *[Slot.SHOES] * (not day.climate.is_home)):
        if slot not in filled:
            yield _Fault(HOLES[slot], EMPTY_PLACE, is_firm=not gone)
    if day.climate.needs_outerwear and not has_outerwear(outfit, day):
        yield _Fault(HOLES[Slot.COAT], FOR_THE_CODE, is_firm=True)


def word_need(need: Need) -> Verdict:
    return Verdict(ASKING_RULES[need.source], 0, "review.lacks", {"label": need.label})


def _is_at_hand(need: Need, fitting: Fitting) -> bool:
    return any(need.fits(piece) for rack in fitting.pool.racks.values() for piece in rack)


def _list_objections(
    option: Option, outfit: Sequence[Option], fitting: Fitting
) -> Iterator[Verdict]:
    """What is clearly wrong. A season or a default tag is not, and nor is the person's taste."""
    yield from (each for each in option.doubts if each.points <= OUT_OF_RANGE)
    yield from (each for each in option.verdicts if each.message and each.points <= MISFIT)
    if option.slot == Slot.ACCESSORY:
        yield from (each for each in option.verdicts if each.message == "rain.dry_day")
    if option.slot == Slot.MID_LAYER:
        for under in (each for each in outfit if each.slot in TORSO_SLOTS):
            paired = fitting.scorer.judge_pair(under, option)
            yield from (e for e in paired if e.message == "layer.surplus" and e.points <= MISFIT)


def _mend(
    item_ids: Sequence[str], *, faults: Sequence[_Fault], fitting: Fitting, spared: Collection[str]
) -> tuple[str, ...]:
    """The first try that leaves the least wrong, if that is less than is wrong now."""
    faulty = {each.item_id for each in faults}
    sound = tuple(id for id in item_ids if id not in faulty)
    best: tuple[str, ...] = ()
    least = (sum(each.cost for each in faults), -1)
    for request in _list_tries(fitting.day.request, sound=sound, spared=spared):
        outfit = dress(prepare_day(request), most_alternatives=0).outfit
        ids = _drop_trimmings(outfit, before=item_ids, day=fitting.day)
        placed = fitting.scorer.place_pieces(ids)
        clashes = sum(fitting.scorer.score_pair(*e) <= MISFIT for e in combinations(placed, 2))
        is_repeat = _find_main_ids(placed) in fitting.day.recent_sets
        cost = sum(each.cost for each in _list_faults(ids, fitting))
        if ids and (cost, clashes + is_repeat) < least:
            best, least = ids, (cost, clashes + is_repeat)
        if least == (0, 0):
            break
    return best


def _list_tries(
    request: Request, *, sound: tuple[str, ...], spared: Collection[str]
) -> Iterator[Request]:
    """All that is sound stays, or failing that most of it. Other days' tops are taken last."""
    rested = tuple(
        replace(piece, availability=Availability.IN_LAUNDRY)
        if piece.id in spared and piece.id not in sound and piece.slots[0] in TORSO_SLOTS
        else piece
        for piece in request.closet
    )
    for closet in (rested, request.closet) if spared else (rested,):
        yield replace(request, closet=closet, pinned_ids=sound, previous_ids=sound)
        yield replace(request, closet=closet, previous_ids=sound)


def _drop_trimmings(
    outfit: Sequence[Option], *, before: Sequence[str], day: Day
) -> tuple[str, ...]:
    worn = [each.piece.id for each in outfit]
    left = (day.pieces.get(id) for id in before if id not in worn)
    has_room = any(each and each.kind.slot == Slot.ACCESSORY for each in left)
    return tuple(
        each.piece.id
        for each in outfit
        if has_room
        or each.slot != Slot.ACCESSORY
        or each.piece.id in before
        or each.met
        or each.piece.always_worn
        or each.piece.traits & USEFUL_TRAITS
    )


def _find_main_ids(outfit: Sequence[Option]) -> frozenset[str]:
    return frozenset(each.piece.id for each in outfit if each.slot in MAIN_SLOTS)


def _word(fault: _Fault, *, day: Day, binned: Mapping[str, str], is_cured: bool) -> Line:
    if piece := day.pieces.get(fault.item_id):
        # The rule's own words may speak of today, and this may be another day.
        is_weather = fault.verdict.rule.pack.id == WEATHER_PACK
        said = Verdict(fault.verdict.rule, 0, "review.weather") if is_weather else fault.verdict
        return write_line(said, step=Step.FILTER, about=[piece])
    if name := binned.get(fault.item_id):
        return write_line(IN_THE_BIN._replace(params={"name": Quoted(name)}), step=Step.FILTER)
    is_met = is_cured and not fault.item_id
    said = fault.verdict._replace(message="review.needs") if is_met else fault.verdict
    return write_line(said, step=Step.GAPS)


def carry_on(request: Request, day_ids: Sequence[str]) -> Result | None:
    """The evening's outfit as the day's with one change at most, accessories aside."""
    result = suggest(replace(request, previous_ids=tuple(day_ids)))
    is_near = list_taken_along(result, day_ids=day_ids) is not None
    return result if is_near and is_sound(request, result.item_ids) else None


def list_taken_along(evening: Result, *, day_ids: Collection[str]) -> list[Piece] | None:
    """None if the evening's outfit is a change of clothes."""
    added = [each for each in evening.outfit if each.piece.id not in day_ids]
    clothes = [each.slot for each in added if each.slot != Slot.ACCESSORY]
    is_dressed = any(each.slot in MAIN_SLOTS for each in evening.outfit)
    if not is_dressed or len(clothes) > 1 or not MAIN_SLOTS.isdisjoint(clothes):
        return None
    return [each.piece for each in added]
