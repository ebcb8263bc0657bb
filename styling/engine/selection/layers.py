"""Chooses the mid layer, jacket and coat to go over a core."""

from collections.abc import Mapping, Sequence

from styling.engine.climate import LIGHT_OUTERWEAR_FROM_F
from styling.engine.day import Day
from styling.engine.pieces import INDOOR_LAYER_SLOTS, LAYER_SLOTS, TORSO_SLOTS, Piece
from styling.engine.rules.modesty import can_cover, needs_cover
from styling.engine.rules.scale import MARGIN
from styling.engine.selection.fitting import Fitting
from styling.engine.selection.scoring import Option
from styling.engine.selection.search import (
    keep_staying,
    list_combinations,
    list_within,
    pick_freshest,
)
from wardrobe.vocabulary.terms import ItemType, Occasion, Slot

SHORTLIST_SIZE = 4


def shortlist_layers(fitting: Fitting) -> dict[Slot, list[Option]]:
    pool = fitting.pool
    return {
        slot: fitting.shortlist(
            pool.list_for_needed(slot) if _is_needed(slot, fitting.day) else pool.in_season[slot],
            slot=slot,
            size=SHORTLIST_SIZE,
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
    for piece in (each.piece for each in worn if each.slot in TORSO_SLOTS):
        if needs_cover(piece, day) and not any(
            can_cover(layer=layer, piece=piece, day=day) for layer in layers
        ):
            return piece
    return None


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
    return fitting.shortlist(covers, slot=slot, size=SHORTLIST_SIZE)
