"""How the reason for a rejection steers the next try."""

from collections.abc import Callable, Mapping

from styling.engine.climate import Band
from styling.engine.day import Day
from styling.engine.packs import filtering as pack
from styling.engine.pieces import Piece
from styling.engine.rejections import RejectionReason
from styling.engine.rules.freshness import count_days_unworn
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Hem, Neckline, Sleeve, Slot
from wardrobe.vocabulary.words import split_words

# More than the margin, so that freshness cannot undo it.
STEERING_POINTS = 12
_A_GOOD_REST_IN_DAYS = 7
_SHOWING: Mapping[str | None, int] = {
    Sleeve.SLEEVELESS: 3,
    Sleeve.SHORT: 2,
    Neckline.LOW: 3,
    Neckline.SCOOP: 2,
    Neckline.V_NECK: 2,
    Hem.MINI: 4,
    Hem.ABOVE_KNEE: 3,
    Hem.KNEE: 2,
    None: 1,
}


def _compare_formality(piece: Piece, rejected: Piece, day: Day) -> int:
    rank, other = (day.rank if each.rank is None else each.rank for each in (piece, rejected))
    return rank - other


def _suits_the_weather_better(piece: Piece, rejected: Piece, day: Day) -> bool:
    said = set(split_words(day.rejections[rejected.id].reason))
    if day.climate.is_wet and piece.waterproof and not rejected.waterproof:
        return True
    if said & {"cold", "thin", "enough"}:
        return piece.warmth > rejected.warmth
    if said & {"hot", "warm", "heavy"} or day.climate.band >= Band.MILD:
        return piece.warmth < rejected.warmth
    return piece.warmth > rejected.warmth


def _measure_showing(piece: Piece) -> int:
    return sum(_SHOWING.get(cut, 0) for cut in (piece.sleeve, piece.neckline, piece.hem))


_ANSWERS: Mapping[RejectionReason, tuple[Callable[[Piece, Piece, Day], bool], str]] = {
    RejectionReason.TOO_FORMAL: (
        lambda piece, rejected, day: _compare_formality(piece, rejected, day) < 0,
        "more relaxed than the piece that you turned down",
    ),
    RejectionReason.TOO_CASUAL: (
        lambda piece, rejected, day: _compare_formality(piece, rejected, day) > 0,
        "smarter than the piece that you turned down",
    ),
    RejectionReason.WEATHER: (_suits_the_weather_better, "better suited to the weather"),
    RejectionReason.NOT_MODEST: (
        lambda piece, rejected, _: _measure_showing(piece) < _measure_showing(rejected),
        "covers more than the piece that you turned down",
    ),
    RejectionReason.WORN_RECENTLY: (
        lambda piece, _, day: count_days_unworn(piece, day) >= _A_GOOD_REST_IN_DAYS,
        "not worn this past week",
    ),
    RejectionReason.UNCOMFORTABLE: (
        lambda piece, rejected, _: "soft" in piece.traits and piece.kind is not rejected.kind,
        "a softer choice",
    ),
    RejectionReason.DOES_NOT_FIT: (
        lambda piece, rejected, _: piece.fit is not None and piece.fit != rejected.fit,
        "a different cut from the piece that you turned down",
    ),
}


def score_complaints(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    answer = None
    for rejected, reason in day.complaints:
        if reason == RejectionReason.COLOR and _share_color(piece, rejected):
            return Verdict(pack.STEERING, -STEERING_POINTS, "the colour that you turned down today")
        if reason in _ANSWERS and slot in rejected.slots and slot != Slot.ACCESSORY:
            is_better, message = _ANSWERS[reason]
            if is_better(piece, rejected, day):
                answer = Verdict(pack.STEERING, STEERING_POINTS, message)
    return answer


def _share_color(piece: Piece, rejected: Piece) -> bool:
    return bool(piece.color and rejected.color and piece.color.basic == rejected.color.basic)
