"""The wording of color-coordination-rules."""

from styling.engine.verdict import Pack

PACK = Pack(
    id="color-coordination-rules",
    title="Colour",
    introduction="Palettes and hue pairings are styling conventions. They nudge a choice and "
    "never overrule the occasion or the weather.",
)

PALETTE = PACK.define(
    1,
    "Palettes",
    "Each skin tone has colours that tend to work best, colours that work well and a few that are "
    "harder to wear. You can keep a palette of your own.",
)
SCORE = PACK.define(
    2,
    "The colour score",
    "The score starts at 60. Each piece adds 8 for a best colour or 4 for a good one, or loses 10 "
    "for one outside the palette's advice. It stays between 0 and 100.",
)
MATCHING = PACK.define(
    3,
    "Colours match by name",
    "A colour matches by its whole name or a synonym, so pink is not icy pink. A pair such as "
    "white/gold counts as its first colour.",
)
NOTES = PACK.define(
    4,
    "Notes and flags",
    "Best and good colours get a note. A colour that is harder to wear gets a gentle flag.",
)
NO_TONE = PACK.define(5, "Without a skin tone", "Black, navy, white and camel count as best.")
BANDS = PACK.define(
    6,
    "Reading the score",
    "From 80 is strong, from 60 is good, and anything lower is worth a look.",
)
HARMONY = PACK.define(
    7,
    "Harmony between pieces",
    "Neutrals go with anything, near and opposite hues tend to work, and two bold patterns "
    "compete. This helps to choose the outfit and leaves the colour score alone.",
)
