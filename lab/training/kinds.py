"""Which labelled kinds the heads learn under another name, or not at all."""

# In cross-validation these are found on under 80% of their photos, or spoil a neighbour's recall.
# Each is taught as the nearest kind that is worn alike, and captions then tell the two apart.
_TAUGHT_AS = {
    "blouse": "shirt",
    "dress shirt": "shirt",
    "dress shoes": "shoes",
    "evening dress": "dress",
    "flats": "shoes",
    "fleece": "jacket",
    "gym leggings": "joggers",
    "gym shorts": "shorts",
    "leggings": "joggers",
    "parka": "coat",
    "sports top": "t-shirt",
    "suit jacket": "blazer",
    "sundress": "dress",
    "track jacket": "jacket",
    "windbreaker": "jacket",
}
# Too mixed to teach anything: most of the jumpsuits are children's snowsuits.
_UNTAUGHT = frozenset({"bodysuit", "jumpsuit", "top", "tunic"})


def find_taught_kind(kind: str | None) -> str | None:
    return None if kind is None or kind in _UNTAUGHT else _TAUGHT_AS.get(kind, kind)
