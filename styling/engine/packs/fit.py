"""The wording of fit-silhouette-rules."""

from styling.engine.verdict import Pack

PACK = Pack(
    id="fit-silhouette-rules",
    title="Fit and comfort",
    introduction="Clothes adapt to you. Everything here comes from what you chose to say.",
    rests_on="What you declare, and convention. Comfort and modesty are yours to state, and the "
    "two levels of modesty are Wearly's own shorthand, which speaks for no faith or culture. That "
    "a cut draws the eye or brings balance is a stylists' convention, so it only ever ranks "
    "pieces. No outside source is claimed.",
)

LANGUAGE = PACK.define(
    1,
    "Kind words",
    "Wearly never writes of a body as something to change, and checks each of its own sentences "
    "before showing it. Your own words and the names of your clothes are left alone.",
)
OPTIONAL = PACK.define(2, "Everything is optional", "Any part of the style profile can stay empty.")
MODESTY = PACK.define(
    3,
    "Modesty",
    "Moderate leaves out sleeveless pieces, low necklines and mini hems. High also asks for long "
    "sleeves and hems below the knee. A layer can supply what a piece lacks, and an unknown cut "
    "passes with a note. Someone who always wears a hijab gets long sleeves and covered legs "
    "first.",
)
COMFORT = PACK.define(
    4,
    "Comfort",
    "Pieces that go against a comfort need are left out or moved down, and those that meet one "
    "move up.",
)
PREFERRED_FIT = PACK.define(5, "Preferred fit", "Pieces in the fit that you prefer gain points.")
GOALS = PACK.define(
    6,
    "Goals and highlights",
    "Style goals, features to highlight and areas to balance only rank pieces. They never rule "
    "one out.",
)
DECLARED = PACK.define(
    7,
    "Only what you declare",
    "Body shape and skin tone come from you. Neither is ever read from a picture.",
)
