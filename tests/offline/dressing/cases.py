"""Seeded random requests, each in the server's form and in the device's."""

from dataclasses import dataclass
from datetime import timedelta

from lab.evaluation.closets import MONDAY, VOCABULARY
from offline.tracing import write_plainly
from styling import engine
from styling.engine.past import History, PastRejection, Rejection, RejectionReason, learn_taste
from styling.engine.request import (
    BodyArea,
    Chooser,
    ComfortNeed,
    Custom,
    Event,
    FitProfile,
    Modesty,
    Profile,
    Runs,
    Units,
    Weather,
    WishlistEntry,
    estimate_weather,
)
from tests.offline.dressing.sentences import draw_plan, draw_sentence, draw_wish
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Palette
from wardrobe.vocabulary.traits import list_clues, list_shown_traits

_CLUES = sorted(list_clues())
_ODD_NAMES = (
    "Mum’s {old} thing",
    "Écru slimming piece",
    "<b>$& (no. 2)</b>",
    "constructor",
    "Vest top with built-in bra",
    "青い服",
    *("Top, for jeans", "Shirt (from the suit)", "Boots - W/ laces", ", shorts"),
)
_COLORS = (*(color.name for color in VOCABULARY.colors), "White/gold", "sea foam", "Grey")
_EVERYDAY = ("t-shirt", "shirt", "jeans", "chinos", "dress", "trainers", "loafers", "blazer")
REASONS = ("", *RejectionReason, "too cold", "Too heavy!", "hides my flaws", "no idea")
_SETS = (
    ("suit jacket", "suit trousers", "waistcoat", "dress shirt", "tie"),
    ("suit jacket", "suit skirt"),
    ("tuxedo jacket", "tuxedo trousers", "bow tie"),
    ("bikini top", "bikini bottoms"),
    ("pyjama top", "pyjama bottoms"),
    ("kurta", "salwar", "hijab"),
)
_WISHLIST = (
    WishlistEntry(name="Red parka"),
    WishlistEntry(name="Something smart", category="shoes", tags=("work", "red")),
    WishlistEntry(name="A navy blazer", category="outerwear"),
    WishlistEntry(name="Anything", category="outerwear", linked_gap="Top"),
    WishlistEntry(name="Levi’s", category="jeans"),
    WishlistEntry(name="Silk tie"),
)
_SKIES = ("", "", "rain", "Light snow", "sunny", "overcast")


@dataclass(frozen=True)
class Case:
    """`exactly` is an outfit of the person's own to explain."""

    request: engine.Request
    exactly: list[str]
    for_device: dict


def maybe(chance, share, values):
    return chance.choice(list(values)) if chance.random() < share else None


def some(chance, share, values, most=2):
    values = list(values)
    count = min(len(values), chance.randint(1, most))
    return tuple(chance.sample(values, count)) if chance.random() < share else ()


def draw_case(chance):
    on = MONDAY + timedelta(chance.randrange(365))
    ids = [f"{chance.getrandbits(32):08x}" for _ in range(chance.choice((3, 8, 20, 40, 70, 150)))]
    stated = [*(_draw_piece(chance, id, ids) for id in ids), *_draw_sets(chance)]
    ids, names = ([each[field] for each in stated] for field in ("id", "name"))
    customs = _draw_customs(chance, names)
    profile = _draw_profile(chance, customs)
    stated = [each | {"dress_code": profile.dress_code} for each in stated]
    pieces = {each["id"]: engine.build_piece(vocabulary=VOCABULARY, **each) for each in stated}
    past = {
        "wears": [some(chance, 1, ids[:15], 4) for _ in range(chance.choice((0, 0, 25)))],
        "saves": [some(chance, 1, ids, 4) for _ in range(chance.choice((0, 0, 4)))],
        "rejections": [
            (chance.choice(ids[-6:]), chance.choice(("", *REASONS)), some(chance, 1, ids[-9:], 3))
            for _ in range(chance.choice((0, 0, 20)))
        ],
    }
    fields = {
        "date": on,
        "profile": profile,
        "chooser": chance.choice(list(Chooser)),
        "weather": _draw_weather(chance, profile.latitude, on),
        "wishlist": some(chance, 0.4, _WISHLIST, 4),
        "favorite_stores": some(chance, 0.4, ("Oxfam", "Fix & Co", "Vinted"), 3),
        **_draw_occasion(chance, customs, names),
    }
    base = {
        "vocabulary": VOCABULARY,
        "closet": tuple(pieces.values()),
        "taste": _learn(past, pieces),
    }
    first = engine.suggest(engine.Request(**base, **fields)).item_ids
    fields |= _draw_steering(chance, first, ids) | {
        "history": _draw_history(chance, first, ids, on)
    }
    exactly = [*first[1:], *some(chance, 0.4, ids, 1)]
    written = _write({**fields, "stated": stated, "past": past, "exactly": exactly})
    return Case(engine.Request(**base, **fields), exactly, written)


def draw_name(chance, kind):
    words = (
        maybe(chance, 0.6, _COLORS),
        maybe(chance, 0.4, _CLUES),
        chance.choice((kind.name, *kind.synonyms)),
    )
    return maybe(chance, 0.04, _ODD_NAMES) or " ".join(filter(None, words)).capitalize()


def draw_kind(chance):
    name = maybe(chance, 0.25, _EVERYDAY)
    return VOCABULARY.find_kind(name) if name else chance.choice(VOCABULARY.kinds)


def _draw_piece(chance, id, ids):
    kind = draw_kind(chance)
    return {
        "id": id,
        "name": draw_name(chance, kind),
        "type": maybe(chance, 0.05, terms.ItemType) or kind.type,
        "kind": maybe(chance, 0.6, [kind.name]),
        "color": maybe(chance, 0.6, _COLORS),
        "formality": maybe(chance, 0.15, terms.Formality),
        "seasons": some(chance, 0.1, terms.Season),
        "tags": some(chance, 0.2, terms.Occasion, 4) or maybe(chance, 0.02, [()]),
        "availability": maybe(chance, 0.12, terms.Availability) or "available",
        "awaits_review": chance.random() < 0.02,
        "style": maybe(chance, 0.15, (*terms.Style, "cosy")),
        "pattern": maybe(chance, 0.15, (*terms.Pattern, "herringbone")),
        "fabric": maybe(chance, 0.15, ("Wool", "linen", "polyester", "suede")),
        "fit": maybe(chance, 0.2, terms.Fit),
        "sleeve": maybe(chance, 0.1, terms.Sleeve),
        "neckline": maybe(chance, 0.1, terms.Neckline),
        "hem": maybe(chance, 0.1, terms.Hem),
        "comfort": some(chance, 0.1, ("soft", "breathable")),
        "warmth": maybe(chance, 0.1, range(6)),
        "waterproof": maybe(chance, 0.1, (True, False)),
        "always_worn": maybe(chance, 0.02, (True, False)),
        "linked_id": maybe(chance, 0.05, ids),
        "traits": draw_traits(chance),
    }


def draw_traits(chance):
    names = [trait.name.replace("_", " ") for trait in list_shown_traits()]
    said = some(chance, 0.12, (*names, "suit", "waterproof", "My own"), 3)
    return ", ".join(chance.choice(("", "", "not ", "Not ")) + each for each in said)


def _draw_sets(chance):
    """Halves that look alike, which pieces drawn one by one hardly ever do."""
    for halves in some(chance, 0.5, _SETS, 3):
        look = chance.choice(("Navy", "Black", "Charcoal pinstripe", "Sea foam linen"))
        for half in halves:
            kind = VOCABULARY.spot_kind(half)
            yield {
                "id": f"{chance.getrandbits(32):08x}",
                "name": f"{look} {half}",
                "type": kind.type,
                "availability": maybe(chance, 0.1, terms.Availability) or "available",
                "traits": draw_traits(chance),
            }


def _draw_customs(chance, names):
    own = Custom(
        name="Quidditch night",
        like=chance.choice(VOCABULARY.situations).name,
        phrases=some(chance, 0.5, ("broomsticks", "the Pitch")),
        wishes=maybe(chance, 0.5, [draw_wish(chance, names)]) or "",
    )
    changed = (
        Custom(name=name, wishes=f"{draw_wish(chance, names)}, {draw_wish(chance, names)}")
        for name in ("work", "Funeral", chance.choice(VOCABULARY.situations).name)
    )
    return some(chance, 0.3, (own, *changed), 3)


def _draw_profile(chance, customs):
    own = Palette(
        name="own", best=some(chance, 0.8, _COLORS, 9), avoid=some(chance, 0.8, _COLORS, 9)
    )
    return Profile(
        skin_tone=maybe(chance, 0.5, (palette.name for palette in VOCABULARY.palettes)),
        palette=maybe(chance, 0.15, [own]),
        units=chance.choice(list(Units)),
        workdays=some(chance, 0.9, range(7), 6),
        dress_code=maybe(chance, 0.3, terms.Formality),
        fit=FitProfile(
            preferred_fit=maybe(chance, 0.3, terms.Fit),
            modesty_preference=maybe(chance, 0.3, Modesty),
            comfort_needs=some(chance, 0.3, ComfortNeed, 3),
            style_goals=some(chance, 0.3, (*terms.Style, "cosy")),
            highlight_features=some(chance, 0.3, (*BodyArea, "smile"), 4),
            balance_areas=some(chance, 0.3, BodyArea, 3),
        ),
        runs=maybe(chance, 0.25, Runs),
        cold_indoors=chance.random() < 0.15,
        shopping_suggestions=chance.random() < 0.85,
        latitude=maybe(chance, 0.5, (-34.0, 1.3, 53.8)),
        customs=customs,
    )


def _draw_weather(chance, latitude, on):
    if chance.random() < 0.1:
        return estimate_weather(latitude, on)
    temp_f, is_ranged = chance.randrange(20, 200) / 2, chance.random() < 0.5
    return Weather(
        temp_f=temp_f,
        feels_like_f=maybe(chance, 0.4, [temp_f - 2.3]),
        felt_low_f=temp_f - chance.randrange(12) if is_ranged else None,
        felt_high_f=temp_f + chance.randrange(12) if is_ranged else None,
        wind_mph=maybe(chance, 0.4, (3, 20, 22.5, 31)),
        precip_chance_pct=maybe(chance, 0.5, (0, 25, 30.5, 50, 51, 90)),
        condition=chance.choice(_SKIES),
    )


def _draw_occasion(chance, customs, names):
    own = [phrase for each in customs for phrase in (each.name, *each.phrases)]
    sentence = (own and maybe(chance, 0.5, own)) or draw_sentence(chance, names)
    situation = chance.choice(VOCABULARY.situations).name
    event = Event(
        title=maybe(chance, 0.6, [sentence]) or "",
        type=maybe(chance, 0.6, (*terms.Occasion, *own, situation, situation, "Brunch", "xyzzy")),
        formality=maybe(chance, 0.15, terms.Formality),
        notes=maybe(chance, 0.3, (draw_plan(chance), draw_wish(chance), "Black tie.")) or "",
    )
    events, sentences = (event, event, None, None), ("", sentence, sentence, "")
    (way,) = chance.choices(range(4), weights=(4, 1, 6, 1))
    return {"event": events[way], "everyday_request": sentences[way]}


def _draw_steering(chance, outfit, ids):
    rejected = (*some(chance, 0.4, outfit, 3), *some(chance, 0.15, ids))
    return {
        "rejections": tuple(
            Rejection(item_id=id, reason=chance.choice(REASONS), permanent=chance.random() < 0.1)
            for id in rejected
        ),
        "previous_ids": outfit if rejected and chance.random() < 0.6 else (),
        "pinned_ids": some(chance, 0.2, ids) + some(chance, 0.01, ["gone"]),
    }


def _draw_history(chance, outfit, ids, on):
    history = History()
    for _ in range(chance.choice((0, 2, 10, 40))):
        history = history.with_wear(
            item_ids=maybe(chance, 0.2, [outfit]) or some(chance, 1, ids, 5),
            on=on - timedelta(chance.choice((-2, 0, 1, 2, 3, 6, 7, 14, 15, 45, 400))),
            event=chance.choice(("", "Work", "Fix the {shed}")),
        )
    return History(records=history.records) if chance.random() < 0.2 else history


def _learn(past, pieces):
    def find(ids):
        return tuple(pieces[id] for id in ids)

    return learn_taste(
        wears=map(find, past["wears"]),
        saves=map(find, past["saves"]),
        rejections=[
            PastRejection(piece=pieces[id], reason=reason, beside=find(beside))
            for id, reason, beside in past["rejections"]
        ],
    )


def _write(value):
    """Dates are left for the JSON encoder."""
    if isinstance(value, dict):
        return {key: _write(each) for key, each in value.items()}
    if isinstance(value, History):
        return {
            "records": {
                id: {name: getattr(record, name) for name in record.__slots__}
                for id, record in value.records.items()
            },
            "recent_sets": [{"item_ids": [*e.item_ids], "on": e.on} for e in value.recent_sets],
        }
    return value if isinstance(value, type(MONDAY)) else write_plainly(value)
