"""What the captions say. Each is read as "a photo of" its subject."""

from collections.abc import Mapping

from wardrobe.vision.captions import NOT_CLOTHING, PLAIN_CLOTH
from wardrobe.vision.findings import Cloth, ShoeTrait
from wardrobe.vocabulary.lookup import Kind

# In place of a kind's bare name, where that is ambiguous or leaves out a common form.
_KINDS: Mapping[str, tuple[str, ...]] = {
    "bag": ("a bag", "a handbag", "a tote bag", "a shoulder bag", "a duffel bag"),
    "cap": ("a baseball cap",),
    "cleats": ("football boots with studs",),
    "clutch": ("a clutch bag",),
    "evening dress": ("an evening gown",),
    "flats": ("ballet flats",),
    "fleece": ("a fleece jacket",),
    "heels": ("heels", "high heel shoes", "high heel sandals", "wedge heels"),
    "joggers": ("joggers", "sweatpants"),
    "polo": ("a polo shirt",),
    "ring": ("a finger ring",),
    "sandals": ("sandals", "flat sandals"),
    "scarf": ("a scarf", "a knitted scarf"),
    "shirt": ("a button up shirt",),
    "sports top": ("a sports top", "a sports jersey"),
    "swim shorts": ("swim trunks",),
    "t-shirt": ("a t-shirt", "a printed t-shirt", "a tee"),
    "tie": ("a necktie",),
    "trainers": ("trainers", "sneakers"),
    "trousers": ("trousers", "pants"),
    "watch": ("a wrist watch",),
}
# No head is taught socks or underwear, so their owner is asked.
_OTHER_THINGS = (
    *("socks", "underwear", "a towel", "a blanket", "a pillow", "a toy", "a document", "food"),
    *("a cat", "a dog", "a face", "an empty room", "a floor", "a suitcase", "a bottle"),
    *("a phone", "a clock", "a plastic bag", "a cable", "furniture", "a landscape"),
)
# What a garment is when it is none of these, so that the best of them has something to beat.
_PLAIN = ("cotton", "polyester", "jersey", "linen", "nylon", "canvas", "printed", "fleece")
_CLOTH_WORDS = {Cloth.KNIT: "knitted", Cloth.RIPPED_DENIM: "ripped denim", Cloth.SEQUINS: "sequin"}
OTHER_SUBJECTS: Mapping[str, tuple[str, ...]] = {
    NOT_CLOTHING: _OTHER_THINGS,
    PLAIN_CLOTH: tuple(f"{word} clothing" for word in (*_PLAIN, "suede", "satin", "sheer")),
    **{cloth: (f"{_CLOTH_WORDS.get(cloth, cloth)} clothing",) for cloth in Cloth},
    ShoeTrait.HEELED: ("high heel boots",),
    "flat boots": ("flat boots", "boots"),
    ShoeTrait.OPEN_TOE: ("open toe heels", "high heel sandals"),
    "closed heels": ("closed toe heels", "pumps"),
}


def describe_kind(kind: Kind) -> tuple[str, ...]:
    is_plural = kind.name.endswith("s") and not kind.name.endswith("dress")
    article = "" if is_plural else "an " if kind.name[0] in "aeiou" else "a "
    return _KINDS.get(kind.name, (article + kind.name,))
