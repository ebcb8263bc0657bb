"""A week as it stands, and what to know of each outfit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.past import NO_REPEAT_DAYS, WornSet
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.result import Worn
from styling.engine.wording import join_words
from styling.today.flatlay import Flatlay
from styling.today.queries.days import Day, Outfit
from styling.today.queries.dressing import ask_for, write_ask
from styling.today.queries.outfits import Dressed, Dresser
from styling.today.queries.showing import describe_by_id, lay_out
from wardrobe.queries.wears import list_unwashed_dates
from wardrobe.vocabulary.terms import Availability

WEEK_DAYS = 7
# How far outside the week a plan still bears on it, by a repeat or by the laundry.
_MARGIN = timedelta(days=NO_REPEAT_DAYS)


def find_start(on: date, *, today: date) -> date:
    """The first day of the week that holds `on`, counting in sevens from today."""
    return on - timedelta(days=(on - today).days % WEEK_DAYS)


def find_main_ids(outfit: Sequence[Worn]) -> frozenset[str]:
    return frozenset(worn.piece.id for worn in outfit if worn.slot in MAIN_SLOTS)


class Week:
    """Some days, which know what is planned around them."""

    def __init__(self, dresser: Dresser, *, start: date, length: int = WEEK_DAYS) -> None:
        self.dresser, self.today, self.start = dresser, dresser.today, start
        self.end = start + timedelta(days=length - 1)
        since = min(start, max(self.today, start - _MARGIN))
        self._around = dresser.read(since, self.end + _MARGIN)
        self.days = dresser.read(start, self.end)
        self.outfits = [outfit for day in self.days for outfit in day.outfits]
        self.ahead = [each for each in self.outfits if each.on >= self.today and not each.worn]

    def find(self, on: date, key: str = "") -> Outfit:
        """With no key, the day's first outfit."""
        day = self.dresser.find_day(on)
        if outfit := day.find(key) if key else day.outfits[0]:
            return outfit
        raise ValidationError({"key": _("That day has no such engagement any more.")})

    def show(self, outfit: Outfit) -> Dressed | None:
        """The week shows no suggestion, unless the person has begun to change it."""
        is_begun = outfit.item_ids or (outfit.choice and not outfit.choice.is_blank)
        return self.dresser.dress(outfit) if is_begun else None

    def list_planned(self, *, without: Sequence[Outfit] = ()) -> list[WornSet]:
        """Wears that are still to come, which the engine's history knows nothing of."""
        left_out = {(each.on, each.key) for each in without}
        return [each for key, each in self._planned.items() if key not in left_out]

    @cached_property
    def _planned(self) -> Mapping[tuple[date, str], WornSet]:
        return {
            (each.on, each.key): WornSet(item_ids=frozenset(self._list_ids(each)), on=each.on)
            for day in self._around
            for each in day.outfits
            if each.on >= self.today and each.item_ids and not each.worn
        }

    def _list_ids(self, outfit: Outfit) -> Sequence[str]:
        return self.dresser.list_shown(outfit) if outfit.on <= self.end else outfit.item_ids

    def list_unwashed(
        self, item_id: str, *, planned: Sequence[WornSet], also: Sequence[date] = ()
    ) -> list[date]:
        """The dates of those, and of `also`, that would find the piece in the basket."""
        if item_id not in self.dresser.cycles:
            return []
        dates = [*{each.on for each in planned if item_id in each.item_ids}, *also]
        weekday = self.dresser.closet.profile.wash_day
        return list_unwashed_dates(
            self.dresser.cycles[item_id], planned=dates, today=self.today, weekday=weekday
        )

    def list_spent(self, dressed: Dressed) -> list[Worn]:
        """Its pieces that are clean now, but that earlier days will have sent to the basket."""
        on, planned = dressed.outfit.on, self.list_planned()
        if self.dresser.find_day(on).trip:
            return []
        return [
            worn
            for worn in dressed.result.outfit
            if worn.piece.availability == Availability.AVAILABLE
            and on in self.list_unwashed(worn.piece.id, planned=planned)
        ]

    def write_notes(self, dressed: Dressed) -> Iterator[str]:
        """What has changed since it was settled, and then how it sits with the other days."""
        yield from dressed.notes
        outfit, result = dressed.outfit, dressed.result
        if outfit.worn or outfit.on < self.today:
            return
        if earlier := self._find_repeated(dressed):
            yield _("Repeats %s’s outfit.") % date_format(earlier.on, "l")
        if spent := self.list_spent(dressed):
            yield _("Wash first: %s.") % join_words([worn.piece.name for worn in spent])
        if result.gaps and not outfit.item_ids:
            yield _("Missing: %s.") % join_words(result.missing)

    def _find_repeated(self, dressed: Dressed) -> Outfit | None:
        main_ids = find_main_ids(dressed.result.outfit)
        earlier = (
            self.show(each) for each in reversed(self.outfits) if each.on < dressed.outfit.on
        )
        alike = (e.outfit for e in earlier if e and find_main_ids(e.result.outfit) == main_ids)
        return next(alike, None) if main_ids else None

    def word_carrying(self, day: Day) -> str:
        is_planned = all(each.item_ids for each in day.outfits)
        return self.dresser.word_carrying(day.on) if is_planned else ""


def load_week(closet: Closet, *, start: date, length: int = WEEK_DAYS) -> Week:
    return Week(Dresser(closet), start=start, length=length)


@dataclass(frozen=True, kw_only=True)
class Card:
    """`href` opens the outfit on Today."""

    outfit: Outfit
    dressed: Dressed | None
    flatlay: Flatlay | None
    notes: Sequence[str]
    href: str
    can_change: bool


def make_cards(week: Week) -> list[Card]:
    """In the order in which the outfits will be put on."""
    shown = [(day, each, week.show(each)) for day in week.days for each in day.by_the_clock]
    ids = (id for _day, _outfit, dressed in shown if dressed for id in dressed.item_ids)
    described = describe_by_id(week.dresser.closet, ids)
    return [
        Card(
            outfit=outfit,
            dressed=dressed,
            flatlay=lay_out(
                result.outfit, described=described, gaps=result.empty_places, small=True
            )
            if dressed and (result := dressed.result)
            else None,
            notes=list(week.write_notes(dressed)) if dressed else [],
            href=reverse("today") + write_ask(ask_for(outfit, day=day), today=week.today),
            can_change=bool(dressed) and outfit in week.ahead and not outfit.is_locked,
        )
        for day, outfit, dressed in shown
    ]
