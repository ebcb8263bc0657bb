"""Reads what an item's own words say of it: a "sleeveless linen midi dress" needs no form."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from wardrobe.vocabulary.terms import Fit, Hem, Neckline, Pattern, Sleeve
from wardrobe.vocabulary.words import split_words

_Value = TypeVar("_Value")

SLEEVES = {
    Sleeve.SLEEVELESS: {
        "sleeveless",
        "strapless",
        "strappy",
        "halter",
        "slip dress",
        "tank",
        "cami",
        "camisole",
        "spaghetti strap",
        "tube top",
    },
    Sleeve.SHORT: {"short sleeve", "short sleeved"},
    Sleeve.LONG: {"long sleeve", "long sleeved"},
}
NECKLINES = {
    Neckline.LOW: {
        "strapless",
        "plunge",
        "plunging",
        "low cut",
        "deep v",
        "low neck",
        "off shoulder",
    },
    Neckline.HIGH: {"high neck", "turtleneck"},
    Neckline.V_NECK: {"v neck"},
}
HEMS = {
    Hem.MINI: {"mini", "miniskirt", "minidress", "short shorts"},
    Hem.KNEE: {"knee length"},
    Hem.MIDI: {"midi"},
    Hem.FULL: {"maxi", "floor length", "abaya"},
}
PATTERNS = {
    Pattern.STRIPED: {"striped", "stripe", "breton"},
    Pattern.CHECKED: {"checked", "check", "plaid", "tartan", "gingham"},
    Pattern.DOTTED: {"polka", "dotted", "spotted"},
    Pattern.FLORAL: {"floral"},
    Pattern.GRAPHIC: {"graphic"},
    Pattern.PATTERNED: {"print", "printed", "leopard", "paisley"},
}
FITS = {
    Fit.TAILORED: {"tailored"},
    Fit.STRUCTURED: {"structured"},
    Fit.FITTED: {"fitted", "skinny", "bodycon", "pencil"},
    Fit.RELAXED: {"relaxed"},
    Fit.FLUID: {"fluid", "flowy", "draped"},
    Fit.LOOSE: {"loose", "oversized", "baggy", "wide leg"},
}
WARMTH = {
    -1: {"linen", "lightweight", "seersucker", "light jacket", "light coat", "light cardigan"},
    1: {"thermal", "chunky", "flannel", "sweater dress", "heavy", "insulated", "shearling"},
}
TRAITS = {
    "a_line": {"a line", "pleated", "wide leg"},
    "bare": {"sandals", "open toe", "peep toe"},
    "bed_or_beach": {
        *("pyjama", "pyjamas", "pajama", "pajamas", "nightgown", "nightdress", "nightshirt"),
        *("dressing gown", "bathrobe", "slippers", "swimsuit", "swim", "bikini", "trunks"),
        *("boxer shorts", "boxers", "briefs", "knickers", "underpants", "underwear", "pjs"),
    },
    "breathable": {"breathable", "linen", "cotton", "merino", "mesh"},
    "denim": {"denim", "jeans", "jean", "chambray"},
    "for_rain": {"umbrella"},
    "gown": {"gown", "ballgown"},
    "needs_collar": {"cufflinks", "pocket square", "tie clip"},
    "rugged": {"flannel", "hawaiian", "hiking", "cargo", "ripped", "distressed", "denim"},
    "soft": {"soft", "stretch", "stretchy", "jersey", "cashmere", "knit", "elastic"},
    "suede": {"suede", "nubuck"},
    "summer_cloth": {"linen", "seersucker"},
    "synthetic": {"polyester", "nylon", "acrylic", "pvc"},
    "waisted": {"wrap", "belted", "high waisted", "high waist", "peplum"},
    "waterproof": {"waterproof", "gore tex", "water resistant", "rainproof"},
    "winter_cloth": {"wool", "woollen", "woolen", "cashmere", "tweed", "corduroy", "velvet"},
}


@dataclass(frozen=True, kw_only=True)
class Clues:
    sleeve: Sleeve | None
    neckline: Neckline | None
    hem: Hem | None
    pattern: Pattern | None
    fit: Fit | None
    warmth: int
    traits: frozenset[str]


_EVERY_CLUE = frozenset(
    phrase
    for table in (SLEEVES, NECKLINES, HEMS, PATTERNS, FITS, WARMTH, TRAITS)
    for phrases in table.values()
    for phrase in phrases
)


@lru_cache(maxsize=16384)
def read_clues(text: str) -> Clues:
    words = split_words(text)
    return _interpret(_EVERY_CLUE.intersection((*words, *map(" ".join, pairwise(words)))))


@lru_cache(maxsize=1024)
def _interpret(said: frozenset[str]) -> Clues:
    def find(table: Mapping[_Value, set[str]]) -> _Value | None:
        return next((value for value, phrases in table.items() if phrases & said), None)

    return Clues(
        sleeve=find(SLEEVES),
        neckline=find(NECKLINES),
        hem=find(HEMS),
        pattern=find(PATTERNS),
        fit=find(FITS),
        warmth=find(WARMTH) or 0,
        traits=frozenset(trait for trait, phrases in TRAITS.items() if phrases & said),
    )
