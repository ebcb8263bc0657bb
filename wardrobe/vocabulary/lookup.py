"""The vocabulary as one plain value: kinds, colours, palettes and situations, and finding each."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from colorsys import rgb_to_hsv
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

from wardrobe.vocabulary import terms
from wardrobe.vocabulary.situations import Keyword, SetWish, Situation, flatten, list_keywords

DARK_BELOW_VALUE = 0.45
PALE_FROM_VALUE, PALE_BELOW_CHROMA = 0.68, 0.38
BRIGHT_FROM_CHROMA = 0.52


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A sort of garment, and what to assume of an item until its owner says otherwise."""

    name: str
    label: str
    type: terms.ItemType
    slot: terms.Slot
    formality: terms.Formality = terms.Formality.CASUAL
    warmth: int = 2
    seasons: tuple[terms.Season, ...] = (terms.Season.ALL,)
    wears_between_washes: int | None = None
    extra_tags: tuple[terms.Occasion, ...] = ()
    synonyms: tuple[str, ...] = ()
    style: terms.Style | None = None
    sleeve: terms.Sleeve | None = None
    neckline: terms.Neckline | None = None
    hem: terms.Hem | None = None
    waterproof: bool = False
    traits: tuple[str, ...] = ()

    @property
    def is_private(self) -> bool:
        return "private" in self.traits

    @property
    def is_daywear(self) -> bool:
        return not (self.is_private or "swim" in self.traits or self.name == "slippers")

    @cached_property
    def own_traits(self) -> tuple[str, ...]:
        """The slot of a blazer reads "tailored", because a "jacket" is any short coat too."""
        place = "tailored" if self.slot == terms.Slot.JACKET else self.slot.value
        return (self.name, place, *self.traits, *["waterproof"] * self.waterproof)


def add_place(name: str, slot: terms.Slot) -> str:
    """Such as "shirt (as jacket)": the name of a kind whose own word is worn somewhere else."""
    return f"{drop_place(name)[:45]} (as {slot.label.lower()})"


def drop_place(name: str) -> str:
    return name.partition(" (as ")[0]


@dataclass(frozen=True, kw_only=True)
class Color:
    name: str
    hex: str
    basic: terms.BasicColor
    family: terms.ColorFamily
    neutral: bool = False
    synonyms: tuple[str, ...] = ()

    @cached_property
    def own_traits(self) -> tuple[str, ...]:
        _hue, chroma, value = measure_shade(self.hex)
        shades = {
            "neutral": self.neutral,
            "shade dark": value < DARK_BELOW_VALUE,
            "shade pale": value >= PALE_FROM_VALUE and chroma < PALE_BELOW_CHROMA,
            "shade vivid": chroma >= BRIGHT_FROM_CHROMA,
        }
        return (self.name, self.basic.value, *(name for name, has in shades.items() if has))


class Shade(NamedTuple):
    hue: float
    chroma: float
    value: float


@lru_cache(maxsize=1024)
def measure_shade(hex_code: str) -> Shade:
    hue, saturation, value = rgb_to_hsv(*(byte / 255 for byte in bytes.fromhex(hex_code[1:7])))
    return Shade(hue=hue * 360, chroma=saturation * value, value=value)


@dataclass(frozen=True, kw_only=True)
class Palette:
    """The colours that tend to suit one skin tone."""

    name: str
    best: tuple[str, ...] = ()
    good: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()


_TAGS_BY_FORMALITY: Mapping[terms.Formality, frozenset[terms.Occasion]] = {
    terms.Formality.ATHLETIC: frozenset({terms.Occasion.GYM}),
    terms.Formality.CASUAL: frozenset({terms.Occasion.CASUAL}),
    terms.Formality.SMART_CASUAL: frozenset(
        {terms.Occasion.WORK, terms.Occasion.DINNER, terms.Occasion.CASUAL}
    ),
    terms.Formality.BUSINESS: frozenset({terms.Occasion.WORK, terms.Occasion.DINNER}),
    terms.Formality.FORMAL: frozenset({terms.Occasion.FORMAL, terms.Occasion.DINNER}),
    terms.Formality.VERSATILE: frozenset(terms.Occasion) - {terms.Occasion.GYM},
}
# A kind's extra tags stop here: a shirt that its owner calls casual is not for a gala.
_OUT_OF_REACH: Mapping[terms.Formality, frozenset[terms.Occasion]] = {
    terms.Formality.ATHLETIC: frozenset({terms.Occasion.FORMAL, terms.Occasion.DINNER}),
    terms.Formality.CASUAL: frozenset({terms.Occasion.FORMAL}),
    terms.Formality.BUSINESS: frozenset({terms.Occasion.GYM}),
    terms.Formality.FORMAL: frozenset({terms.Occasion.GYM}),
}


def derive_tags(
    *, kind: Kind, formality: terms.Formality, dress_code: terms.Formality | None = None
) -> tuple[terms.Occasion, ...]:
    """Tags from the formality, widened by the kind and by a relaxed dress code."""
    if not kind.is_daywear:
        return ()
    suits_the_office = dress_code == terms.Formality.CASUAL and "leisure" not in kind.traits
    return _widen(formality, kind.extra_tags, kind.slot, suits_the_office)


@cache
def _widen(
    formality: terms.Formality,
    extra_tags: tuple[terms.Occasion, ...],
    slot: terms.Slot,
    suits_the_office: bool,
) -> tuple[terms.Occasion, ...]:
    tags = set(extra_tags).difference(_OUT_OF_REACH.get(formality, ()))
    tags |= _TAGS_BY_FORMALITY[formality]
    if slot == terms.Slot.COAT and formality != terms.Formality.ATHLETIC:
        tags |= _TAGS_BY_FORMALITY[terms.Formality.VERSATILE].difference(
            _OUT_OF_REACH.get(formality, ())
        )
    if suits_the_office and terms.Occasion.CASUAL in tags:
        tags.add(terms.Occasion.WORK)
    return tuple(occasion for occasion in terms.Occasion if occasion in tags)


_Named = TypeVar("_Named", bound="Kind | Color")
REMARK = re.compile(r"[,(]|\s(?:[-–—]|with|w/|for|from)\s|\s(?=long sleeves?$)", re.IGNORECASE)
LONGEST_NAME_IN_WORDS = 4

# What an item is taken for when neither its kind nor its name says more than its type.
PLAIN_KINDS: Mapping[terms.ItemType, tuple[str, terms.Slot]] = {
    terms.ItemType.TOP: ("top", terms.Slot.UPPER),
    terms.ItemType.BOTTOM: ("trousers", terms.Slot.LOWER),
    terms.ItemType.DRESS: ("dress", terms.Slot.ONE_PIECE),
    terms.ItemType.OUTERWEAR: ("jacket", terms.Slot.COAT),
    terms.ItemType.ACTIVEWEAR: ("sports top", terms.Slot.UPPER),
    terms.ItemType.SHOES: ("shoes", terms.Slot.SHOES),
    terms.ItemType.ACCESSORY: ("accessory", terms.Slot.ACCESSORY),
}


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    kinds: tuple[Kind, ...]
    colors: tuple[Color, ...]
    palettes: tuple[Palette, ...]
    situations: tuple[Situation, ...]
    keywords: tuple[Keyword, ...]

    def find_kind(self, name: str) -> Kind | None:
        return self._kinds_by_word.get(terms.fold(name))

    def find_color(self, name: str) -> Color | None:
        """Match a whole name or synonym. A pair such as `white/gold` is its first colour."""
        return self._colors_by_word.get(terms.fold(name.partition("/")[0]))

    def find_palette(self, name: str) -> Palette | None:
        return next(
            (each for each in self.palettes if terms.fold(each.name) == terms.fold(name)), None
        )

    def find_situation(self, name: str) -> Situation | None:
        return self._situations_by_name.get(terms.fold(name))

    def get_plain_situation(self, occasion: terms.Occasion) -> Situation:
        """The one that is named after an occasion, which staff cannot switch off."""
        return self._situations_by_name[occasion]

    def find_keyword(self, stems: tuple[str, ...]) -> Keyword | None:
        return self._keywords_by_stems.get(stems)

    def spot_kind(self, name: str) -> Kind | None:
        """The kind that a name mentions, when nothing is known of its type."""
        return next(_find_mentions(name, self._kinds_by_word, last_first=True), None)

    def infer_kind(self, *, name: str, type: terms.ItemType) -> Kind:
        """Read the kind out of an item's name, or fall back on the plainest kind of its type."""
        for kind in _find_mentions(name, self._kinds_by_word, last_first=True, type=type):
            if can_be_filed_under(kind, type):
                return kind
        plain_name, slot = PLAIN_KINDS[type]
        return self.find_kind(plain_name) or Kind(
            name=plain_name, label=plain_name.capitalize(), type=type, slot=slot
        )

    def resolve_kind(self, *, kind: str | None, name: str, type: terms.ItemType) -> Kind:
        """The kind that governs an item: the one it states if known, else the one inferred."""
        stated = self.find_kind(kind or "")
        return stated or self.infer_kind(name=f"{name} {kind or ''}", type=type)

    def infer_color(self, name: str) -> Color | None:
        return next(_find_mentions(name, self._colors_by_word, last_first=False), None)

    @cached_property
    def color_words(self) -> frozenset[str]:
        return frozenset(word for name in self._colors_by_word for word in name.split())

    @cached_property
    def _kinds_by_word(self) -> Mapping[str, Kind]:
        return _index(self.kinds)

    @cached_property
    def _colors_by_word(self) -> Mapping[str, Color]:
        return _index(self.colors)

    @cached_property
    def _keywords_by_stems(self) -> Mapping[tuple[str, ...], Keyword]:
        """Those of a situation that staff have switched off go with it."""
        return {
            terms.split_stems(keyword.phrase): keyword
            for keyword in self.keywords
            if self.find_situation(keyword.situation)
        }

    @cached_property
    def _situations_by_name(self) -> Mapping[str, Situation]:
        return {terms.fold(each.name): each for each in self.situations}


def can_be_filed_under(kind: Kind, type: terms.ItemType) -> bool:
    """People file boxer shorts under bottoms, and running socks under activewear."""
    if kind.is_private or "filed_anywhere" in kind.traits:
        return type != terms.ItemType.SHOES
    return kind.type == type or _is_worn_for_sport(kind, type) or _is_layer(kind, type)


def _is_layer(kind: Kind, type: terms.ItemType) -> bool:
    """People file a cardigan or a blazer under tops as readily as under outerwear."""
    layers = (terms.Slot.MID_LAYER, terms.Slot.JACKET, terms.Slot.COAT)
    return kind.slot in layers and type in (terms.ItemType.TOP, terms.ItemType.OUTERWEAR)


def _is_worn_for_sport(kind: Kind, type: terms.ItemType) -> bool:
    """Activewear says nothing of the slot, so "running shorts" borrows it from shorts."""
    if type == terms.ItemType.ACTIVEWEAR:
        return True
    return kind.type == terms.ItemType.ACTIVEWEAR and kind.slot == PLAIN_KINDS[type][1]


def _index(entries: Iterable[_Named]) -> dict[str, _Named]:
    """A name beats another entry's synonym, and a later entry beats an earlier one."""
    entries = tuple(entries)
    by_synonym = {terms.fold(word): entry for entry in entries for word in entry.synonyms}
    return by_synonym | {terms.fold(entry.name): entry for entry in entries}


def _find_mentions(
    text: str, index: Mapping[str, _Named], *, last_first: bool, type: str = ""
) -> Iterator[_Named]:
    """Yield the entries that a name mentions, longer phrases first.

    English puts the colour first and the garment last: a "navy shirt dress" is a dress. A remark
    counts least: a "vest top with built-in bra" is a top, and so is a "top, for jeans". A garment's
    one word is narrowed by any word before it, or by its `type`: "hiking leather boots" are hiking
    boots.
    """
    words = terms.split_words(text)
    lengths = range(LONGEST_NAME_IN_WORDS, 0, -1)
    if last_first:
        words = terms.split_words(" with ".join(reversed(REMARK.split(text, maxsplit=1))))
        spans = [(end - n, end) for end in range(len(words), 0, -1) for n in lengths if n <= end]
    else:
        spans = [(start, start + n) for start in range(len(words)) for n in lengths]
    for start, end in spans:
        phrase = " ".join(words[start:end])
        # The "short" of "short sleeve" is no pair of shorts.
        if phrase == "short" and end < len(words):
            continue
        narrowing = (*words[:start], type) if last_first and end - start == 1 else ()
        for each in (*(f"{word} {phrase}" for word in narrowing), phrase):
            if (
                entry := index.get(each)
                or index.get(each.removesuffix("s"))
                or index.get(each + "s")
            ):
                yield entry


_TERMS: Mapping[str, type[terms.Term]] = {
    "basic": terms.BasicColor,
    "extra_tags": terms.Occasion,
    "family": terms.ColorFamily,
    "formality": terms.Formality,
    "hem": terms.Hem,
    "least": terms.Formality,
    "most": terms.Formality,
    "neckline": terms.Neckline,
    "occasion": terms.Occasion,
    "seasons": terms.Season,
    "setting": terms.Setting,
    "sleeve": terms.Sleeve,
    "slot": terms.Slot,
    "style": terms.Style,
    "type": terms.ItemType,
}


@cache
def load_shipped_vocabulary() -> Vocabulary:
    situations = read_data_file("situations")
    return Vocabulary(
        kinds=tuple(
            Kind(name=name, **read_fields({"label": name.capitalize()} | row))
            for name, row in read_data_file("kinds").items()
        ),
        colors=tuple(
            Color(name=name, **read_fields(row)) for name, row in read_data_file("colors").items()
        ),
        palettes=tuple(
            Palette(name=name, **read_fields(row))
            for name, row in read_data_file("palettes").items()
        ),
        situations=tuple(
            Situation(name=name, **read_fields(row)) for name, row in flatten(situations).items()
        ),
        keywords=tuple(list_keywords(situations)),
    )


@dataclass(frozen=True, kw_only=True)
class DemandTables:
    """The parts of demands.toml."""

    cover: Mapping[str, SetWish]
    weather: Mapping[str, SetWish]
    companions: Mapping[str, SetWish]
    wishes: Mapping[str, SetWish]
    words: Mapping[str, str]


@cache
def load_demands() -> DemandTables:
    file = read_data_file("demands")
    cover, weather, companions, wishes = (
        {name: SetWish(**read_fields(row)) for name, row in file[part].items()}
        for part in ("cover", "weather", "with", "wish")
    )
    return DemandTables(
        cover=cover, weather=weather, companions=companions, wishes=wishes, words=file["words"]
    )


def read_fields(row: Mapping[str, Any]) -> dict[str, Any]:
    """Turn an entry's plain strings and lists into the terms and tuples that it is built from."""
    return {name: _read_value(value, _TERMS.get(name)) for name, value in row.items()}


def _read_value(value: Any, term: type[terms.Term] | None) -> Any:
    if isinstance(value, list):
        return tuple(_read_value(each, term) for each in value)
    if term is None:
        return value
    return term(value) if value else None


def read_data_file(name: str) -> dict[str, Any]:
    return tomllib.loads(
        (files("wardrobe.vocabulary") / "data" / f"{name}.toml").read_text("utf-8")
    )
