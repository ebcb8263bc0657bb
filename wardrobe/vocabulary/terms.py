"""The closed sets of words that describe an item, and how words are matched."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import Self

_WORD = re.compile(r"[^\W_]+")
_APOSTROPHES = str.maketrans("", "", "'’")


@lru_cache(maxsize=16384)
def split_words(text: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", text.translate(_APOSTROPHES)).casefold()
    return tuple(_WORD.findall("".join(c for c in letters if not unicodedata.combining(c))))


def fold(text: str) -> str:
    return " ".join(split_words(text))


def split_stems(text: str) -> tuple[str, ...]:
    """Words without a final s, so that "meetings" and "Sam's" need no entries of their own."""
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in split_words(text))


# Other words that people use for a term, folded.
SYNONYMS = {
    "autumn": "fall",
    "all season": "all",
    "all year": "all",
    "business casual": "smart casual",
    "semi formal": "business",
    "black tie": "formal",
    "stripes": "striped",
    "plaid": "checked",
    "plain": "solid",
    "maxi": "full",
    "ankle": "full",
    "floor": "full",
    "full length": "full",
    "knee length": "knee",
    "below knee": "midi",
    "v": "v neck",
    "round": "crew",
    "crew neck": "crew",
    "collared": "collar",
    "plunging": "low",
    "3 4": "three quarter",
    "slim": "fitted",
    "oversized": "loose",
    "laundry": "in laundry",
}


class Term(StrEnum):
    """A word from a closed set. Its value is what the API shows."""

    @property
    def label(self) -> str:
        return self.value.replace("_", " ").capitalize()

    @classmethod
    def recognize(cls, text: str) -> Self | None:
        """The term that a person means, whatever the case or punctuation, or by a synonym."""
        words = fold(text)
        value = SYNONYMS.get(words, words).replace(" ", "_")
        return next((term for term in cls if term == value), None)

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        return cls.recognize(value) if isinstance(value, str) else None


class ItemType(Term):
    TOP = "top"
    BOTTOM = "bottom"
    DRESS = "dress"
    OUTERWEAR = "outerwear"
    ACTIVEWEAR = "activewear"
    SHOES = "shoes"
    ACCESSORY = "accessory"


class Slot(Term):
    """Where on the body a kind goes. An outfit has one piece per slot, accessories aside."""

    UPPER = "upper"
    LOWER = "lower"
    ONE_PIECE = "one_piece"
    MID_LAYER = "mid_layer"
    JACKET = "jacket"
    COAT = "coat"
    SHOES = "shoes"
    ACCESSORY = "accessory"


class Formality(Term):
    """From least to most dressed up; `VERSATILE` is at home anywhere."""

    ATHLETIC = "athletic"
    CASUAL = "casual"
    SMART_CASUAL = "smart_casual"
    BUSINESS = "business"
    FORMAL = "formal"
    VERSATILE = "versatile"


class Season(Term):
    SPRING = "spring"
    SUMMER = "summer"
    FALL = "fall"
    WINTER = "winter"
    ALL = "all"


class Occasion(Term):
    WORK = "work"
    CASUAL = "casual"
    DINNER = "dinner"
    GYM = "gym"
    FORMAL = "formal"


class Setting(Term):
    """Where a day is spent."""

    INDOORS = "indoors"
    OUTDOORS = "outdoors"
    HOME = "home"
    WATER = "water"


class Availability(Term):
    AVAILABLE = "available"
    IN_LAUNDRY = "in_laundry"
    LOANED_OUT = "loaned_out"
    STORED = "stored"
    RETIRED = "retired"


class Parting(Term):
    """How a retired piece left."""

    SOLD = "sold"
    GIVEN_AWAY = "given_away"
    THROWN_OUT = "thrown_out"


class ClassificationStatus(Term):
    PENDING = "pending"
    PROCESSING = "processing"
    NEEDS_REVIEW = "needs_review"
    DONE = "done"
    FAILED = "failed"


class Rating(Term):
    """How a person felt in an outfit."""

    LOVED = "loved"
    FINE = "fine"
    DISLIKED = "disliked"


class Sleeve(Term):
    SLEEVELESS = "sleeveless"
    SHORT = "short"
    THREE_QUARTER = "three_quarter"
    LONG = "long"


class Neckline(Term):
    HIGH = "high"
    CREW = "crew"
    COLLAR = "collar"
    V_NECK = "v_neck"
    SCOOP = "scoop"
    LOW = "low"


class Hem(Term):
    MINI = "mini"
    ABOVE_KNEE = "above_knee"
    KNEE = "knee"
    MIDI = "midi"
    FULL = "full"


class Fit(Term):
    TAILORED = "tailored"
    STRUCTURED = "structured"
    FITTED = "fitted"
    RELAXED = "relaxed"
    FLUID = "fluid"
    LOOSE = "loose"


class Pattern(Term):
    SOLID = "solid"
    STRIPED = "striped"
    CHECKED = "checked"
    DOTTED = "dotted"
    FLORAL = "floral"
    GRAPHIC = "graphic"
    PATTERNED = "patterned"


class Style(Term):
    CLASSIC = "classic"
    MINIMAL = "minimal"
    RELAXED = "relaxed"
    SPORTY = "sporty"
    ELEGANT = "elegant"
    ROMANTIC = "romantic"
    BOHEMIAN = "bohemian"
    STREET = "street"


class BasicColor(Term):
    BLACK = "black"
    WHITE = "white"
    GREY = "grey"
    BEIGE = "beige"
    BROWN = "brown"
    RED = "red"
    PINK = "pink"
    ORANGE = "orange"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    PURPLE = "purple"


class ColorFamily(Term):
    WARM_NEUTRAL = "warm-neutral"
    COOL_NEUTRAL = "cool-neutral"
    DEEP_NEUTRAL = "deep-neutral"
    WARM_RICH = "warm-rich"
    COOL_RICH = "cool-rich"
    SOFT = "soft"
    INDIGO = "indigo"


# 0 is a vest in July, 5 a parka in January.
MAX_WARMTH = 5
MAX_WEARS_BETWEEN_WASHES = 365
