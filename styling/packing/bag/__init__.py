"""Chooses what to pack. Like the engine, it has no Django, I/O, clock or chance."""

from styling.packing.bag.itinerary import Itinerary, Look, Outing, aim_request
from styling.packing.bag.search import collect_ids, dress_apart, pack_bag
from styling.packing.bag.washing import list_overworn

__all__ = [
    "Itinerary",
    "Look",
    "Outing",
    "aim_request",
    "collect_ids",
    "dress_apart",
    "list_overworn",
    "pack_bag",
]
