"""Which drawing shows which kind. A file in `garments/` named after a kind is all that it takes."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from wardrobe.vocabulary.terms import Pattern, Slot
from wardrobe.vocabulary.words import split_words

_SHARED: Mapping[str, str] = {
    "accessory": "silk-scarf",
    "bra": "sports-bra",
    "coat": "wool-coat",
    "dress-shirt": "shirt",
    "dressing-gown": "trench-coat",
    "nightdress": "sundress",
    "shoes": "dress-shoes",
    "slippers": "flats",
    "suit-jacket": "blazer",
    "swim-shorts": "gym-shorts",
    "swimsuit": "bodysuit",
}
_BY_SLOT: Mapping[Slot, str] = {
    Slot.UPPER: "t-shirt",
    Slot.LOWER: "trousers",
    Slot.ONE_PIECE: "dress",
    Slot.MID_LAYER: "sweater",
    Slot.JACKET: "blazer",
    Slot.COAT: "jacket",
    Slot.SHOES: "trainers",
    Slot.ACCESSORY: "silk-scarf",
}
# Shirting and suiting are striped finely and lengthways; jersey and knits broadly and across.
_PINSTRIPED = frozenset(
    {"blazer", "blouse", "chinos", "dress-trousers", "jumpsuit", "shirt", "shorts", "trousers"}
)


def choose_drawing(*, kind: str, slot: Slot) -> str:
    name = "-".join(split_words(kind))
    if name in list_drawings():
        return name
    return _SHARED.get(name, _BY_SLOT[slot])


def choose_tile(*, drawing: str, pattern: Pattern) -> str:
    return "pinstriped" if pattern == Pattern.STRIPED and drawing in _PINSTRIPED else pattern


@cache
def list_drawings() -> frozenset[str]:
    folder = files("wardrobe.drawings") / "garments"
    return frozenset(file.name.removesuffix(".svg") for file in folder.iterdir())
