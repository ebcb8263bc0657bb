"""Looks down the calendar for days that the closet cannot dress, while there is time to act."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import cached_property
from itertools import islice

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.calendars import DayEvent, list_events_between
from styling.engine.packs import filtering, weather
from styling.engine.purpose import settle_purpose
from styling.engine.request import WeatherPick
from styling.engine.wording import join_words
from styling.today.engagements import read_event
from styling.today.queries.request import count_as_washed
from wardrobe.vocabulary.terms import Availability

NOTICE = timedelta(days=14)
MOST_TOLD = 3


@dataclass(frozen=True, kw_only=True)
class Shortfall:
    """`wanting` words what the event's situation needs, and the closet has not got."""

    event: DayEvent
    wanting: list[str]
    trial: engine.Trial
    closet: Sequence[engine.Piece]

    @property
    def words(self) -> str:
        return join_words(self.wanting)

    @property
    def sentence(self) -> str:
        text = _("“%(title)s” on %(day)s calls for %(words)s, which you do not have ready.")
        day = date_format(self.event.date, "l j F")
        return text % {"title": self.event.title, "day": day, "words": self.words}

    def list_met_by(self, piece: engine.Piece, *, beside: Iterable[engine.Piece] = ()) -> list[str]:
        """What one more piece would give or help towards, as a jacket does a suit.

        Those `beside` it are counted as ready too.
        """
        if not self._is_fit(piece):
            return []
        ready = [*self._ready, *filter(self._is_fit, beside)]
        met = self._count_unmet(ready) - self._count_unmet([*ready, piece])
        return [label for label in self.wanting if label in met]

    @cached_property
    def _ready(self) -> list[engine.Piece]:
        at_hand = (each for each in self.closet if each.availability == Availability.AVAILABLE)
        return [each for each in at_hand if self._is_fit(each)]

    def _is_fit(self, piece: engine.Piece) -> bool:
        said = self.trial.find_objection(piece)
        return said is None or said.rule.pack == weather.PACK or said.rule == filtering.SEASON

    def _count_unmet(self, pieces: Iterable[engine.Piece]) -> Counter[str]:
        return Counter(label for label, _verdict in self.trial.list_unmet(pieces))


def list_shortfalls(closet: Closet, *, request: engine.Request) -> list[Shortfall]:
    """Those that a person is told of, the soonest first."""
    events = list_coming_events(closet, within=NOTICE)
    return list(islice(find_shortfalls(events, request=request), MOST_TOLD))


def list_coming_events(closet: Closet, *, within: timedelta) -> list[DayEvent]:
    today = closet.profile.today
    days = list_events_between(closet, since=today + timedelta(days=1), until=today + within)
    return [each for events in days.values() for each in events]


def find_shortfalls(events: Iterable[DayEvent], *, request: engine.Request) -> Iterator[Shortfall]:
    """Only the first of like events. There is time for a wash, and the weather is left out."""
    usual = replace(
        request,
        closet=count_as_washed(request.closet),
        everyday_request="",
        weather=WeatherPick.MILD.weather,
        pinned_ids=(),
        previous_ids=(),
        rejections=tuple(each for each in request.rejections if each.permanent),
    )
    seen: set[object] = set()
    for event in events:
        if (words := (event.title, event.notes, event.type, event.formality)) in seen:
            continue
        asked = replace(usual, date=event.date, event=read_event(event))
        purpose = settle_purpose(asked)
        key = (purpose.situation, purpose.formality, *(each.text for each in purpose.wishes))
        if purpose.situation.needs and key not in seen:
            trial = engine.Trial(asked)
            if wanting := trial.list_wanting():
                yield Shortfall(event=event, wanting=wanting, trial=trial, closet=asked.closet)
        seen |= {words, key}
