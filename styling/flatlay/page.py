"""The value that `styling/_flatlay.html` shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from styling.flatlay.arrangement import Piece, arrange
from styling.flatlay.geometry import Size
from wardrobe.vocabulary.terms import Slot


@dataclass(frozen=True, kw_only=True)
class Shown:
    """An item on a page, or with `missing` a gap, which may go without a picture."""

    id: str
    name: str
    slot: Slot
    kind: str
    image_url: str
    href: str | None = None
    missing: bool = False
    absence: str = ""


@dataclass(frozen=True, kw_only=True)
class Placed:
    shown: Shown
    place: str
    size: Size


@dataclass(frozen=True, kw_only=True)
class Flatlay:
    layout: str
    pieces: tuple[Placed, ...]


def build_flatlay(pieces: Sequence[Shown]) -> Flatlay:
    """Place the pieces, keeping the given order for keyboards and screen readers."""
    # Keyed by position, because gaps have no id of their own.
    by_key = {str(index): shown for index, shown in enumerate(pieces)}
    arrangement = arrange([Piece(key, shown.slot, shown.kind) for key, shown in by_key.items()])
    return Flatlay(
        layout=arrangement.layout,
        pieces=tuple(
            Placed(shown=shown, place=arrangement.places[key], size=arrangement.sizes[key])
            for key, shown in by_key.items()
            if key in arrangement.places
        ),
    )
