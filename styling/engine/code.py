"""The day's dress code: what the person, the situation and the weather ask, as one set of lists."""

from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from styling.engine.pieces import FORMALITY_RANKS, Piece
from styling.engine.purpose import Purpose
from styling.engine.request import Modesty, Request
from styling.engine.verdict import FOR_THE_CODE, FOR_THE_PERSON, FOR_THE_WEATHER, IF_OWNED, Quoted
from styling.engine.wishes import Wish
from wardrobe.vocabulary.descriptions import Description, describe, read_description
from wardrobe.vocabulary.lookup import load_demands
from wardrobe.vocabulary.situations import Demands, Situation, split_need
from wardrobe.vocabulary.terms import Availability, Formality
from wardrobe.vocabulary.traits import load_traits

# When a wish goes against the situation, the situation's entries with these words are struck out.
COLOR_WORDS = frozenset({"dark", "pale", "bright", "colourful", "floral", "white", "shade pale"})
TAILORING_WORDS = frozenset(
    {"suit", "tailored", "takes_tie", "tie", "bow tie", "tuxedo", "gown", "cocktail", "business"}
)
SMART_WORDS = frozenset({"smart_shoes", "occasion_wear", "denim", "trainers", "t-shirt"})
SMART_RANK = FORMALITY_RANKS[Formality.SMART_CASUAL]


class Source(StrEnum):
    WISH = auto()
    COVER = auto()
    SITUATION = auto()
    WEATHER = auto()


# For a need, and for one that is met only if the closet can.
WORTH = {
    Source.WISH: (FOR_THE_PERSON, IF_OWNED),
    Source.COVER: (FOR_THE_PERSON, FOR_THE_CODE),
    Source.SITUATION: (FOR_THE_CODE, IF_OWNED),
    Source.WEATHER: (FOR_THE_WEATHER, FOR_THE_WEATHER),
}


@dataclass(frozen=True, kw_only=True, slots=True)
class Need:
    """One piece of the outfit must fit the description, or be among `ids`."""

    label: str
    source: Source
    is_optional: bool
    description: Description
    ids: frozenset[str] = frozenset()

    def fits(self, piece: Piece) -> bool:
        return self.description.fits(piece.traits) or piece.id in self.ids


@dataclass(frozen=True, kw_only=True, slots=True)
class Code:
    """`liked`, `disliked` and `refused` are the person's own `prefers`, `avoids` and `never`.

    `least` and `most` are ranks of formality. `asked_ids` were wished for by kind or by name.
    """

    needs: tuple[Need, ...]
    least: int
    most: int
    goes_by_tags: bool
    is_as_shipped: bool
    wants_suit: bool
    is_sombre: bool
    cover: str
    prefers: Description
    avoids: Description
    never: Description
    allows: Description
    kit: Description
    liked: Description
    disliked: Description
    refused: Description
    immodest: Description
    asked_ids: frozenset[str]
    refused_ids: frozenset[str]

    def list_met(self, piece: Piece) -> int:
        """The needs that a piece meets, as one bit for each."""
        met = 0
        for index, need in enumerate(self.needs):
            if need.fits(piece):
                met |= 1 << index
        return met


def write_code(purpose: Purpose, *, request: Request, weather: Sequence[str]) -> Code:
    """`weather` names entries of demands.toml."""
    tables = load_demands()
    owned = [each for each in request.closet if each.availability != Availability.RETIRED]
    closet = frozenset().union(*{each.traits for each in owned})
    wishes = [each for each in (*purpose.standing, *purpose.wishes) if each.is_understood]
    wanted = [each for wish in wishes for each in wish.wanted]
    wished = [each.demands for each in wishes]
    for trait, companion in tables.companions.items():
        having = {piece.id for piece in owned if trait in piece.traits} if wanted else set()
        wished += [companion] * any(each.ids and each.ids <= having for each in wanted)
    covers = list(_list_covers(request, owned=owned, closet=closet))
    covered = [tables.cover[name] for name in covers]
    situation = _give_way(purpose, wishes=wishes, request=request)
    refused = describe(each for demands in wished for each in demands.never)
    refused_ids = frozenset().union(*(each.unwanted for each in wishes))
    needs = [
        *(need for wish in wishes for need in _list_wanted(wish, owned=owned)),
        *_list_needs(wished, source=Source.WISH, closet=closet),
        *_list_needs(covered, source=Source.COVER, closet=closet),
        *_list_needs([situation], source=Source.SITUATION, closet=closet),
        *_list_needs([tables.weather[e] for e in weather], source=Source.WEATHER, closet=closet),
    ]
    left_out = [e for e in owned if e.id in refused_ids or refused.fits(e.traits)] if wishes else []
    rank, usual = FORMALITY_RANKS[purpose.formality], FORMALITY_RANKS[situation.formality]
    least, most = FORMALITY_RANKS[situation.least], FORMALITY_RANKS[situation.most]
    # A bag for the laptop comes along wherever it is going.
    firm = [each for each in needs if each.source == Source.WISH and not each.is_optional]
    extras = [
        e.id
        for need in firm
        for e in owned
        if "main" not in e.traits and need.description.fits(e.traits)
    ]
    words = frozenset().union(*(each.description.words for each in needs))
    return Code(
        # What the person turned down is no gap.
        needs=tuple(
            replace(need, is_optional=True)
            if any(map(need.fits, left_out)) and need.source != Source.COVER
            else need
            for need in needs
        ),
        least=max(least, rank - 1) if rank > usual else min(least, rank),
        most=min(most, rank + 1) if rank < usual else max(most, rank),
        goes_by_tags=situation.name == situation.occasion and rank >= usual,
        is_as_shipped=situation == purpose.situation and rank == usual,
        wants_suit="suit" in words or "tuxedo" in words,
        is_sombre="dark" in words,
        cover=next(iter(covers), ""),
        prefers=describe(situation.prefers),
        avoids=describe(situation.avoids),
        never=describe(situation.never),
        allows=describe(situation.allows),
        kit=describe(_list_kit(allowed=situation.allows)),
        liked=describe(each for demands in (*wished, *covered) for each in demands.prefers),
        disliked=describe(each for demands in (*wished, *covered) for each in demands.avoids),
        refused=refused,
        immodest=describe(each for demands in covered for each in demands.never),
        asked_ids=frozenset(extras).union(*(each.ids for each in wanted if each.is_a_garment)),
        refused_ids=refused_ids,
    )


def _list_kit(*, allowed: Collection[str]) -> Iterator[str]:
    return (e.name for e in load_traits().values() if e.is_kit and e.name not in allowed)


def _list_covers(request: Request, *, owned: Sequence[Piece], closet: Set[str]) -> Iterator[str]:
    if stated := request.profile.fit.modesty_preference:
        yield stated.value
    wears_hijab = "hijab" in closet and any(e.always_worn and "hijab" in e.traits for e in owned)
    if wears_hijab and stated != Modesty.MODERATE:
        yield "hijab"


def _list_wanted(wish: Wish, *, owned: Sequence[Piece]) -> Iterator[Need]:
    """A suit is asked for by its trousers or skirt, which bring their own jacket."""
    for each in wish.wanted:
        lowers = (e.id for e in owned if e.id in each.ids and {"suit", "lower"} <= e.traits)
        yield Need(
            label=Quoted(wish.text),
            source=Source.WISH,
            is_optional=False,
            description=describe(()),
            ids=("suit" in each.words and frozenset(lowers)) or each.ids,
        )


def _list_needs(asked: Sequence[Demands], *, source: Source, closet: Set[str]) -> Iterator[Need]:
    for demands in asked:
        for is_optional, texts in ((False, demands.needs), (True, demands.takes)):
            for label, description, condition in map(split_need, texts):
                if not condition or read_description(condition).fits(closet):
                    yield Need(
                        label=label,
                        source=source,
                        is_optional=is_optional,
                        description=read_description(description),
                    )


def _give_way(purpose: Purpose, *, wishes: Sequence[Wish], request: Request) -> Situation:
    """The situation, less what a stated dress code or a wish for a colour overrules."""
    situation, rank = purpose.situation, FORMALITY_RANKS[purpose.formality]
    words: set[str] = set()
    if rank < FORMALITY_RANKS[situation.formality] and rank <= SMART_RANK:
        words |= TAILORING_WORDS | SMART_WORDS if rank < SMART_RANK else TAILORING_WORDS
    for wish in wishes:
        asked = [word for each in wish.wanted if not each.is_a_garment for word in each.words]
        asked += [word for text in wish.demands.needs for word in _list_words(text)]
        if any(word in COLOR_WORDS - {"dark"} or _is_a_hue(word, request) for word in asked):
            words |= COLOR_WORDS
    if not words:
        return situation
    lists = ("needs", "takes", "prefers", "avoids", "never")
    kept = {
        name: tuple(e for e in getattr(situation, name) if words.isdisjoint(_list_words(e)))
        for name in lists
    }
    return replace(situation, **kept)  # type: ignore[arg-type]


def _list_words(text: str) -> frozenset[str]:
    return read_description(split_need(text).description).words


def _is_a_hue(word: str, request: Request) -> bool:
    color = request.vocabulary.find_color(word)
    return color is not None and not {"shade dark", "neutral"} <= set(color.own_traits)
