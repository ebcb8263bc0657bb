"""Which pieces can be worn today, and how the reason for a rejection steers the next try."""

from collections.abc import Callable, Mapping

from styling.engine.day import Band, Complaint, Day
from styling.engine.packs import filtering as pack
from styling.engine.past import RejectionReason
from styling.engine.pieces import Piece
from styling.engine.verdict import PERSONAL_CEILING, PERSONAL_FLOOR, Verdict
from wardrobe.vocabulary.terms import Availability, Season, Slot

_WHEREABOUTS = {
    Availability.IN_LAUNDRY: "in the laundry",
    Availability.LOANED_OUT: "on loan",
    Availability.STORED: "in storage",
    Availability.RETIRED: "no longer in your closet",
}
_MATCHING_SEASONS = {
    Season.WINTER: (Season.ALL, Season.WINTER),
    Season.FALL: (Season.ALL, Season.FALL, Season.SPRING),
    Season.SPRING: (Season.ALL, Season.FALL, Season.SPRING),
    Season.SUMMER: (Season.ALL, Season.SUMMER),
}


def bar_private(piece: Piece, day: Day) -> Verdict | None:
    if "private" in piece.traits:
        return Verdict(pack.PRIVATE, 0, "underwear, socks and nightwear are never suggested")
    return None


def bar_rejected(piece: Piece, day: Day) -> Verdict | None:
    return Verdict(pack.REJECTED, 0, "turned down by you") if piece.id in day.rejections else None


def bar_unready(piece: Piece, day: Day) -> Verdict | None:
    if whereabouts := _WHEREABOUTS.get(piece.availability):
        return Verdict(pack.READY, 0, whereabouts)
    return Verdict(pack.READY, 0, "waiting for review") if piece.awaits_review else None


def bar_untagged(piece: Piece, day: Day) -> Verdict | None:
    if day.occasion in piece.tags:
        return None
    return Verdict(pack.TAG, 0, "not tagged for {occasion}", day.wording)


def bar_out_of_season(piece: Piece, day: Day) -> Verdict | None:
    matching = _MATCHING_SEASONS[day.climate.season]
    if piece.always_worn or any(season in piece.seasons for season in matching):
        return None
    return Verdict(pack.SEASON, 0, "not for {season} weather", day.wording)


def bound_personal_points(verdicts: list[Verdict]) -> list[Verdict]:
    points = sum(verdict.points for verdict in verdicts)
    excess = points - max(PERSONAL_FLOOR, min(PERSONAL_CEILING, points))
    return [*verdicts, Verdict(pack.PRIORITY, -excess)] if excess else verdicts


# More than the margin, so that freshness cannot undo it.
STEERING_POINTS = 12
_A_GOOD_REST_IN_DAYS = 7


def _compare_formality(piece: Piece, complaint: Complaint, day: Day) -> int:
    rank, other = (day.rank if e.rank is None else e.rank for e in (piece, complaint.piece))
    return rank - other


def _suits_the_weather_better(piece: Piece, complaint: Complaint, day: Day) -> bool:
    rejected, said = complaint.piece, complaint.words
    if day.climate.is_wet and piece.waterproof and not rejected.waterproof:
        return True
    if said & {"cold", "thin", "enough"}:
        return piece.warmth > rejected.warmth
    if said & {"hot", "warm", "heavy"} or day.climate.band >= Band.MILD:
        return piece.warmth < rejected.warmth
    return piece.warmth > rejected.warmth


_ANSWERS: Mapping[RejectionReason, tuple[Callable[[Piece, Complaint, Day], bool], str]] = {
    RejectionReason.TOO_FORMAL: (
        lambda piece, complaint, day: _compare_formality(piece, complaint, day) < 0,
        "more relaxed than the piece that you turned down",
    ),
    RejectionReason.TOO_CASUAL: (
        lambda piece, complaint, day: _compare_formality(piece, complaint, day) > 0,
        "smarter than the piece that you turned down",
    ),
    RejectionReason.WEATHER: (_suits_the_weather_better, "better suited to the weather"),
    RejectionReason.NOT_MODEST: (
        lambda piece, complaint, _: piece.showing < complaint.piece.showing,
        "covers more than the piece that you turned down",
    ),
    RejectionReason.WORN_RECENTLY: (
        lambda piece, _, day: day.count_days_unworn(piece) >= _A_GOOD_REST_IN_DAYS,
        "not worn this past week",
    ),
    RejectionReason.UNCOMFORTABLE: (
        lambda piece, complaint, _: (
            "soft" in piece.traits and piece.kind.name != complaint.piece.kind.name
        ),
        "a softer choice",
    ),
    RejectionReason.DOES_NOT_FIT: (
        lambda piece, complaint, _: piece.fit is not None and piece.fit != complaint.piece.fit,
        "a different cut from the piece that you turned down",
    ),
}


def score_complaints(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    for complaint in day.complaints:
        if complaint.reason == RejectionReason.COLOR and _share_color(piece, complaint.piece):
            return Verdict(pack.STEERING, -STEERING_POINTS, "the colour that you turned down today")
    for complaint in reversed(day.complaints):
        if (
            slot != Slot.ACCESSORY
            and slot in complaint.piece.slots
            and complaint.reason in _ANSWERS
        ):
            is_better, message = _ANSWERS[complaint.reason]
            if is_better(piece, complaint, day):
                return Verdict(pack.STEERING, STEERING_POINTS, message)
    return None


def _share_color(piece: Piece, rejected: Piece) -> bool:
    return bool(piece.color and rejected.color and piece.color.basic == rejected.color.basic)
