"""The wording of color-coordination-rules."""

from styling.engine.verdict import Pack, Source

PACK = Pack(
    id="color-coordination-rules",
    title="Colour",
    introduction="Palettes and hue pairings are styling conventions. They nudge a choice and "
    "never overrule the occasion or the weather.",
    rests_on="Mostly convention. Palettes by skin tone are a stylists' tradition, for which "
    "Wearly cites no evidence. Near and opposite hues come from the artists' colour wheel. The "
    "points and the score are Wearly's own scale, and measure nothing about you.",
    sources=(
        Source(
            title="Gray, Schmitt, Strohminger and Kassam (2014), The Science of Style: In "
            "Fashion, Colors Should Match Only Moderately. PLOS ONE 9(7): e102772",
            url="http://www.plosone.org/article/info:doi/10.1371/journal.pone.0102772",
            supports="Its abstract reports that moderately matched outfits were judged more "
            "fashionable than fully matched or clashing ones. That is one paper, and it does not "
            "test Wearly's points.",
        ),
        Source(
            title="color_theory (documentation of the Rust library palette)",
            url="https://ogeon.github.io/palette/src/palette/color_theory.rs.html",
            supports="Describes the twelve-colour wheel, and warns that it is much more "
            "subjective than colour science.",
        ),
    ),
)

PALETTE = PACK.define(
    1,
    "Palettes",
    "Each skin tone has colours that tend to work best, colours that work well and a few that are "
    "harder to wear. Colours of your own are laid over those.",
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
NO_TONE = PACK.define(
    5,
    "Without a skin tone",
    "Black, navy, white and camel count as best in the score, and no colour has a head start in "
    "the choice.",
)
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
