"""Proposes what to put away and what to bring out as the seasons turn."""

from dataclasses import dataclass
from datetime import timedelta

from accounts.models import Closet, Profile
from wardrobe.queries.items import Described, describe_items, list_items
from wardrobe.queries.wears import tally_wears
from wardrobe.vocabulary.terms import Availability, Season

# North of the equator, these months look ahead to summer.
_TOWARDS_SUMMER = range(3, 9)
_OF_ITS_OWN = {Season.SUMMER: "summery", Season.WINTER: "heavy"}
_STILL_IN_USE = timedelta(days=14)


@dataclass(frozen=True, kw_only=True)
class Swap:
    """Each piece comes with whether it is proposed. One that was worn lately is only listed."""

    away: list[tuple[Described, bool]]
    out: list[tuple[Described, bool]]


def find_coming_season(profile: Profile) -> Season:
    is_southern = (profile.latitude or 0) < 0
    return (
        Season.SUMMER if (profile.today.month in _TOWARDS_SUMMER) != is_southern else Season.WINTER
    )


def propose_swap(closet: Closet, *, season: Season) -> Swap:
    """`season` is summer or winter. A stored piece for all year is only listed too."""
    today, other = closet.profile.today, next(each for each in _OF_ITS_OWN if each != season)
    lately = tally_wears(closet, days=(today - _STILL_IN_USE, today))
    swap = Swap(away=[], out=[])
    for each in describe_items(closet, list_items(closet).exclude(type="")):
        is_due, is_of_other = (
            _suits(each, season=a, other=b) for a, b in ((season, other), (other, season))
        )
        if each.item.availability == Availability.AVAILABLE and is_of_other and not is_due:
            swap.away.append((each, each.item.pk not in lately))
        elif each.item.availability == Availability.STORED and is_due:
            swap.out.append((each, not is_of_other))
    return swap


def _suits(each: Described, *, season: Season, other: Season) -> bool:
    """Seasons that its owner gave it outrank what its cloth suggests."""
    is_in_season = season in each.season or Season.ALL in each.season
    return is_in_season and (bool(each.item.season) or _OF_ITS_OWN[other] not in each.traits)
