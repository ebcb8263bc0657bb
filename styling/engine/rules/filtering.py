"""Which pieces can be worn today, and how the reason for a rejection steers the next try."""

from collections.abc import Callable, Mapping

from styling.engine.day import Band, Complaint, Day
from styling.engine.packs import filtering as pack
from styling.engine.past import RejectionReason
from styling.engine.pieces import LEFT_AT_HOME, OUTSIDE_CAPSULE, Piece
from styling.engine.verdict import OUT_OF_SEASON, PERSONAL_CEILING, PERSONAL_FLOOR, Verdict
from wardrobe.vocabulary.terms import Availability, Season, Slot

_MATCHING_SEASONS = {
    Season.WINTER: (Season.ALL, Season.WINTER),
    Season.FALL: (Season.ALL, Season.FALL, Season.SPRING),
    Season.SPRING: (Season.ALL, Season.FALL, Season.SPRING),
    Season.SUMMER: (Season.ALL, Season.SUMMER),
}


def bar_private(piece: Piece, day: Day) -> Verdict | None:
    if "private" in piece.traits:
        return Verdict(pack.PRIVATE, 0, "out.private")
    return None


def bar_rejected(piece: Piece, day: Day) -> Verdict | None:
    return Verdict(pack.REJECTED, 0, "out.rejected") if piece.id in day.rejections else None


def bar_unready(piece: Piece, day: Day) -> Verdict | None:
    if OUTSIDE_CAPSULE in piece.traits:
        return Verdict(pack.READY, 0, "out.capsule")
    if piece.availability != Availability.AVAILABLE:
        return Verdict(pack.READY, 0, f"out.{piece.availability.value}")
    if LEFT_AT_HOME in piece.traits:
        return Verdict(pack.READY, 0, "out.left_at_home")
    return Verdict(pack.READY, 0, "out.waiting") if piece.awaits_review else None


def bar_untagged(piece: Piece, day: Day) -> Verdict | None:
    """Tags that the person gave are used as given."""
    if not piece.has_own_tags or day.occasion in piece.tags or piece.id in day.code.asked_ids:
        return None
    return Verdict(pack.TAG, 0, "out.tag", day.wording)


def doubt_untagged(piece: Piece, day: Day) -> Verdict | None:
    """On a plain day, what has the tag by default comes before what has not."""
    if day.code.goes_by_tags and day.occasion not in piece.tags:
        return Verdict(pack.TAG, OUT_OF_SEASON, "out.tag", day.wording)
    return None


def doubt_season(piece: Piece, day: Day) -> Verdict | None:
    matching = _MATCHING_SEASONS[day.climate.season]
    if piece.always_worn or any(season in piece.seasons for season in matching):
        return None
    return Verdict(pack.SEASON, OUT_OF_SEASON, "out.season", day.wording)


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
        "steering.relaxed",
    ),
    RejectionReason.TOO_CASUAL: (
        lambda piece, complaint, day: _compare_formality(piece, complaint, day) > 0,
        "steering.smarter",
    ),
    RejectionReason.WEATHER: (_suits_the_weather_better, "steering.weather"),
    RejectionReason.NOT_MODEST: (
        lambda piece, complaint, _: piece.showing < complaint.piece.showing,
        "steering.covers",
    ),
    RejectionReason.WORN_RECENTLY: (
        lambda piece, _, day: day.count_days_unworn(piece) >= _A_GOOD_REST_IN_DAYS,
        "steering.rested",
    ),
    RejectionReason.UNCOMFORTABLE: (
        lambda piece, complaint, _: (
            "soft" in piece.traits and piece.kind.name != complaint.piece.kind.name
        ),
        "steering.softer",
    ),
    RejectionReason.DOES_NOT_FIT: (
        lambda piece, complaint, _: piece.fit is not None and piece.fit != complaint.piece.fit,
        "steering.cut",
    ),
}


def bar_wrong_way(piece: Piece, day: Day) -> Verdict | None:
    """What takes the place of something too formal is no more formal, and the other way about."""
    for complaint in day.complaints:
        is_too_formal = complaint.reason == RejectionReason.TOO_FORMAL
        if (is_too_formal or complaint.reason == RejectionReason.TOO_CASUAL) and _could_replace(
            piece, complaint.piece
        ):
            steps = _compare_formality(piece, complaint, day)
            if steps > 0 and is_too_formal:
                return Verdict(pack.STEERING, 0, "out.more_formal")
            if steps < 0 and not is_too_formal:
                return Verdict(pack.STEERING, 0, "out.more_casual")
    return None


def _could_replace(piece: Piece, rejected: Piece) -> bool:
    slot, other = piece.kind.slot, rejected.kind.slot
    if Slot.ACCESSORY in (slot, other):
        return piece.kind.name == rejected.kind.name
    if Slot.ONE_PIECE in (slot, other) or Slot.MID_LAYER in (slot, other):
        return slot == other or ("main" in piece.traits and "main" in rejected.traits)
    return slot == other


def score_complaints(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    for complaint in day.complaints:
        if complaint.reason == RejectionReason.COLOR and _share_color(piece, complaint.piece):
            return Verdict(pack.STEERING, -STEERING_POINTS, "steering.color")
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
