"""What has to be washed before wash day, for the days that are coming."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from styling import engine
from styling.engine.wording import join_words, mention_name
from styling.planning.queries.week import WEEK_DAYS, Week
from styling.today.queries.days import Outfit
from styling.today.queries.outfits import Dresser
from styling.today.queries.request import allow_for_wash_day, count_as_washed
from wardrobe.vocabulary.terms import Availability


@dataclass(frozen=True, kw_only=True)
class Washing:
    outfit: Outfit
    item_ids: Sequence[str]
    text: str


def list_washing(dresser: Dresser) -> Iterator[Washing]:
    """A piece is named once, for the first day that needs it."""
    week = Week(dresser, start=dresser.today + timedelta(days=1), length=WEEK_DAYS - 1)
    named = set[str]()
    for outfit in week.ahead:
        if pieces := [each for each in _list_needed(week, outfit) if each.id not in named]:
            named.update(each.id for each in pieces)
            departure = _find_departure(dresser, outfit)
            words = {
                "pieces": join_words(
                    [mention_name(e.name, dresser.base.vocabulary) for e in pieces]
                ),
                "day": date_format(departure or outfit.on, "l"),
                "what": f"“{outfit.title}”"
                if outfit.event_id
                else outfit.part.lead.purpose.situation.label,
            }
            text = _("Wash your %(pieces)s by %(day)s, for %(what)s.") % words
            yield Washing(outfit=outfit, item_ids=[each.id for each in pieces], text=text)


def _find_departure(dresser: Dresser, outfit: Outfit) -> date | None:
    """When its trip starts, if that is still to come. What goes along has to be clean by then."""
    trip = dresser.find_day(outfit.on).trip
    return trip.start if trip and trip.start > dresser.today else None


def _list_needed(week: Week, outfit: Outfit) -> list[engine.Piece]:
    """Wearly asks for a wash only where nothing clean would do as well."""
    dresser = week.dresser
    pieces, trip = dresser.list_at_hand(outfit.on), dresser.find_day(outfit.on).trip
    if departure := _find_departure(dresser, outfit):
        left = allow_for_wash_day(dresser.base.closet, profile=dresser.closet.profile, on=departure)
        shown = dresser.list_shown(outfit)
        pieces = tuple(each for each in left if each.id in shown)
    basket = [each for each in pieces if each.availability == Availability.IN_LAUNDRY]
    if not (outfit.item_ids or (basket and not outfit.part.lead.asks_nothing)):
        return []
    dressed = dresser.dress(outfit)
    ids = set(dressed.item_ids)
    if basket and dressed.result.missing and not (outfit.is_kept or trip):
        washed = engine.suggest(
            replace(dressed.request, closet=count_as_washed(pieces), previous_ids=outfit.item_ids)
        )
        ids.update(washed.item_ids if len(washed.missing) < len(dressed.result.missing) else ())
    spent = week.list_spent(dressed) if outfit.item_ids else []
    return [*(each for each in basket if each.id in ids), *(worn.piece for worn in spent)]
