"""The whole vocabulary as one plain value, and the ways to look a word up in it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from wardrobe.vocabulary.entries import Color, Keyword, Kind, Palette
from wardrobe.vocabulary.terms import ItemType, Slot
from wardrobe.vocabulary.words import fold, split_stems, split_words

_Named = TypeVar("_Named", Kind, Color)
LONGEST_NAME_IN_WORDS = 4

# What an item is taken for when neither its kind nor its name says more than its type.
PLAIN_KINDS: Mapping[ItemType, tuple[str, Slot]] = {
    ItemType.TOP: ("top", Slot.UPPER),
    ItemType.BOTTOM: ("trousers", Slot.LOWER),
    ItemType.DRESS: ("dress", Slot.ONE_PIECE),
    ItemType.OUTERWEAR: ("jacket", Slot.COAT),
    ItemType.ACTIVEWEAR: ("sports top", Slot.UPPER),
    ItemType.SHOES: ("shoes", Slot.SHOES),
    ItemType.ACCESSORY: ("accessory", Slot.ACCESSORY),
}


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    kinds: tuple[Kind, ...]
    colors: tuple[Color, ...]
    palettes: tuple[Palette, ...]
    keywords: tuple[Keyword, ...]

    def find_kind(self, name: str) -> Kind | None:
        return self._kinds_by_word.get(fold(name))

    def find_color(self, name: str) -> Color | None:
        """Match a whole name or synonym. A pair such as `white/gold` is its first colour."""
        return self._colors_by_word.get(fold(name.partition("/")[0]))

    def find_palette(self, name: str) -> Palette | None:
        return next((each for each in self.palettes if fold(each.name) == fold(name)), None)

    def find_keyword(self, stems: tuple[str, ...]) -> Keyword | None:
        return self._keywords_by_stems.get(stems)

    def spot_kind(self, name: str) -> Kind | None:
        """The kind that a name mentions, when nothing is known of its type."""
        return next(_find_mentions(name, self._kinds_by_word, last_first=True), None)

    def infer_kind(self, *, name: str, type: ItemType) -> Kind:
        """Read the kind out of an item's name, or fall back on the plainest kind of its type."""
        for kind in _find_mentions(name, self._kinds_by_word, last_first=True):
            if can_be_filed_under(kind, type):
                return kind
        plain_name, slot = PLAIN_KINDS[type]
        return self.find_kind(plain_name) or Kind(
            name=plain_name, label=plain_name.capitalize(), type=type, slot=slot
        )

    def resolve_kind(self, *, kind: str | None, name: str, type: ItemType) -> Kind:
        """The kind that governs an item: the one it states if known, else the one inferred."""
        stated = self.find_kind(kind or "")
        return stated or self.infer_kind(name=f"{name} {kind or ''}", type=type)

    def infer_color(self, name: str) -> Color | None:
        return next(_find_mentions(name, self._colors_by_word, last_first=False), None)

    @cached_property
    def _kinds_by_word(self) -> Mapping[str, Kind]:
        return _index(self.kinds)

    @cached_property
    def _colors_by_word(self) -> Mapping[str, Color]:
        return _index(self.colors)

    @cached_property
    def _keywords_by_stems(self) -> Mapping[tuple[str, ...], Keyword]:
        return {split_stems(keyword.phrase): keyword for keyword in self.keywords}


def can_be_filed_under(kind: Kind, type: ItemType) -> bool:
    """People file boxer shorts under bottoms, and running socks under activewear."""
    if kind.is_private:
        return type != ItemType.SHOES
    return kind.type == type or _is_worn_for_sport(kind, type) or _is_layer(kind, type)


def _is_layer(kind: Kind, type: ItemType) -> bool:
    """People file a cardigan or a blazer under tops as readily as under outerwear."""
    return kind.slot in (Slot.MID_LAYER, Slot.JACKET) and type in (ItemType.TOP, ItemType.OUTERWEAR)


def _is_worn_for_sport(kind: Kind, type: ItemType) -> bool:
    """Activewear says nothing of the slot, so "running shorts" borrows it from shorts."""
    if type == ItemType.ACTIVEWEAR and kind.type == ItemType.SHOES:
        return True
    sides = {kind.type, type}
    return (
        ItemType.ACTIVEWEAR in sides
        and not sides & {ItemType.SHOES, ItemType.ACCESSORY}
        and (type == ItemType.ACTIVEWEAR or kind.slot == PLAIN_KINDS[type][1])
    )


def _index(entries: Iterable[_Named]) -> dict[str, _Named]:
    """A name beats another entry's synonym, and a later entry beats an earlier one."""
    entries = tuple(entries)
    by_synonym = {fold(word): entry for entry in entries for word in entry.synonyms}
    return by_synonym | {fold(entry.name): entry for entry in entries}


def _find_mentions(text: str, index: Mapping[str, _Named], *, last_first: bool) -> Iterator[_Named]:
    """Yield the entries that a name mentions, longer phrases first.

    English puts the colour first and the garment last: a "navy shirt dress" is a dress. What
    follows "with" counts least: a "vest top with built-in bra" is a top.
    """
    words: tuple[str, ...] = split_words(text)
    lengths = range(LONGEST_NAME_IN_WORDS, 0, -1)
    if last_first:
        if "with" in words:
            cut = words.index("with")
            words = (*words[cut:], "with", *words[:cut])
        spans = [(end - n, end) for end in range(len(words), 0, -1) for n in lengths if n <= end]
    else:
        spans = [(start, start + n) for start in range(len(words)) for n in lengths]
    for start, end in spans:
        phrase = " ".join(words[start:end])
        # The "short" of "short sleeve" is no pair of shorts.
        if phrase == "short" and end < len(words):
            continue
        entry = index.get(phrase) or index.get(phrase.removesuffix("s")) or index.get(phrase + "s")
        if entry:
            yield entry
