"""Step 5: builds the outfit. Pins come first, then the core, layers and accessories."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import combinations, islice
from typing import NamedTuple

from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Day, prepare_day
from styling.engine.pieces import LAYER_SLOTS, MAIN_SLOTS
from styling.engine.pool import (
    Option,
    Pool,
    Scorer,
    gather_pool,
    join_met,
    list_rivals,
    weigh_needs,
)
from styling.engine.verdict import MARGIN, MISFIT, STAYING_MARGIN, VARIETY_MARGIN
from wardrobe.vocabulary.terms import ItemType, Occasion, Setting, Slot


class Combination(NamedTuple):
    points: int
    options: tuple[Option, ...]

    @property
    def main_ids(self) -> frozenset[str]:
        return frozenset([each.piece.id for each in self.options if each.slot in MAIN_SLOTS])


@dataclass(frozen=True, kw_only=True)
class Pick:
    chosen: Combination
    by_freshness: bool
    is_repeat: bool


def list_combinations(
    columns: Iterable[Sequence[Option | None]],
    *,
    beside: Sequence[Option],
    later: int,
    scorer: Scorer,
) -> list[Combination]:
    """One option from each column, scored with what is already worn. None leaves a slot empty.

    `later` has the needs that could still be met after this.
    """
    found = [Combination(0, ())]
    for column in columns:
        options = [option for option in column if option]
        own = [scorer.score_beside(option, beside) for option in options]
        earlier = {option for each in found for option in each.options}
        rows = {each: [scorer.score_pair(each, option) for option in options] for each in earlier}
        extended = list(found) if None in column else []
        for points, worn in found:
            gains = map(sum, zip(own, *[rows[each] for each in worn], strict=True))
            extended += [
                Combination(points + gain, (*worn, option))
                for option, gain in zip(options, gains, strict=True)
            ]
        found = extended
    if not scorer.day.code.needs:
        return found
    weigh, unmet = cache(partial(weigh_needs, scorer.day, later=later)), ~join_met(beside)
    return [Combination(points + weigh(join_met(worn) & unmet), worn) for points, worn in found]


def keep_staying(found: list[Combination], *, staying: Collection[Option]) -> list[Combination]:
    """Narrow to those that keep the most of the previous outfit and still go together."""
    if not staying:
        return found
    found = list_within(found, margin=STAYING_MARGIN)
    kept = [sum([option in staying for option in each.options]) for each in found]
    most = max(kept)
    return [each for each, count in zip(found, kept, strict=True) if count == most]


def pick_freshest(found: list[Combination], *, day: Day) -> Pick:
    good = list_within(found, margin=VARIETY_MARGIN)
    unrepeated = [each for each in good if not is_repeat(each, day)] if day.recent_sets else good
    near = list_within(unrepeated or good, margin=MARGIN)
    if not day.request.history.records:
        near = list_within(near, margin=0)
    chosen = min(near, key=_rank_freshness)
    strongest = min(list_within(good, margin=0), key=lambda each: _list_ids(each.options))
    return Pick(chosen=chosen, by_freshness=chosen is not strongest, is_repeat=not unrepeated)


def list_within(found: list[Combination], *, margin: int) -> list[Combination]:
    floor = max([each.points for each in found]) - margin
    return [each for each in found if each.points >= floor]


def is_repeat(combination: Combination, day: Day) -> bool:
    main_ids = combination.main_ids
    return bool(main_ids) and main_ids in day.recent_sets


def _rank_freshness(combination: Combination) -> tuple[float, float, int, list[str]]:
    """Averages, so that an outfit gains nothing by having more or fewer pieces."""
    points, options = combination
    staleness, days_unworn, weight = 0.0, 0, 0
    for option in options:
        staleness += option.staleness * option.weight
        days_unworn += option.days_unworn * option.weight
        weight += option.weight
    weight = weight or 1
    return staleness / weight, -days_unworn / weight, -points, _list_ids(options)


def _list_ids(options: Iterable[Option]) -> list[str]:
    return [option.piece.id for option in options]


SHORTLIST_SIZES = {
    **dict.fromkeys(sorted(MAIN_SLOTS), 8),
    **dict.fromkeys(sorted(LAYER_SLOTS), 4),
    Slot.SHOES: 6,
    Slot.ACCESSORY: 3,
}
# A slot of clothes with no more candidates than this needs no shortlist.
TRY_ALL_UP_TO = 8
TRIED_FOR_A_NEED = 4
# From here, on the way to somewhere indoors, a blazer or a fleece may stand in for a coat.
JACKET_ALONE_FROM_F = 55


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """`staying` is what is left of the outfit that the person rejected a piece from."""

    day: Day
    scorer: Scorer
    pool: Pool
    pins: tuple[Option, ...]
    staying: frozenset[Option]

    @cached_property
    def shortlists(self) -> dict[Slot, list[Option]]:
        """Accessories have one for each kind, so that ten scarves do not crowd out the gloves."""
        held = {pin.piece.id for pin in self.pins}
        racks: dict[tuple[Slot, str], list[Option]] = defaultdict(list)
        for slot, pieces in self.pool.racks.items():
            for piece in (each for each in pieces if each.id not in held):
                sort = f"{piece.kind.name} {piece.always_worn}" if slot == Slot.ACCESSORY else ""
                racks[slot, sort].append(self.scorer.place(piece, slot))
        shortlists: dict[Slot, list[Option]] = {slot: [] for slot in Slot}
        for (slot, _sort), options in sorted(racks.items()):
            shortlists[slot] += self._shortlist(options, slot=slot)
        return shortlists

    def _shortlist(self, options: list[Option], *, slot: Slot) -> list[Option]:
        """Each need's best, linked pieces and whatever is staying always make the list."""
        ranked = sorted(options, key=lambda e: (-e.points, e.staleness, -e.days_unworn, e.piece.id))
        if slot != Slot.ACCESSORY and len(ranked) <= TRY_ALL_UP_TO:
            return ranked
        listed = _take_best_and_rested(ranked, size=SHORTLIST_SIZES[slot])
        for index in range(len(self.day.code.needs)):
            meeting = [each for each in ranked if each.met >> index & 1]
            listed += _take_best_and_rested(meeting, size=TRIED_FOR_A_NEED)
        listed += [each for each in ranked if each in self.staying or "linked" in each.piece.traits]
        return list(dict.fromkeys(listed))

    def list_met_by(self, slots: Iterable[Slot]) -> int:
        """The needs that some piece could meet in one of these slots."""
        taken = {pin.slot for pin in self.pins} - {Slot.ACCESSORY}
        return join_met(e for slot in slots if slot not in taken for e in self.shortlists[slot])


def _take_best_and_rested(ranked: list[Option], *, size: int) -> list[Option]:
    """Half for points and half for freshness, so that a large closet both suits and rotates."""
    best, others = ranked[: size // 2], ranked[size // 2 :]
    rested = sorted(
        (each for each in others if each.points >= ranked[0].points - MARGIN),
        key=lambda each: (each.staleness, -each.days_unworn),
    )
    return list(dict.fromkeys((*best, *rested[:size], *others[:size])))[:size]


def list_cores(fitting: Fitting, *, at_once: int = 0) -> list[Combination]:
    """Main pieces and shoes. A slot that nothing fills is left out, and is reported as a gap.

    The needs in `at_once` are not left for a layer or an accessory to meet.
    """
    pinned, shortlists = {pin.slot for pin in fitting.pins}, fitting.shortlists
    separates = [slot for slot in (Slot.UPPER, Slot.LOWER) if slot not in pinned]
    ways = [[]] if Slot.ONE_PIECE in pinned else [separates]
    if pinned.isdisjoint(MAIN_SLOTS) and shortlists[Slot.ONE_PIECE]:
        ways = [[Slot.ONE_PIECE], *[separates] * all(shortlists[slot] for slot in separates)]
    shoes: list[Option | None] = [] if Slot.SHOES in pinned else [*shortlists[Slot.SHOES]]
    shoes += [None] * fitting.day.climate.is_home
    held = [[pin] for pin in fitting.pins if pin.slot in MAIN_SLOTS]
    return [
        core
        for slots in ways
        for core in list_combinations(
            filter(None, (*held, *(shortlists[slot] for slot in slots), shoes)),
            beside=[pin for pin in fitting.pins if pin.slot not in MAIN_SLOTS],
            later=fitting.list_met_by((*LAYER_SLOTS, Slot.ACCESSORY)) & ~at_once,
            scorer=fitting.scorer,
        )
    ]


def choose_layers(worn: Sequence[Option], *, fitting: Fitting) -> list[Option]:
    day, held = fitting.day, {each.piece.id for each in worn}
    mates = [
        fitting.scorer.place(mate, mate.kind.slot)
        for each in worn
        for mate in day.mates.get(each.piece.id, ())
        if mate.id in day.pieces and mate.id not in fitting.pool.barred
    ]
    columns: list[list[Option | None]] = []
    for slot in LAYER_SLOTS:
        if all(each.slot != slot for each in worn):
            offered = dict.fromkeys((*fitting.shortlists[slot], *mates))
            free = [each for each in offered if each.slot == slot and each.piece.id not in held]
            is_needed = slot == Slot.COAT and needs_coat(day)
            columns.append([*free] if free and is_needed else [None, *free])
    later = fitting.list_met_by([Slot.ACCESSORY])
    found = list_combinations(columns, beside=worn, later=later, scorer=fitting.scorer)
    if day.climate.needs_outerwear:
        # Even a blazer that leaves a gap is better than going out in a shirt.
        wearable = list_within(found, margin=STAYING_MARGIN * 2)
        found = [each for each in wearable if has_any_outerwear([*worn, *each.options])] or found
    found = keep_staying(found, staying=fitting.staying)
    # Points alone decide how many layers to wear, and whether one keeps the rain off.
    # Freshness then decides which.
    cover = min(describe_cover(each.options, day) for each in list_within(found, margin=0))
    near = list_within(found, margin=MARGIN)
    alike = [each for each in near if describe_cover(each.options, day) == cover]
    return list(pick_freshest(alike, day=day).chosen.options)


def needs_coat(day: Day) -> bool:
    is_brief = day.setting == Setting.INDOORS and day.climate.low_f >= JACKET_ALONE_FROM_F
    return day.climate.needs_outerwear and not is_brief


def has_outerwear(worn: Sequence[Option], day: Day) -> bool:
    """A blazer or a fleece will do on a cool day, and any layer for sport."""
    if day.occasion == Occasion.GYM:
        return any(each.slot in LAYER_SLOTS for each in worn)
    light_will_do = day.climate.low_f >= LIGHT_OUTERWEAR_FROM_F
    return has_any_outerwear(worn) if light_will_do else any(e.slot == Slot.COAT for e in worn)


def has_any_outerwear(worn: Sequence[Option]) -> bool:
    return any(
        each.slot in (Slot.JACKET, Slot.COAT) or each.piece.type == ItemType.OUTERWEAR
        for each in worn
    )


def describe_cover(layers: Sequence[Option], day: Day) -> tuple[bool, int, list[Slot]]:
    """What rotation may not change in a set of layers. The least is the one to prefer."""
    is_soaked = day.climate.wants_raincoat and not any(each.piece.waterproof for each in layers)
    return is_soaked, len(layers), [each.slot for each in layers]


def choose_accessories(worn: Sequence[Option], *, fitting: Fitting) -> list[Option]:
    """One at a time: what is always worn, and then whatever has the biggest job left to do."""
    day, scorer, outfit = fitting.day, fitting.scorer, list(worn)
    offered = filter(lambda e: _may_have_a_job(e, e.points), fitting.shortlists[Slot.ACCESSORY])
    free = {e: scorer.score_beside(e, worn) for e in offered if not list_rivals(e, worn)}
    while free:
        unmet = ~join_met(outfit)
        found = [
            Combination(own + weigh_needs(day, e.met & unmet), (e,)) for e, own in free.items()
        ]
        always = [each for each in found if each.options[0].piece.always_worn]
        if not (welcome := always or [each for each in found if each.points > 0]):
            break
        welcome = keep_staying(welcome, staying=fitting.staying)
        (chosen,) = pick_freshest(welcome, day=day).chosen.options
        outfit.append(chosen)
        free = {
            option: own + scorer.score_pair(chosen, option)
            for option, own in free.items()
            if _may_have_a_job(option, own) and not list_rivals(option, outfit)
        }
    return outfit[len(worn) :]


def _may_have_a_job(accessory: Option, points: int) -> bool:
    """No pair gives an accessory enough to make up for a misfit."""
    return bool(accessory.met) or points > MISFIT or accessory.piece.always_worn


MOST_ALTERNATIVES = 2
# Each is dressed in full before it can be judged.
MOST_CORES_TRIED = 4
SHOWN_ORDER = (
    *(Slot.ONE_PIECE, Slot.UPPER, Slot.LOWER, Slot.MID_LAYER),
    *(Slot.SHOES, Slot.ACCESSORY, Slot.JACKET, Slot.COAT),
)


@dataclass(frozen=True, kw_only=True)
class Dressing:
    """An outfit and how it came about. `is_exact` means that all of it was handed in."""

    fitting: Fitting
    outfit: tuple[Option, ...]
    alternatives: tuple[tuple[Option, ...], ...] = ()
    previous_ids: tuple[str, ...] = ()
    by_freshness: bool = False
    is_repeat: bool = False
    is_exact: bool = False


def dress(day: Day, *, most_alternatives: int = MOST_ALTERNATIVES) -> Dressing:
    previous_ids = day.request.previous_ids or _recall_previous_ids(day)
    fitting = prepare_fitting(day, pinned_ids=day.request.pinned_ids, previous_ids=previous_ids)
    cores, pick, outfit = _choose_outfit(fitting)
    # The sweater that was to meet a need does not go over every top.
    deferred = fitting.list_met_by(MAIN_SLOTS) & fitting.list_met_by(LAYER_SLOTS)
    if stranded := deferred & ~join_met(outfit):
        cores, pick, outfit = _choose_outfit(fitting, at_once=stranded)
    tried = islice(_list_other_cores(pick.chosen, cores=cores, day=day), MOST_CORES_TRIED)
    others = (_complete(core, fitting=fitting) for core in tried)
    standard = measure_faults(outfit, fitting=fitting)
    as_good = (
        other
        for other in others
        if all(
            a <= b for a, b in zip(measure_faults(other, fitting=fitting), standard, strict=True)
        )
    )
    alternatives = islice(as_good, most_alternatives)
    return Dressing(
        fitting=fitting,
        outfit=outfit,
        alternatives=tuple(alternatives),
        previous_ids=previous_ids,
        by_freshness=pick.by_freshness,
        is_repeat=pick.is_repeat,
    )


def _choose_outfit(
    fitting: Fitting, *, at_once: int = 0
) -> tuple[list[Combination], Pick, tuple[Option, ...]]:
    cores = list_cores(fitting, at_once=at_once)
    pick = pick_freshest(keep_staying(cores, staying=fitting.staying), day=fitting.day)
    return cores, pick, _complete(pick.chosen, fitting=fitting)


def dress_exactly(day: Day, *, item_ids: Sequence[str]) -> Dressing:
    fitting = prepare_fitting(day, pinned_ids=item_ids)
    return Dressing(
        fitting=fitting,
        outfit=_put_in_order(fitting.pins),
        previous_ids=day.request.previous_ids,
        is_exact=True,
    )


def prepare_fitting(
    day: Day, *, pinned_ids: Sequence[str] = (), previous_ids: Sequence[str] = ()
) -> Fitting:
    pool = gather_pool(day)
    scorer = Scorer(day, has_pins=bool(pinned_ids), pool=pool)
    pins = scorer.place_pins(pinned_ids)
    previous = scorer.place_pieces(previous_ids)
    return Fitting(
        day=day,
        scorer=scorer,
        pool=pool,
        pins=tuple(pins),
        staying=frozenset(each for each in previous if each.piece.id not in day.rejections),
    )


def _recall_previous_ids(day: Day) -> tuple[str, ...]:
    """A caller that keeps no state sends only rejections, so work out what they were made from."""
    lasting = tuple(each for each in day.rejections.values() if each.permanent)
    if len(lasting) == len(day.rejections):
        return ()
    pinned_ids = tuple(each for each in day.request.pinned_ids if each not in day.rejections)
    before = prepare_day(replace(day.request, rejections=lasting, pinned_ids=pinned_ids))
    item_ids = tuple(each.piece.id for each in dress(before, most_alternatives=0).outfit)
    return item_ids if day.rejections.keys() & item_ids else ()


def _list_other_cores(
    chosen: Combination, *, cores: list[Combination], day: Day
) -> Iterator[Combination]:
    """Each shares as few main pieces as it can with those before it."""
    shown = [chosen.main_ids]
    good = [(each.main_ids, each) for each in list_within(cores, margin=MARGIN)]
    while good := [(ids, each) for ids, each in good if ids not in shown]:
        seen = frozenset().union(*shown)
        all_new = [each for ids, each in good if seen.isdisjoint(ids)]
        other = pick_freshest(all_new or [each for _, each in good], day=day).chosen
        shown.append(other.main_ids)
        yield other


def _complete(core: Combination, *, fitting: Fitting) -> tuple[Option, ...]:
    worn = list(dict.fromkeys((*core.options, *fitting.pins)))
    worn += choose_layers(worn, fitting=fitting)
    if worn:
        worn += choose_accessories(worn, fitting=fitting)
    return _put_in_order(worn)


def measure_faults(outfit: Sequence[Option], *, fitting: Fitting) -> tuple[int, int, int]:
    """An alternative is shown only if it has no more of each: unmet needs, doubts and bad pairs."""
    day, clothes = fitting.day, [each for each in outfit if each.slot != Slot.ACCESSORY]
    unmet = (1 << len(day.code.needs)) - 1 & ~join_met(outfit)
    return (
        weigh_needs(day, unmet),
        sum(bool(each.doubts) * each.weight for each in clothes),
        sum(fitting.scorer.score_pair(*pair) <= MISFIT for pair in combinations(clothes, 2)),
    )


def _put_in_order(options: Iterable[Option]) -> tuple[Option, ...]:
    """A fleece or a cardigan that is filed under outerwear is listed with it."""
    return tuple(
        sorted(
            options,
            key=lambda each: (each.piece.type == ItemType.OUTERWEAR, SHOWN_ORDER.index(each.slot)),
        )
    )
