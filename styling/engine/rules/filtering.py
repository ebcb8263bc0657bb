"""Which pieces can be worn at all today."""

from styling.engine.day import Day
from styling.engine.packs import filtering as pack
from styling.engine.pieces import Piece
from styling.engine.rules.scale import PERSONAL_CEILING, PERSONAL_FLOOR
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Availability, Season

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
