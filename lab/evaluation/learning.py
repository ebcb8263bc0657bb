"""Dresses simulated people with hidden tastes for two months, with and without learning."""

from dataclasses import dataclass, replace
from random import Random

from lab.evaluation.closets import MONDAY, VOCABULARY, draw_piece
from lab.evaluation.month import MONTH_DAYS, list_days
from styling.engine import Piece, Request, suggest
from styling.engine.past import PastRejection, Rejection, Taste, learn_taste
from wardrobe.vocabulary.terms import Slot

PEOPLE = 20
_MEAN_F = 62
_MOST_TRIES = 4
# How often someone turns down a piece that they dislike, like, or have no view on.
_DISLIKED_ODDS, _LIKED_ODDS, _WHIM_ODDS = 0.9, 0.0, 0.02
_KIND_COUNTS = {
    "shirt": 5,
    "blouse": 4,
    "long-sleeve top": 3,
    "polo": 2,
    "t-shirt": 5,
    "sweater": 4,
    "trousers": 4,
    "chinos": 3,
    "skirt": 3,
    "jeans": 3,
    "dress": 5,
    "blazer": 2,
    "jacket": 2,
    "trench coat": 2,
    "loafers": 2,
    "shoes": 2,
    "boots": 2,
    "trainers": 2,
}


@dataclass(frozen=True, kw_only=True)
class Person:
    """Dislikes two colours, a kind and three pieces, and likes two colours. Gives no reasons."""

    closet: tuple[Piece, ...]
    disliked: frozenset[str]
    liked: frozenset[str]

    def turns_down(self, piece: Piece, random: Random) -> bool:
        marks = {piece.id, piece.kind.name, piece.color_name}
        odds = _LIKED_ODDS if marks & self.liked else _WHIM_ODDS
        return random.random() < (_DISLIKED_ODDS if marks & self.disliked else odds)


def draw_person(seed: int) -> Person:
    random = Random(seed)
    kinds = [kind for kind in VOCABULARY.kinds for _ in range(_KIND_COUNTS.get(kind.name, 0))]
    closet = tuple(draw_piece(random, kind) for kind in kinds)
    colors = random.sample(sorted({piece.color_name for piece in closet}), 4)
    pieces = [piece.id for piece in random.sample(closet, 3)]
    return Person(
        closet=closet,
        disliked=frozenset((*colors[:2], random.choice(sorted(_KIND_COUNTS)), *pieces)),
        liked=frozenset(colors[2:]),
    )


def count_second_month_rejections(*, seed: int, learns: bool) -> int:
    person, random = draw_person(seed), Random(seed)
    request = Request(vocabulary=VOCABULARY, closet=person.closet, date=MONDAY)
    wears: list[list[Piece]] = []
    rejections: list[PastRejection] = []
    totals = []
    for event, weather in list_days(days=2 * MONTH_DAYS, mean_f=_MEAN_F, seed=seed):
        taste = learn_taste(wears, (), rejections) if learns else Taste()
        request = replace(
            request, event=event, weather=weather, date=event.date or MONDAY, taste=taste
        )
        outfit, turned_down = _get_dressed(request, person=person, random=random)
        wears.append(outfit)
        rejections += turned_down
        totals.append(len(rejections))
        history = request.history.with_wear(item_ids=[each.id for each in outfit], on=request.date)
        request = replace(request, history=history)
    return totals[-1] - totals[MONTH_DAYS - 1]


def _get_dressed(
    request: Request, *, person: Person, random: Random
) -> tuple[list[Piece], list[PastRejection]]:
    turned_down: list[PastRejection] = []
    for _ in range(_MOST_TRIES):
        result = suggest(request)
        outfit = [each.piece for each in result.outfit if each.slot != Slot.ACCESSORY]
        new = [piece for piece in outfit if piece.id not in request.previous_ids]
        if not (unwanted := [piece for piece in new if person.turns_down(piece, random)]):
            break
        turned_down += [PastRejection(piece=piece, beside=tuple(outfit)) for piece in unwanted]
        request = replace(
            request,
            rejections=tuple(Rejection(item_id=each.piece.id) for each in turned_down),
            previous_ids=result.item_ids,
        )
    return outfit, turned_down


def main() -> None:
    counts = [
        [count_second_month_rejections(seed=seed, learns=learns) for learns in (True, False)]
        for seed in range(PEOPLE)
    ]
    learning, not_learning = map(sum, zip(*counts, strict=True))
    print(f"Second-month rejections: {learning} with learning, {not_learning} without")
    print(f"Ratio: {learning / not_learning:.2f}")
    print(f"At most half for {sum(2 * on <= off for on, off in counts)} of {PEOPLE} people")


if __name__ == "__main__":
    main()
