"""A week as it stands: its days, and an outfit or an opening for each engagement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from styling import engine
from styling.models import Choice
from styling.queries.engagements import Engagement
from styling.weather.queries import Outlook
from wardrobe.laundry.cycle import Cycle, list_unwashed_dates
from wardrobe.models import Wear

WEEK_DAYS = 7


def find_start(on: date, *, today: date) -> date:
    """The first day of the week that holds `on`, counting in sevens from today."""
    return on - timedelta(days=(on - today).days % WEEK_DAYS)


@dataclass(frozen=True, kw_only=True)
class Opening:
    """One engagement of one day. It has a `result` once an outfit is planned for it."""

    on: date
    engagement: Engagement
    outlook: Outlook
    request: engine.Request
    choice: Choice | None = None
    result: engine.Result | None = None
    wear: Wear | None = None

    @property
    def key(self) -> str:
        return self.engagement.key

    @property
    def item_ids(self) -> tuple[str, ...]:
        return self.result.item_ids if self.result else ()

    @property
    def is_locked(self) -> bool:
        return bool(self.item_ids and self.choice and self.choice.is_locked)

    @property
    def starts(self) -> time | None:
        return self.engagement.event.time if self.engagement.event else None

    @property
    def title(self) -> str:
        event = self.engagement.event
        return event.title if event and self.engagement.event_id else self.engagement.occasion.label


@dataclass(frozen=True, kw_only=True)
class Day:
    on: date
    outlook: Outlook
    openings: Sequence[Opening]

    @property
    def is_locked(self) -> bool:
        return any(each.is_locked for each in self.openings)

    @property
    def can_lock(self) -> bool:
        return any(each.item_ids and not each.wear for each in self.openings)


@dataclass(frozen=True, kw_only=True)
class Week:
    """`around` is what is planned just outside it. With laundry off, `cycles` is empty."""

    today: date
    days: Sequence[Day]
    around: Sequence[engine.WornSet]
    cycles: Mapping[str, Cycle]
    wash_day: int

    @property
    def start(self) -> date:
        return self.days[0].on

    @property
    def openings(self) -> list[Opening]:
        return [opening for day in self.days for opening in day.openings]

    @property
    def ahead(self) -> list[Opening]:
        """Those that are still to be dressed for."""
        return [each for each in self.openings if each.on >= self.today and not each.wear]

    def find(self, on: date, key: str = "") -> Opening:
        """With no key, the day's first engagement."""
        for each in self.openings:
            if each.on == on and key in ("", each.key):
                return each
        raise ValidationError({"key": _("That day has no such engagement any more.")})

    def list_planned(self, *, without: Sequence[Opening] = ()) -> list[engine.WornSet]:
        """Wears that are still to come, which the engine's history knows nothing of."""
        left_out = {(each.on, each.key) for each in without}
        return [
            *self.around,
            *(
                engine.WornSet(item_ids=frozenset(each.item_ids), on=each.on)
                for each in self.ahead
                if each.item_ids and (each.on, each.key) not in left_out
            ),
        ]

    def list_unwashed(self, item_id: str, *, planned: Sequence[engine.WornSet]) -> list[date]:
        if item_id not in self.cycles:
            return []
        dates = [each.on for each in planned if item_id in each.item_ids]
        return list_unwashed_dates(
            self.cycles[item_id], planned=dates, today=self.today, weekday=self.wash_day
        )
