"""The wording of shopping-gap-rules."""

from styling.engine.verdict import Pack

PACK = Pack(
    id="shopping-gap-rules",
    title="Gaps and shopping",
    introduction="Wearly mentions buying something only when an outfit cannot be finished from "
    "your closet.",
)

GAP = PACK.define(
    1,
    "A missing piece is a gap",
    "When you own the piece but it is in the laundry, on loan or turned down, Wearly says that "
    "and suggests no purchase.",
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
