"""What a person wore, saved and turned down, and the taste that it shows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from itertools import combinations

from styling.engine.pieces import Piece
from styling.engine.verdict import Phrase
from styling.engine.wording import render
from wardrobe.vocabulary.terms import Pattern, Slot, Term, fold

NO_REPEAT_DAYS = 14
# A piece that was never worn counts as unworn for this long, and so does any older wear.
LONGEST_REST_DAYS = 365


@dataclass(frozen=True, kw_only=True, slots=True)
class WearRecord:
    worn_count: int = 0
    last_worn_date: date | None = None
    last_event: str = ""


@dataclass(frozen=True, kw_only=True)
class WornSet:
    """The items of one day's outfit, worn or planned. The engine picks out the main pieces."""

    item_ids: frozenset[str]
    on: date


@dataclass(frozen=True, kw_only=True)
class History:
    records: Mapping[str, WearRecord] = field(default_factory=dict)
    recent_sets: tuple[WornSet, ...] = ()

    def list_sets(self) -> tuple[WornSet, ...]:
        """With no outfits on record, pieces last worn on the same day are taken for one."""
        if self.recent_sets:
            return self.recent_sets
        by_day: dict[date, set[str]] = defaultdict(set)
        for item_id, record in self.records.items():
            if record.last_worn_date:
                by_day[record.last_worn_date].add(item_id)
        return tuple(WornSet(item_ids=frozenset(ids), on=on) for on, ids in by_day.items())

    def with_wear(self, *, item_ids: Iterable[str], on: date, event: str = "") -> "History":
        """The history after one more outfit, which is how a planner dresses the next day."""
        worn = WornSet(item_ids=frozenset(item_ids), on=on)
        records = dict(self.records)
        for item_id in worn.item_ids:
            before = records.get(item_id, WearRecord())
            records[item_id] = WearRecord(
                worn_count=before.worn_count + 1,
                last_worn_date=max(on, before.last_worn_date or on),
                last_event=event,
            )
        return History(records=records, recent_sets=(*self.recent_sets, worn))


class RejectionReason(Term):
    TOO_FORMAL = "too_formal"
    TOO_CASUAL = "too_casual"
    WEATHER = "not_suited_to_the_weather"
    NOT_MODEST = "not_modest_enough"
    COLOR = "not_this_colour_today"
    WORN_RECENTLY = "worn_recently"
    UNCOMFORTABLE = "uncomfortable"
    DOES_NOT_FIT = "does_not_fit"
    IN_LAUNDRY = "in_the_laundry"


# The first match wins, so "not formal enough" comes before "formal".
WORDINGS = {
    RejectionReason.TOO_CASUAL: r"too (casual|informal|scruffy|sporty)|underdressed"
    r"|not (formal|smart|dressy) enough",
    RejectionReason.TOO_FORMAL: r"too (formal|dressy|smart|fancy)|overdressed|not casual enough",
    RejectionReason.NOT_MODEST: r"modest|revealing|too (short|low|sheer)|see through",
    RejectionReason.WEATHER: r"weather|too (hot|warm|cold|heavy|thin)|warm enough|rain\w*|snow\w*",
    RejectionReason.COLOR: r"colou?rs?|too (bright|dark)",
    RejectionReason.IN_LAUNDRY: r"laundry|wash|washing|dirty|stain\w*|cleaners?",
    RejectionReason.WORN_RECENTLY: r"recently|wore|just worn|yesterday",
    RejectionReason.DOES_NOT_FIT: r"fits?|too (tight|big|small|loose|long)",
    RejectionReason.UNCOMFORTABLE: r"uncomfortable|not comf\w+|itch\w*|scratchy|hurts?|pinch\w*",
}


@dataclass(frozen=True, kw_only=True)
class Rejection:
    """`reason` is a `RejectionReason` or the person's own words.

    A permanent one keeps the item out without a line in every trail.
    """

    item_id: str
    reason: RejectionReason | str = ""
    permanent: bool = False

    @property
    def wording(self) -> str:
        is_known = self.reason in tuple(RejectionReason)
        return render(Phrase(f"rejection.{self.reason}")) if is_known else self.reason


def read_reason(text: str) -> RejectionReason | None:
    words = fold(text)
    matches = (each for each, pattern in WORDINGS.items() if re.search(rf"\b({pattern})\b", words))
    return next(matches, None)


MOST_LIKED = 2
MOST_DISLIKED = -14
SAVE_WEIGHT = 3
WEARS_PER_POINT = 4
# Below this share of its outings, something was only turned down in passing.
DISLIKED_SHARE = 0.6
SENTENCE_LIMIT = 12
# An outfit has several pairs, so each counts for less than a piece.
PAIRING_DIVISOR = 2


class Facet(StrEnum):
    ITEM = "item"
    COLOR = "color"
    KIND = "kind"
    PATTERN = "pattern"
    PAIRING = "pairing"


Feature = tuple[Facet, str]

# The other reasons speak of the day rather than of the piece, and teach nothing.
TAUGHT_BY: Mapping[RejectionReason | None, frozenset[Facet]] = {
    None: frozenset(Facet),
    RejectionReason.COLOR: frozenset({Facet.COLOR, Facet.PAIRING}),
    RejectionReason.UNCOMFORTABLE: frozenset({Facet.ITEM, Facet.KIND}),
    RejectionReason.NOT_MODEST: frozenset({Facet.ITEM}),
    RejectionReason.DOES_NOT_FIT: frozenset({Facet.ITEM}),
}
REJECTIONS_NEEDED = {
    Facet.ITEM: 1,
    Facet.COLOR: 2,
    Facet.KIND: 3,
    Facet.PATTERN: 3,
    Facet.PAIRING: 3,
}


@dataclass(frozen=True, kw_only=True)
class PastRejection:
    """`beside` is the rest of the outfit that the piece was offered in."""

    piece: Piece
    reason: RejectionReason | str = ""
    beside: tuple[Piece, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Taste:
    """`Taste()` has learnt nothing, which is what a reset returns to."""

    points: Mapping[Feature, int] = field(default_factory=dict)
    sentences: tuple[str, ...] = ()

    def weigh_piece(self, piece: Piece) -> int:
        """Its most disliked feature decides. With none, what is liked adds up."""
        points = [self.points.get(feature, 0) for feature in list_features(piece)]
        return least if (least := min(points)) < 0 else min(MOST_LIKED, sum(points))

    def weigh_pairing(self, first: Piece, second: Piece) -> int:
        pairing = find_pairing(first, second)
        return int(self.points.get(pairing, 0) / PAIRING_DIVISOR) if pairing else 0


def learn_taste(
    wears: Iterable[Sequence[Piece]] = (),
    saves: Iterable[Sequence[Piece]] = (),
    rejections: Iterable[PastRejection] = (),
    regrets: Iterable[Sequence[Piece]] = (),
) -> Taste:
    """Each wear, save and regret is one outfit. A regret blames its colours together, no piece."""
    worn, saved, refused = Counter[Feature](), Counter[Feature](), Counter[Feature]()
    names: dict[str, str] = {}
    for counts, weight, outfits in ((worn, 1, wears), (saved, SAVE_WEIGHT, saves)):
        for outfit in outfits:
            names |= {piece.id: piece.name for piece in outfit}
            counts.update([*set(_list_outfit_features(outfit))] * weight)
    for rejection in rejections:
        names[rejection.piece.id] = rejection.piece.name
        refused.update(_list_refused_features(rejection))
    for outfit in regrets:
        pairings = {each for each in _list_outfit_features(outfit) if each[0] == Facet.PAIRING}
        refused.update([*pairings] * SAVE_WEIGHT)
    chosen = worn + saved
    often = [feature for feature, count in chosen.items() if count >= WEARS_PER_POINT]
    points = {
        feature: weighed
        for feature in sorted({*refused, *often})
        if (weighed := _weigh(facet=feature[0], chosen=chosen[feature], refused=refused[feature]))
    }
    strongest = sorted(points, key=lambda each: (-abs(points[each]), -chosen[each]))
    return Taste(
        points=points,
        sentences=tuple(
            _word_taste(
                names[value] if facet == Facet.ITEM else value,
                facet=facet,
                points=points[facet, value],
                wears=worn[facet, value],
            )
            for facet, value in strongest[:SENTENCE_LIMIT]
        ),
    )


def list_features(piece: Piece) -> Iterator[Feature]:
    yield Facet.ITEM, piece.id
    yield Facet.KIND, piece.kind.name
    if piece.color:
        yield Facet.COLOR, piece.color.name
    if piece.pattern and piece.pattern != Pattern.SOLID:
        yield Facet.PATTERN, piece.pattern


def find_pairing(first: Piece, second: Piece) -> Feature | None:
    one, two = first.color, second.color
    if one is None or two is None or one.name == two.name:
        return None
    earlier, later = (one, two) if one.name < two.name else (two, one)
    return Facet.PAIRING, f"{earlier.name} with {later.name}"


def _list_outfit_features(outfit: Sequence[Piece]) -> Iterator[Feature]:
    for piece in outfit:
        yield from list_features(piece)
    clothes = [piece for piece in outfit if piece.kind.slot != Slot.ACCESSORY]
    yield from filter(None, (find_pairing(*pair) for pair in combinations(clothes, 2)))


def _list_refused_features(rejection: PastRejection) -> set[Feature]:
    taught = TAUGHT_BY.get(read_reason(rejection.reason), frozenset())
    pairings = filter(None, (find_pairing(rejection.piece, other) for other in rejection.beside))
    return {each for each in (*list_features(rejection.piece), *pairings) if each[0] in taught}


def _weigh(*, facet: Facet, chosen: int, refused: int) -> int:
    share = refused / (refused + chosen)
    if refused >= REJECTIONS_NEEDED[facet] and share >= DISLIKED_SHARE:
        return round(MOST_DISLIKED * share)
    # Everyone wears trousers often; that is no taste.
    if refused or facet == Facet.KIND:
        return 0
    return min(MOST_LIKED, chosen // WEARS_PER_POINT)


def _word_taste(value: str, *, facet: Facet, points: int, wears: int) -> str:
    is_a_sort = facet in (Facet.PATTERN, Facet.KIND)
    what = Phrase(f"taste.{facet}", {"value": value}) if is_a_sort else value
    habit = "disliked" if points < 0 else "worn" if wears >= WEARS_PER_POINT else "liked"
    return render(Phrase(f"taste.{habit}", {"what": what}))
