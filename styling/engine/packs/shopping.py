"""The wording of shopping-gap-rules."""

from styling.engine.verdict import Pack, Source

PACK = Pack(
    id="shopping-gap-rules",
    title="Gaps and shopping",
    introduction="Wearly mentions buying something only when an outfit cannot be finished from "
    "your closet.",
    rests_on="A value that Wearly holds: use what you own before you buy. The limit of two "
    "suggestions is its own choice, and which coat suits which occasion is convention.",
    sources=(
        Source(
            title="WRAP's Clothing Knowledge Hub, on making clothes last",
            url="http://ckh.wrap.org.uk/clothingKnowledgeHub/detail/47",
            supports="Names longer use as the most significant way to cut the carbon and waste "
            "footprints of UK clothing.",
        ),
    ),
)

GAP = PACK.define(
    1,
    "A missing piece is a gap",
    "So is anything that the situation needs and the outfit lacks. When you own the piece but it "
    "is in the laundry, on loan or turned down, Wearly says that and suggests no purchase.",
)
OUTERWEAR_GAP = PACK.define(
    2,
    "So is missing outerwear",
    "A day that calls for outerwear and finds none for the occasion has a gap.",
)
SUGGESTING = PACK.define(
    3,
    "Two suggestions at most",
    "Each describes a piece by its kind, its formality and a colour from your palette.",
)
SUITED = PACK.define(
    4,
    "Outerwear to suit the occasion",
    "A windbreaker for the gym, a wool coat for a cold evening out.",
)
NO_PROMOTION = PACK.define(
    5,
    "Never promotional",
    "Suggestions describe. Your favourite stores are named only as places to look.",
)
APART = PACK.define(
    6, "Suggestions stay apart", "A suggested piece never appears among those that you own."
)
WISHLIST = PACK.define(
    7, "The wishlist", "Wearly says when something on your wishlist would close the gap."
)
