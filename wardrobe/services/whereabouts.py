"""Keeps a piece's availability in step with who has it, and with how it left."""

from collections.abc import Mapping
from typing import Any

from wardrobe.models import Item
from wardrobe.vocabulary.terms import Availability

# For each state, the field that implies it, the date on which it began, and what else is its own.
_STATES: Mapping[str, tuple[str, ...]] = {
    Availability.RETIRED: ("parted_as", "parted_on", "sold_for"),
    Availability.LOANED_OUT: ("lent_to", "lent_on"),
}
# They stand or yield together.
WHEREABOUTS = frozenset({"availability", *(name for each in _STATES.values() for name in each)})


def follow_through(item: Item, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes, with what they imply. Nothing that they say themselves is overruled."""
    implied: dict[str, Any] = {}
    for state, (cause, *_rest) in _STATES.items():
        if changes.get(cause) and changes[cause] != getattr(item, cause):
            implied.setdefault("availability", state)
    after = {"availability": item.availability, **implied, **changes}["availability"]
    if after != item.availability:
        implied |= {
            name: None for name in _STATES.get(item.availability, ()) if getattr(item, name)
        }
        if item.availability == Availability.STORED and after == Availability.AVAILABLE:
            implied["place"] = None  # it is no longer in the loft
        # A piece that arrives lent or retired has been so for nobody knows how long.
        if after in _STATES and item.pk and not getattr(item, since := _STATES[after][1]):
            implied[since] = item.closet.profile.today
    return implied | dict(changes)
