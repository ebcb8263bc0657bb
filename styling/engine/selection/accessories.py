"""Adds what is always worn, then up to two accessories."""

from collections import defaultdict
from collections.abc import Sequence

from styling.engine.pieces import Piece
from styling.engine.selection.fitting import Fitting
from styling.engine.selection.pins import list_rivals
from styling.engine.selection.scoring import Option
from styling.engine.selection.search import Combination, keep_staying, pick_freshest
from wardrobe.vocabulary.terms import Slot

SHORTLIST_SIZE = 3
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
        size = MOST_TRIED if is_always_worn else SHORTLIST_SIZE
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
