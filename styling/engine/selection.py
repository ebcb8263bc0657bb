"""Step 5: builds the outfit. Pins come first, then the core, layers and accessories."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from styling.engine.day import LIGHT_OUTERWEAR_FROM_F, Day, prepare_day
from styling.engine.pieces import (
    FORMALITY_RANKS,
    INDOOR_LAYER_SLOTS,
    LAYER_SLOTS,
    MAIN_SLOTS,
    TORSO_SLOTS,
    Piece,
)
from styling.engine.pool import Option, Pool, Scorer, gather_pool, list_rivals
from styling.engine.rules.fit import can_cover, stays_uncovered
from styling.engine.rules.history import RECENT_DAYS
from styling.engine.rules.occasion import BUSINESS_RANK, score_custom
from styling.engine.verdict import MARGIN, MISFIT, STAYING_MARGIN, VARIETY_MARGIN
from wardrobe.vocabulary.terms import Formality, ItemType, Occasion, Slot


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
    columns: Iterable[Sequence[Option | None]], *, beside: Sequence[Option], scorer: Scorer
) -> list[Combination]:
    """One option from each column, scored with what is already worn. None leaves a slot empty."""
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
    return found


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


# A slot of clothes with no more candidates than this needs no shortlist.
TRY_ALL_UP_TO = 8


@dataclass(frozen=True, kw_only=True)
class Fitting:
    """`staying` is what is left of the outfit that the person rejected a piece from."""

    day: Day
    scorer: Scorer
    pool: Pool
    pins: tuple[Option, ...]
    staying: frozenset[Option]

    def shortlist(self, pieces: Iterable[Piece], *, slot: Slot, size: int) -> list[Option]:
        """Half for points and half for freshness, so that a large closet both suits and rotates.

        The rest of a linked set and whatever is staying always make the list.
        """
        ranked = sorted(
            (self.scorer.place(piece, slot) for piece in pieces),
            key=lambda one: (-one.points, one.staleness, -one.days_unworn, one.piece.id),
        )
        if len(ranked) <= (size if slot == Slot.ACCESSORY else max(size, TRY_ALL_UP_TO)):
            return ranked
        floor = ranked[0].points - MARGIN
        best, others = ranked[: size // 2], ranked[size // 2 :]
        rested = sorted(
            (each for each in others if each.points >= floor),
            key=lambda each: (each.staleness, -each.days_unworn),
        )
        listed = list(dict.fromkeys((*best, *rested[:size], *others[:size])))[:size]
        keep = {each.piece.id for each in self.staying} | self.day.partners.keys()
        return listed + [each for each in others if each.piece.id in keep and each not in listed]


SHORTLIST_SIZES = {Slot.UPPER: 8, Slot.LOWER: 8, Slot.ONE_PIECE: 8, Slot.SHOES: 6, Slot.JACKET: 4}
_SEPARATES = (Slot.UPPER, Slot.LOWER)


def wants_dress_first(day: Day) -> bool:
    is_smart = day.rank >= FORMALITY_RANKS[Formality.SMART_CASUAL]
    return day.occasion == Occasion.FORMAL or (day.occasion == Occasion.DINNER and is_smart)


def is_tailored_enough(piece: Piece) -> bool:
    return piece.rank is None or piece.rank >= BUSINESS_RANK


def list_core_tiers(fitting: Fitting) -> Iterator[list[Combination]]:
    """The outfit comes from the first tier. Later ones only supply alternatives."""
    pool = fitting.pool
    pinned = {pin.slot for pin in fitting.pins}
    if Slot.ONE_PIECE in pinned:
        yield _combine(fitting, {})
        return
    may_wear_dress = pinned.isdisjoint(_SEPARATES)
    dresses = pool.in_season[Slot.ONE_PIECE] if may_wear_dress else []
    separates = _gather_separates(fitting)
    is_complete = all(pieces or slot in pinned for slot, pieces in separates.items())
    if may_wear_dress and not dresses and not is_complete:
        dresses = pool.out_of_season[Slot.ONE_PIECE]
    if first_choices := _list_first_choices(dresses, fitting=fitting):
        yield _combine(fitting, {Slot.ONE_PIECE: first_choices})
    in_dresses = _combine(fitting, {Slot.ONE_PIECE: dresses}) if dresses else []
    if not dresses:
        yield _combine(fitting, separates)
    elif not is_complete:
        yield in_dresses
    elif wants_dress_first(fitting.day) and not first_choices and not fitting.staying:
        yield from (_combine(fitting, separates), in_dresses)
    elif all(pool.in_season[slot] for slot in _SEPARATES):
        yield in_dresses + _combine(fitting, separates)
    else:
        yield from (in_dresses, _combine(fitting, separates))


def _gather_separates(fitting: Fitting) -> dict[Slot, list[Piece]]:
    pool = fitting.pool
    separates = {slot: pool.list_for_needed(slot) for slot in _SEPARATES}
    if fitting.day.occasion == Occasion.FORMAL:
        in_season, others = (
            list(filter(is_tailored_enough, by_slot[Slot.JACKET]))
            for by_slot in (pool.in_season, pool.out_of_season)
        )
        separates[Slot.JACKET] = in_season or others
    return separates


def _list_first_choices(dresses: list[Piece], *, fitting: Fitting) -> list[Piece]:
    day = fitting.day
    settled = {each.slot for each in (*fitting.pins, *fitting.staying)}
    is_layered = any(pin.slot == Slot.MID_LAYER for pin in fitting.pins)
    if not wants_dress_first(day) or is_layered or not settled.isdisjoint(_SEPARATES):
        return []
    if staying := [each.piece for each in fitting.staying if each.piece in dresses]:
        return staying
    rested = [dress for dress in dresses if _is_due(dress, day)]
    formal = [dress for dress in rested if dress.formality == Formality.FORMAL]
    return formal or rested


def _is_due(dress: Piece, day: Day) -> bool:
    """Three days' rest is enough, unless whole outfits are on record and this would repeat one."""
    custom = score_custom(dress, Slot.ONE_PIECE, day)
    return (
        day.count_days_unworn(dress) >= RECENT_DAYS
        and not (day.request.history.recent_sets and frozenset([dress.id]) in day.recent_sets)
        and (custom is None or custom.points > MISFIT)
    )


def _combine(fitting: Fitting, main: dict[Slot, list[Piece]]) -> list[Combination]:
    """A slot that nothing fills is left out here and reported as a gap later."""
    pinned = {pin.slot: pin for pin in fitting.pins}
    held = {each.piece.id for each in fitting.pins}
    candidates = main | {Slot.SHOES: fitting.pool.list_for_needed(Slot.SHOES)}
    core_slots = {Slot.ONE_PIECE, *candidates}
    columns = [[pin] for slot, pin in pinned.items() if slot in core_slots]
    for slot, pieces in candidates.items():
        if slot not in pinned and (free := [piece for piece in pieces if piece.id not in held]):
            columns.append(fitting.shortlist(free, slot=slot, size=SHORTLIST_SIZES[slot]))
    beside = [pin for pin in fitting.pins if pin.slot not in core_slots]
    return list_combinations(columns, beside=beside, scorer=fitting.scorer)


LAYER_SHORTLIST = 4


def shortlist_layers(fitting: Fitting) -> dict[Slot, list[Option]]:
    pool = fitting.pool
    return {
        slot: fitting.shortlist(
            pool.list_for_needed(slot) if _is_needed(slot, fitting.day) else pool.in_season[slot],
            slot=slot,
            size=LAYER_SHORTLIST,
        )
        for slot in LAYER_SLOTS
    }


def choose_layers(
    worn: Sequence[Option], *, shortlists: Mapping[Slot, list[Option]], fitting: Fitting
) -> list[Option]:
    day = fitting.day
    linked = _list_linked_layers(worn, fitting=fitting)
    worn = [*worn, *linked]
    bare = find_uncovered(worn, day)
    held = {each.piece.id for each in worn}
    columns: list[list[Option | None]] = []
    for slot in LAYER_SLOTS:
        if all(each.slot != slot for each in worn):
            covers = _shortlist_covers(bare, slot=slot, fitting=fitting) if bare else []
            free = [e for e in dict.fromkeys(shortlists[slot] + covers) if e.piece.id not in held]
            columns.append([*free] if free and _is_needed(slot, day) else [None, *free])
    found = list_combinations(columns, beside=worn, scorer=fitting.scorer)
    if bare:
        found = [each for each in found if not find_uncovered([*worn, *each.options], day)] or found
    if day.climate.needs_outerwear and not shortlists[Slot.COAT]:
        # Even a blazer that leaves a gap is better than going out in a shirt.
        found = [each for each in found if has_any_outerwear([*worn, *each.options])] or found
    found = keep_staying(found, staying=fitting.staying)
    # Points alone decide how many layers to wear, and whether one keeps the rain off.
    # Freshness then decides which.
    cover = min(describe_cover(each.options, day) for each in list_within(found, margin=0))
    near = list_within(found, margin=MARGIN)
    alike = [each for each in near if describe_cover(each.options, day) == cover]
    return [*linked, *pick_freshest(alike, day=day).chosen.options]


def has_outerwear(worn: Sequence[Option], day: Day) -> bool:
    """A blazer or a fleece will do on a cool day, and for the way to the gym."""
    light_will_do = day.climate.low_f >= LIGHT_OUTERWEAR_FROM_F or day.occasion == Occasion.GYM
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


def find_uncovered(worn: Sequence[Option], day: Day) -> Piece | None:
    """The top or dress that still lacks what modesty asks. A coat comes off, so it cannot help."""
    layers = [each.piece for each in worn if each.slot in INDOOR_LAYER_SLOTS]
    torsos = (each.piece for each in worn if each.slot in TORSO_SLOTS)
    return next((each for each in torsos if stays_uncovered(each, layers=layers, day=day)), None)


def _list_linked_layers(worn: Sequence[Option], *, fitting: Fitting) -> list[Option]:
    taken = {each.slot for each in worn}
    linked = {
        partner.kind.slot: partner
        for each in worn
        if (partner := fitting.day.partners.get(each.piece.id))
        and partner.id not in fitting.pool.objections
        and all(other.piece is not partner for other in worn)
    }
    return [fitting.scorer.place(linked[s], s) for s in LAYER_SLOTS if s in linked.keys() - taken]


def _is_needed(slot: Slot, day: Day) -> bool:
    return slot == Slot.COAT and day.climate.needs_outerwear


def _shortlist_covers(bare: Piece, *, slot: Slot, fitting: Fitting) -> list[Option]:
    covers = (
        layer
        for layer in fitting.pool.covers
        if layer.kind.slot == slot and can_cover(layer=layer, piece=bare, day=fitting.day)
    )
    return fitting.shortlist(covers, slot=slot, size=LAYER_SHORTLIST)


ACCESSORY_SHORTLIST = 3
# Enough to hold two that go with any outfit, since at least four kinds are among them.
MOST_TRIED = 12


def shortlist_accessories(fitting: Fitting) -> list[Option]:
    """A shortlist for each kind first, so that ten scarves do not crowd out the gloves."""
    by_kind: dict[tuple[str, bool], list[Piece]] = defaultdict(list)
    for piece in fitting.pool.in_season[Slot.ACCESSORY]:
        by_kind[piece.kind.name, piece.always_worn].append(piece)
    always: list[Option] = []
    optional: list[Piece] = []
    for (_, is_always_worn), pieces in by_kind.items():
        size = MOST_TRIED if is_always_worn else ACCESSORY_SHORTLIST
        options = fitting.shortlist(pieces, slot=Slot.ACCESSORY, size=size)
        if is_always_worn:
            always += options
        else:
            optional += [each.piece for each in options if each.points > 0]
    return always + fitting.shortlist(optional, slot=Slot.ACCESSORY, size=MOST_TRIED)


def choose_accessories(
    worn: Sequence[Option], *, shortlist: Sequence[Option], fitting: Fitting
) -> list[Option]:
    outfit = list(worn)
    free = [each for each in shortlist if not list_rivals(each, worn)]
    found = [Combination(fitting.scorer.score_beside(each, worn), (each,)) for each in free]
    while found:
        always = [each for each in found if each.options[0].piece.always_worn]
        if not (welcome := always or [each for each in found if each.points > 0]):
            break
        welcome = keep_staying(welcome, staying=fitting.staying)
        (chosen,) = pick_freshest(welcome, day=fitting.day).chosen.options
        outfit.append(chosen)
        found = [
            Combination(points + fitting.scorer.score_pair(chosen, option), (option,))
            for points, (option,) in found
            if not list_rivals(option, outfit)
        ]
    return outfit[len(worn) :]


MOST_ALTERNATIVES = 2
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
    tiers = list_core_tiers(fitting)
    cores = next(tiers)
    pick = pick_freshest(keep_staying(cores, staying=fitting.staying), day=day)
    others = _list_other_cores(pick.chosen, tiers=chain([cores], tiers), day=day)
    outfit, *alternatives = _complete(
        (pick.chosen, *islice(others, most_alternatives)), fitting=fitting
    )
    return Dressing(
        fitting=fitting,
        outfit=outfit,
        alternatives=tuple(alternatives),
        previous_ids=previous_ids,
        by_freshness=pick.by_freshness,
        is_repeat=pick.is_repeat,
    )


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
    scorer = Scorer(day)
    pins = scorer.place_pins(pinned_ids)
    previous = scorer.place_pieces(previous_ids)
    return Fitting(
        day=day,
        scorer=scorer,
        pool=gather_pool(day, pins=pins),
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
    chosen: Combination, *, tiers: Iterable[list[Combination]], day: Day
) -> Iterator[Combination]:
    """Each shares as few main pieces as it can with those already shown."""
    shown = [chosen.main_ids]
    for cores in tiers:
        good = [(each.main_ids, each) for each in list_within(cores, margin=VARIETY_MARGIN)]
        while good := [(ids, each) for ids, each in good if ids not in shown]:
            seen = frozenset().union(*shown)
            all_new = [each for ids, each in good if seen.isdisjoint(ids)]
            other = pick_freshest(all_new or [each for _, each in good], day=day).chosen
            shown.append(other.main_ids)
            yield other


def _complete(cores: Iterable[Combination], *, fitting: Fitting) -> Iterator[tuple[Option, ...]]:
    layers, accessories = shortlist_layers(fitting), shortlist_accessories(fitting)
    for core in cores:
        worn = list(dict.fromkeys((*core.options, *fitting.pins)))
        worn += choose_layers(worn, shortlists=layers, fitting=fitting)
        if worn:
            worn += choose_accessories(worn, shortlist=accessories, fitting=fitting)
        yield _put_in_order(worn)


def _put_in_order(options: Iterable[Option]) -> tuple[Option, ...]:
    """A fleece or a cardigan that is filed under outerwear is listed with it."""
    return tuple(
        sorted(
            options,
            key=lambda each: (each.piece.type == ItemType.OUTERWEAR, SHOWN_ORDER.index(each.slot)),
        )
    )
