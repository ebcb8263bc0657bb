"""The wording of wardrobe-filtering-rules."""

from styling.engine.verdict import Pack

PACK = Pack(
    id="wardrobe-filtering-rules",
    title="Choosing from the closet",
    introduction="Before anything is compared, the closet is narrowed to what you could wear "
    "today.",
    rests_on="Wearly's own choices. Nobody can wear what is in the wash, and a piece that you "
    "turn down should stay out. Putting the occasion and the weather before colour is a judgement "
    "about which mistake costs you more. No outside source is claimed.",
)

TAG = PACK.define(
    1,
    "Tagged for the occasion",
    "Tags that you set are used as they are, so such a piece needs the occasion's tag. Any other "
    "piece has tags from its kind and formality, and the situation can call on it without them.",
)
SEASON = PACK.define(
    2,
    "In season",
    "A piece needs today's season, or all seasons. Spring and autumn stand in for each other, and "
    "a default season never takes away a layer that your modesty preference needs.",
)
READY = PACK.define(
    3,
    "Ready to wear",
    "A piece has to be available and not waiting for review. With a capsule, it has to be in it, "
    "and on a trip it has to be on the list.",
)
RELAXING = PACK.define(
    4,
    "The nearest thing when nothing else will do",
    "If a needed place would stay empty or a need unmet, the season and the situation's lesser "
    "objections are set aside for that alone. Your own tags, availability and rejections never "
    "are.",
)
REJECTED = PACK.define(
    5,
    "Rejected pieces are out",
    "A piece that you turn down is replaced. The rest of the outfit stays unless it no longer "
    "goes together.",
)
PRIORITY = PACK.define(
    6,
    "What outranks what",
    "First come availability, rejections, modesty and your wishes. Then the situation's code and "
    "safety in the weather, then suiting the day, then taste and colour. Rotation chooses last, "
    "so the one right shirt is worn twice running.",
)
SMALL_CLOSET = PACK.define(
    7,
    "Making do",
    "When the closet cannot cover the day, you get the pieces that suit it and the gaps by name. "
    "The nearest thing that you own is offered before any purchase, and a small closet repeats an "
    "outfit sooner than leave a day blank.",
)
STEERING = PACK.define(
    8,
    "Your reason steers the next try",
    "Too formal never brings something more formal, a colour that you turn down rests for the "
    "day, and so on for each reason.",
)
PRIVATE = PACK.define(
    9,
    "Underwear and nightwear are not the outfit",
    "Underwear, socks and nightwear are kept in the closet and never suggested, whatever their "
    "tags. To wear such a piece out, give it another kind.",
)
