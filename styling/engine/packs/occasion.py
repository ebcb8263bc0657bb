"""The wording of occasion-rules."""

from styling.engine.verdict import Pack, Source

PACK = Pack(
    id="occasion-rules",
    title="Occasions",
    introduction="What the day is for decides which pieces an outfit needs and how dressed up "
    "they are.",
    rests_on="Convention. Dress codes are customs, and these are the customs of Britain and the "
    "US, as a language model knows them. The five occasions, the steps of formality and the limit "
    "of two ornaments are Wearly's own simplification. Where your custom differs, yours wins.",
    sources=(
        Source(
            title="Understanding every single dress code (NZ Herald)",
            url="https://nzherald.co.nz/lifestyle/understanding-every-single-dress-code/KHEHBATLRCFHRO2NTI7HCYC26Q",
            supports="One newspaper's account of formal codes, with gowns, dark suits and dressy "
            "separates. It describes a custom and tests nothing.",
        ),
    ),
)

READING = PACK.define(
    1,
    "Reading the occasion",
    "An event or a sentence is looked up in a table of everyday phrases, and the most specific "
    "one wins. An event's own type comes first, and a stated dress code beats the event's usual "
    "one. Wearly offers the three likeliest situations when it does not recognise a sentence, and "
    "dresses for your usual day when you have asked for nothing.",
)
REQUIRED = PACK.define(
    2,
    "What an outfit needs",
    "A top and a bottom, or a dress, and one pair of shoes unless you are at home. Layers go over "
    "them, from the skin outwards. Formal separates also need a tailored jacket.",
)
DRESS_FIRST = PACK.define(
    3,
    "A dress first",
    "For a formal occasion or a smart dinner, a dress that suits the day and was not worn lately "
    "comes before separates. On other days dresses and separates compete.",
)
ACCESSORIES = PACK.define(
    4,
    "Every accessory has a job",
    "An outfit has what its dress code needs, what the weather needs, one bag that suits the day "
    "and whatever you always wear. Beyond those it has two ornaments at most, and nothing is added "
    "as filler.",
)
FORMALITY = PACK.define(
    5,
    "Dressed for the occasion",
    "Each situation has a range of formality. Pieces gain by being close to what suits it best and "
    "to each other, and one outside it is worn only when nothing inside it is ready.",
)
PINS = PACK.define(
    6,
    "Pins and sets",
    "A piece that you pin or choose stays, and the other rules only remark on it. A suit is worn "
    "whole where the situation asks for one, and a tuxedo or a patterned suit is never split.",
)
SITUATIONS = PACK.define(
    7,
    "What the situation asks",
    "Each situation says what it needs, prefers and never takes. Specialist kit is kept for its "
    "own purpose, and worn-out clothes for chores. When the closet cannot meet the code, you get "
    "the nearest outfit and are told what is missing.",
)
WISHES = PACK.define(
    8,
    "What you wish for",
    "A kind, colour, trait or named piece that you ask for binds like a pin, and one that you "
    "refuse binds like a rejection. A wish that Wearly does not understand is named.",
)
CUSTOMS = PACK.define(
    9,
    "Your own customs",
    "The situations follow the customs of Britain and the US. You can change any of them for "
    "yourself, or add your own, and yours then come first.",
)
