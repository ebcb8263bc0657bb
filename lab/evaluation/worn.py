"""Adds, builds and logs real outfits through the services, with every piece in a fitting kind.

python -m lab.evaluation.worn ../shared/worn/outfits.csv

The outfits are from the Clothing Co-Parsing data set (Yang, Luo and Lin, CVPR 2014).
"""

import csv
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import transaction

from lab.bench.site import open_scratch_site

if TYPE_CHECKING:
    from accounts.models import Closet
    from wardrobe.models import Item

# For each label, the type that a person would file it under and the kinds that are that thing.
# It follows what the label means in the data set's American English, not what Wearly answers:
# a vest is sleeveless and worn over a top, pumps have heels, and a purse is a small bag. A jumper
# is taken as a sweater or as a pinafore dress, since the labellers use it for both.
FITTING: Mapping[str, tuple[str, Sequence[str]]] = {
    "accessories": ("accessory", ["accessory"]),
    "bag": ("accessory", ["bag"]),
    "belt": ("accessory", ["belt"]),
    "blazer": ("outerwear", ["blazer"]),
    "blouse": ("top", ["blouse"]),
    "bodysuit": ("top", ["bodysuit"]),
    "boots": ("shoes", ["boots"]),
    "bra": ("top", ["bra", "sports bra", "crop top"]),
    "bracelet": ("accessory", ["bracelet"]),
    "cape": ("outerwear", ["cape"]),
    "cardigan": ("top", ["cardigan"]),
    "clogs": ("shoes", ["clogs"]),
    "coat": ("outerwear", ["coat"]),
    "dress": ("dress", ["dress"]),
    "earrings": ("accessory", ["earrings"]),
    "flats": ("shoes", ["flats"]),
    "glasses": ("accessory", ["glasses"]),
    "gloves": ("accessory", ["gloves"]),
    "hat": ("accessory", ["hat"]),
    "heels": ("shoes", ["heels"]),
    "hoodie": ("top", ["hoodie"]),
    "intimate": ("accessory", ["underwear", "bra"]),
    "jacket": ("outerwear", ["jacket"]),
    "jeans": ("bottom", ["jeans"]),
    "jumper": ("top", ["sweater", "pinafore"]),
    "leggings": ("bottom", ["leggings"]),
    "loafers": ("shoes", ["loafers"]),
    "necklace": ("accessory", ["necklace"]),
    "panties": ("accessory", ["underwear"]),
    "pants": ("bottom", ["trousers"]),
    "pumps": ("shoes", ["heels"]),
    "purse": ("accessory", ["bag", "clutch"]),
    "ring": ("accessory", ["ring"]),
    "romper": ("dress", ["playsuit", "jumpsuit"]),
    "sandals": ("shoes", ["sandals"]),
    "scarf": ("accessory", ["scarf"]),
    "shirt": ("top", ["shirt"]),
    "shoes": ("shoes", ["shoes"]),
    "shorts": ("bottom", ["shorts"]),
    "skirt": ("bottom", ["skirt"]),
    "sneakers": ("shoes", ["trainers"]),
    "socks": ("accessory", ["socks"]),
    "stockings": ("accessory", ["tights"]),
    "suit": ("outerwear", ["suit"]),
    "sunglasses": ("accessory", ["sunglasses"]),
    "sweater": ("top", ["sweater"]),
    "sweatshirt": ("top", ["sweatshirt"]),
    "swimwear": ("activewear", ["swimsuit", "bikini", "swim shorts"]),
    "t-shirt": ("top", ["t-shirt"]),
    "tie": ("accessory", ["tie"]),
    "tights": ("accessory", ["tights"]),
    "top": ("top", ["top"]),
    "vest": ("top", ["waistcoat", "gilet"]),
    "wallet": ("accessory", ["wallet", "clutch"]),
    "watch": ("accessory", ["watch"]),
    "wedges": ("shoes", ["heels"]),
}


@dataclass(frozen=True, kw_only=True)
class Tally:
    """`unaided` outfits passed with no kind chosen by hand. `misread` has the labels that were."""

    outfits: int
    passed: int
    unaided: int
    misread: Mapping[str, str]
    faults: Counter[str]


def read_outfits(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8") as file:
        return [row["pieces"].split() for row in csv.DictReader(file)]


def measure(closet: "Closet", outfits: Sequence[Sequence[str]]) -> Tally:
    """Each piece is added by its label and type. If its kind is misread, the person chooses one."""
    from wardrobe.queries.vocabulary import load_vocabulary
    from wardrobe.services.items import add_item, update_item

    items = {
        label: add_item(closet=closet, changes={"name": label, "type": FITTING[label][0]})[0]
        for label in sorted({label for outfit in outfits for label in outfit})
    }
    misread = {label: e.kind for label, e in items.items() if e.kind not in FITTING[label][1]}
    for label in misread:
        if kind := next(filter(load_vocabulary().find_kind, FITTING[label][1]), None):
            items[label] = update_item(item=items[label], changes={"kind": kind})
    found = [_list_faults(closet, [items[label] for label in outfit]) for outfit in outfits]
    passed = [outfit for outfit, faults in zip(outfits, found, strict=True) if not faults]
    return Tally(
        outfits=len(outfits),
        passed=len(passed),
        unaided=sum(misread.keys().isdisjoint(outfit) for outfit in passed),
        misread=misread,
        faults=Counter(fault for faults in found for fault in faults),
    )


def _list_faults(closet: "Closet", items: Sequence["Item"]) -> list[str]:
    from styling.today.services.saved import save_outfit
    from wardrobe.services.wears import record_wear

    faults = [
        f"“{item.name}” is taken for {item.kind}"
        for item in items
        if item.kind not in FITTING[item.name][1]
    ]
    # Each is undone, so that no outfit finds its pieces in the laundry after another.
    with transaction.atomic():
        try:
            saved, _ = save_outfit(closet=closet, item_ids=[item.uid for item in items])
            wear, _ = record_wear(closet=closet, items=items)
            if not {*saved.items.all()} == {*wear.items.all()} == {*items}:
                faults.append("a piece was dropped")
        except ValidationError as refusal:
            faults += refusal.messages
        transaction.set_rollback(True)
    return faults


def main(path: Path) -> None:
    with open_scratch_site():
        from tests.people import open_closet

        tally = measure(open_closet("worn@example.com"), read_outfits(path))
    for name, count in (("built and logged", tally.passed), ("unaided", tally.unaided)):
        print(f"{count} of {tally.outfits} {name} ({count / tally.outfits:.1%})")
    for label, kind in tally.misread.items():
        print(f"      “{label}” alone is taken for {kind}")
    for fault, count in tally.faults.most_common():
        print(f"{count:5} {fault}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
