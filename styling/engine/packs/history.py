"""The wording of wear-history-rules."""

from styling.engine.verdict import Pack, Source

PACK = Pack(
    id="wear-history-rules",
    title="Wear history",
    introduction="What you have worn keeps the closet turning and teaches Wearly your taste.",
    rests_on="An aim, and Wearly's own figures. The aim is that more of what you own gets worn. "
    "Three days' rest, 14 days without a repeat and the wears between washes are conventions that "
    "seemed sensible, and no study sets them.",
    sources=(
        Source(
            title="Valuing Our Clothes (WRAP, 2012), key findings",
            url="https://docslib.org/doc/11512686/valuing-our-clothes-is-a-summary-of-the-key-findings-of-a-major-technical-report-published-by-wrap",
            supports="Reports that about 30% of the clothes in an average UK household had gone "
            "unworn for a year, most often because they no longer fitted. Rotation can help only "
            "with the rest.",
        ),
    ),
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
    "What you wear, rate, save and turn down shifts points for pieces, colours and pairings, "
    "within a limit. You can read what was learnt and reset it. Nothing is learnt from other "
    "people.",
)
LAUNDRY = PACK.define(
    8,
    "Laundry",
    "Once you switch it on, each kind has a number of wears between washes. Pieces come back on "
    "wash day or with one tap.",
)
