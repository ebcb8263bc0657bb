"""Works out what a piece is like from its kind, its words and its colour. See traits.toml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from wardrobe.vocabulary.descriptions import NOT, Description, describe
from wardrobe.vocabulary.lookup import Color, Kind, Vocabulary, read_data_file
from wardrobe.vocabulary.terms import (
    MAX_WARMTH,
    Fit,
    Formality,
    Hem,
    ItemType,
    Neckline,
    Pattern,
    Season,
    Sleeve,
    fold,
    split_words,
)

LONGEST_CLUE_IN_WORDS = 3
_NOT_IN_SUMMER = frozenset({Season.FALL, Season.WINTER})


@dataclass(frozen=True, kw_only=True)
class Trait:
    name: str
    label: str
    is_kit: bool
    words: frozenset[str]
    when: Description
    unless: Description


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What the person stated, with the rest filled in. `cuts` holds the sleeve, hem and so on."""

    cuts: Mapping[str, str | None]
    formality: Formality
    warmth: int
    traits: frozenset[str]


@cache
def read_trait_file() -> dict[str, Any]:
    return read_data_file("traits")


@cache
def load_traits() -> Mapping[str, Trait]:
    return {
        name: Trait(
            name=name,
            label=row.get("label", ""),
            is_kit=row.get("is_kit", False),
            words=frozenset(row.get("words", ())),
            when=describe(row.get("when", ())),
            unless=describe(row.get("unless", ())),
        )
        for name, row in read_trait_file()["trait"].items()
    }


@cache
def list_shown_traits() -> tuple[Trait, ...]:
    return tuple(trait for trait in load_traits().values() if trait.label)


def list_known_traits(vocabulary: Vocabulary) -> frozenset[str]:
    """Every word that a description can use."""
    cuts = {"sleeve": Sleeve, "neckline": Neckline, "hem": Hem, "fit": Fit}
    return frozenset().union(
        load_traits(),
        *(each.own_traits for each in vocabulary.kinds),
        *(each.own_traits for each in vocabulary.colors),
        (f"{name} {value}" for name, values in cuts.items() for value in values),
        (f"warmth {value}" for value in range(MAX_WARMTH + 1)),
        (*Formality, *Pattern, "uncoloured", "linked", "summer_only", "winter_only"),
    )


def split_overrules(text: str) -> tuple[str, ...]:
    """A person's own word on traits, as in "Sparkly, not delicate"."""
    said = (fold(part) for part in text.split(","))
    return tuple(
        NOT * words.startswith(NOT) + words.removeprefix(NOT).replace(" ", "_")
        for words in said
        if words
    )


def read_piece(
    *,
    kind: Kind,
    type: ItemType,
    text: str,
    color: Color | None = None,
    formality: str | None = None,
    seasons: Sequence[str] = (),
    warmth: int | None = None,
    waterproof: bool | None = None,
    is_linked: bool = False,
    overrules: str = "",
    **cuts: str | None,
) -> Reading:
    """`text` is the name, fabric and comfort. Every other argument is only what was stated."""
    known = [*kind.own_traits, *(color.own_traits if color else ["uncoloured"])]
    known += ["linked"] * is_linked + ["summer_only"] * (set(seasons) == {Season.SUMMER})
    known += ["winter_only"] * (Season.WINTER in seasons and _NOT_IN_SUMMER.issuperset(seasons))
    said = split_overrules(overrules)
    # What is filed under outerwear goes over something.
    said += ("not worn_alone", "not worn_open") * (type == ItemType.OUTERWEAR)
    if waterproof is not None:
        said += ("waterproof" if waterproof else "not waterproof",)
    return _interpret(
        _spot_clues(f"{text} {cuts.get('pattern') or ''}"),
        frozenset(known),
        said,
        tuple((name, cuts.get(name), getattr(kind, name, None)) for name in _list_cuts()),
        (formality, Formality.ATHLETIC if type == ItemType.ACTIVEWEAR else kind.formality),
        (warmth, kind.warmth),
    )


@cache
def _list_cuts() -> Mapping[str, Mapping[str, Sequence[str]]]:
    return dict(read_trait_file()["cut"])


@cache
def list_clues() -> frozenset[str]:
    of_cuts = (words for values in _list_cuts().values() for words in values.values())
    return frozenset().union(*of_cuts, *(trait.words for trait in load_traits().values()))


def list_phrases(words: Sequence[str], *, longest: int) -> Iterator[str]:
    for start in range(len(words)):
        for end in range(start + 1, min(start + longest, len(words)) + 1):
            yield " ".join(words[start:end])


@lru_cache(maxsize=16384)
def _spot_clues(text: str) -> frozenset[str]:
    return list_clues().intersection(list_phrases(split_words(text), longest=LONGEST_CLUE_IN_WORDS))


@lru_cache(maxsize=16384)
def _interpret(
    clues: frozenset[str],
    known: frozenset[str],
    overrules: tuple[str, ...],
    cuts: tuple[tuple[str, str | None, str | None], ...],
    formalities: tuple[str | None, Formality],
    warmths: tuple[int | None, int],
) -> Reading:
    """Each cut, the formality and the warmth come as what was stated, then what is usual."""
    denied = {word.removeprefix(NOT) for word in overrules if word.startswith(NOT)}
    traits = {*known, *(word for word in overrules if not word.startswith(NOT))} - denied
    settled: dict[str, str | None] = {}
    for name, stated, usual in cuts:
        named = (value for value, words in _list_cuts()[name].items() if clues.intersection(words))
        # A pattern can be any word, and "pinstripe" is a sort of stripe.
        is_known = stated and (name != "pattern" or stated in ("solid", *_list_cuts()[name]))
        if value := settled.setdefault(name, stated if is_known else next(named, stated or usual)):
            traits.add(value if name == "pattern" else f"{name} {value}")
    open_traits = [trait for trait in load_traits().values() if trait.name not in denied]
    for trait in open_traits:
        if not clues.isdisjoint(trait.words) and not trait.unless.fits(traits):
            traits.add(trait.name)
    formality = Formality(formalities[0] or _look_up("formality", traits, usual=formalities[1]))
    traits.add(formality)
    warmth, usual_warmth = warmths
    if warmth is None:
        shifted = usual_warmth + _look_up("warmth", traits, usual=0)
        warmth = min(MAX_WARMTH, max(min(usual_warmth, 1), shifted))
    traits.add(f"warmth {warmth}")
    for trait in open_traits:
        if trait.when.fits(traits) and not trait.unless.fits(traits):
            traits.add(trait.name)
    return Reading(cuts=settled, formality=formality, warmth=warmth, traits=frozenset(traits))


def _look_up(table: str, traits: set[str], *, usual: Any) -> Any:
    """What is usual counts as a trait here, so that a row can ask what the kind would give."""
    known = {*traits, usual}
    return next((value for value, when in _read_rows(table) if when.fits(known)), usual)


@cache
def _read_rows(table: str) -> list[tuple[Any, Description]]:
    return [(row["value"], describe(row["when"])) for row in read_trait_file()[table]]
