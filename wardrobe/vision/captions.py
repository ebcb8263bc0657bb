"""Names what the fitted photos lack, by how well written captions fit SigLIP's vector."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.findings import Attribute, Cloth, Field, ShoeTrait
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vocabulary.lookup import Kind, Vocabulary
from wardrobe.vocabulary.terms import ItemType

# A caption's label is one of these, a kind's name, a `Cloth` or a `ShoeTrait`.
NOT_CLOTHING, PLAIN_CLOTH = "not clothing", "plain cloth"
# For each kind of shoe, the trait that it may have, and the label of the captions without it.
SHOE_TRAITS = {
    "boots": (ShoeTrait.HEELED, "flat boots"),
    "heels": (ShoeTrait.OPEN_TOE, "closed heels"),
}
# The only accessories among the fitted photos.
HATS = frozenset({"hat", "sun hat", "cap", "beanie"})

# For each kind that the heads know, the finer ones that they take for it.
FINER_KINDS: Mapping[str, tuple[str, ...]] = {
    "shirt": ("blouse", "dress shirt", "tunic", "kurta"),
    "t-shirt": ("sports top",),
    "tank top": ("camisole", "crop top", "sports bra"),
    "dress": (
        *("sundress", "evening dress", "jumpsuit", "playsuit", "swimsuit", "sari", "lehenga"),
        *("salwar kameez", "abaya", "thobe", "kaftan", "kimono", "hanbok", "qipao"),
    ),
    "trousers": ("chinos", "dress trousers", "dungarees", "leggings"),
    "joggers": ("leggings", "gym leggings"),
    "shorts": ("gym shorts", "cycling shorts"),
    "skirt": ("kilt",),
    "coat": ("trench coat", "wool coat", "parka", "raincoat"),
    "jacket": ("windbreaker", "fleece", "track jacket", "raincoat", "parka", "ski jacket"),
    "gilet": ("waistcoat",),
    "trainers": ("running shoes", "cleats"),
    "shoes": ("dress shoes", "loafers", "flats", "heels", "slippers", "clogs"),
    "sandals": ("heels", "flip-flops", "clogs"),
    "boots": ("hiking boots", "rain boots", "snow boots"),
    "hat": ("sun hat",),
}
# A finer kind of another type, such as activewear, is taken whole or not at all. Short of being
# certain, it stays filed with its neighbour: a zipped jacket is outerwear to most of its owners.
_SURE, _CERTAIN = 0.7, 0.97


class Captions:
    """A finer kind's caption, or a cloth's, starts with a handicap, which is the head's bias."""

    def __init__(self, meaning: Floats, *, vocabulary: Vocabulary) -> None:
        head = load_head("siglip/captions")
        ranked = sorted(zip(head.score(meaning).tolist(), head.labels, strict=True))
        self._scores = {label: score for score, label in ranked}
        self._kinds = {kind.name: kind for kind in vocabulary.kinds if kind.name in self._scores}
        self._things = self._share(
            [NOT_CLOTHING, *(name for name, kind in self._kinds.items() if kind.is_daywear)]
        )

    @property
    def is_clothing(self) -> bool:
        return self._things[NOT_CLOTHING] < 0.5

    def weigh_kinds(self) -> dict[Kind, float]:
        """By the captions alone."""
        return {kind: self._things.get(name, 0.0) for name, kind in self._kinds.items()}

    def refine(self, chances: Mapping[Kind, float]) -> dict[Kind, float]:
        """Make room for accessories, and share each kind's chance out among its finer kinds."""
        refined = {kind: each for kind, each in self.weigh_kinds().items() if is_untaught(kind)}
        rest = 1 - sum(refined.values())
        for kind, chance in chances.items():
            for finer, share in self._split(kind).items():
                refined[finer] = refined.get(finer, 0.0) + rest * chance * share
        return refined

    def spot_attributes(self, kind: Kind) -> dict[Field, Attribute]:
        """Only what plainly shows. Most pieces have neither."""
        choices: dict[Field, tuple[Iterable[Cloth | ShoeTrait], str]] = {}
        if kind.type != ItemType.ACCESSORY:
            cloths = [Cloth.LEATHER] if kind.type == ItemType.SHOES else list(Cloth)
            choices[Field.FABRIC] = (cloths, PLAIN_CLOTH)
        if kind.name in SHOE_TRAITS:
            trait, without = SHOE_TRAITS[kind.name]
            choices[Field.TRAITS] = ([trait], without)
        spotted = {}
        for name, (terms, plain) in choices.items():
            shares = self._share([*terms, plain])
            best = max(terms, key=shares.__getitem__)
            if shares[best] > _SURE:
                spotted[name] = Attribute(value=best, probability=shares[best])
        return spotted

    def _split(self, kind: Kind) -> dict[Kind, float]:
        family = [name for name in FINER_KINDS.get(kind.name, ()) if name in self._kinds]
        if not (family and kind.name in self._kinds):
            return {kind: 1.0}
        shares = self._share([kind.name, *family])
        others = [name for name in family if self._kinds[name].type != kind.type]
        for finer in (self._kinds[name] for name in others):
            if shares[finer.name] > _CERTAIN:
                return {finer: 1.0}
            if shares[finer.name] > _SURE and finer.slot == kind.slot:
                return {replace(finer, type=kind.type): 1.0}
        shares = self._share([name for name in shares if name not in others])
        return {self._kinds[name]: share for name, share in shares.items()}

    def _share(self, labels: list[str]) -> dict[str, float]:
        scores = np.array([self._scores[label] for label in labels])
        return dict(zip(labels, softmax(scores).tolist(), strict=True))


def is_untaught(kind: Kind) -> bool:
    return kind.type == ItemType.ACCESSORY and kind.name not in HATS
