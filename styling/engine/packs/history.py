"""The wording of wear-history-rules."""

from styling.engine.verdict import Pack

PACK = Pack(
    id="wear-history-rules",
    title="Wear history",
    introduction="What you have worn keeps the closet turning and teaches Wearly your taste.",
)

RECORD = PACK.define(
    1, "What is remembered", "For each piece: how often it was worn, when last, and for what."
)
FRESHNESS = PACK.define(
    2,
    "Freshness",
    "Freshness starts at 1. It loses 0.0625 for each of the first four wears and 0.25 within "
    "three days of the last, and never falls below 0.4.",
)
ROTATION = PACK.define(
    3,
    "Rotation",
    "Among outfits that are about equally good, the freshest wins, then the longest unworn. The "
    "same main pieces do not return together within 14 days while another good set exists. "
    "Freshness never rules a piece out.",
)
RECENT = PACK.define(4, "Worn lately", "A piece worn within the last three days gets a note.")
RETURNING = PACK.define(
    5, "Back after a while", "A piece that returns after 45 days or more is pointed out."
)
CONFIRMING = PACK.define(
    6, "Only you record a wear", "A suggestion counts for nothing until you say that you wore it."
)
TASTE = PACK.define(
    7,
    "Your taste",
    "What you wear, save and turn down shifts points for pieces, colours and pairings, within a "
    "limit. You can read what was learnt and reset it. Nothing is learnt from other people.",
)
LAUNDRY = PACK.define(
    8,
    "Laundry",
    "Once you switch it on, each kind has a number of wears between washes. Pieces come back on "
    "wash day or with one tap.",
)
