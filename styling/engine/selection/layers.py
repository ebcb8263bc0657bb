"""Chooses the mid layer, jacket and coat to go over a core."""

from collections.abc import Sequence

from styling.engine.climate import LIGHT_OUTERWEAR_FROM_F
from styling.engine.day import Day
from styling.engine.pieces import INDOOR_LAYER_SLOTS, LAYER_SLOTS, TORSO_SLOTS, Piece
from styling.engine.rules.modesty import can_cover, needs_cover
from styling.engine.selection.fitting import Fitting
from styling.engine.selection.scoring import Option
from styling.engine.selection.search import (
    Combination,
    keep_staying,
    list_combinations,
    pick_freshest,
)
from wardrobe.vocabulary.terms import ItemType, Occasion, Slot

SHORTLIST_SIZE = 4


def choose_layers(worn: Sequence[Option], *, fitting: Fitting) -> list[Option]:
    day = fitting.day
    linked = _list_linked_layers(worn, fitting=fitting)
    worn = [*worn, *linked]
    bare = find_uncovered(worn, day)
    columns = [
        _list_column(slot, worn=worn, bare=bare, fitting=fitting)
        for slot in LAYER_SLOTS
        if all(each.slot != slot for each in worn)
    ]
    found = list_combinations(columns, beside=worn, scorer=fitting.scorer)
    if bare:
        found = [each for each in found if not find_uncovered([*worn, *each.options], day)] or found
    if day.climate.needs_outerwear and not any(
        each.slot == Slot.COAT for each in found[-1].options
    ):
        found = [each for each in found if has_outerwear([*worn, *each.options], day)] or found
    found = keep_staying(found, staying=fitting.staying)
    # Points alone decide how many layers to wear. Freshness then decides which.
    strongest = min(found, key=lambda each: (-each.points, len(each.options), _list_slots(each)))
    alike = [each for each in found if _list_slots(each) == _list_slots(strongest)]
    return [*linked, *pick_freshest(alike, day=day).chosen.options]


def has_outerwear(worn: Sequence[Option], day: Day) -> bool:
    """A blazer or a fleece will do on a cool day, and for the way to the gym."""
    light_will_do = day.climate.low_f >= LIGHT_OUTERWEAR_FROM_F or day.occasion == Occasion.GYM
    return any(
        each.slot == Slot.COAT or (light_will_do and each.piece.type == ItemType.OUTERWEAR)
        for each in worn
    )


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


def _list_column(
    slot: Slot, *, worn: Sequence[Option], bare: Piece | None, fitting: Fitting
) -> list[Option | None]:
    day, pool = fitting.day, fitting.pool
    is_needed = slot == Slot.COAT and day.climate.needs_outerwear
    held = {each.piece.id for each in worn}
    pieces = pool.list_for_needed(slot) if is_needed else pool.in_season[slot]
    options = fitting.shortlist(
        (piece for piece in pieces if piece.id not in held), slot=slot, size=SHORTLIST_SIZE
    )
    if bare:
        covers = (
            layer
            for layer in pool.covers
            if layer.kind.slot == slot
            and layer is not bare
            and can_cover(layer=layer, piece=bare, day=day)
        )
        options += fitting.shortlist(covers, slot=slot, size=SHORTLIST_SIZE)
    column: list[Option | None] = list(dict.fromkeys(options))
    return column if is_needed and column else [None, *column]


def _list_slots(combination: Combination) -> list[Slot]:
    return [option.slot for option in combination.options]
