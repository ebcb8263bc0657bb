"""Groups a day's engagements into the fewest parts that each need an outfit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from styling import engine
from styling.agenda.activities import Activity
from styling.agenda.queries.calendars import DayEvent
from styling.agenda.queries.weather import Moment
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.purpose import Purpose, settle_purpose
from styling.engine.request import Event
from wardrobe.vocabulary.situations import HINT
from wardrobe.vocabulary.terms import Occasion, Setting, fold

# The two roles that any situation can have. Any other part's role is its situation's name.
DAY, EVENING = "day", "evening"
EVENING_STARTS, NIGHT_ENDS = time(17), time(5)
WORKING_HOURS = (time(9), time(17))
TRIP_DINNER = time(19)
# An outing this long, in working hours, means that the person is not at work.
HALF_A_DAY = timedelta(hours=4)
# With no time, these only mark the date.
_REMINDER = re.compile(
    r"\b(birthday|bday|anniversary|name day|geburtstag)( \d+)?$|^birthday\b"
    r"|\b(school holidays?|half term|(mother|father) ?s day)$"
    # Someone else's absence, as a shared calendar has it.
    r"|^(?!(i|im|me|we|am|now|still|all|off|away)\b)\w+ (\w+ )?"
    r"(on (annual )?(holiday|leave|vacation)|ooo|pto|out of (the )?office|off sick)$"
)
# With no time, these are after work.
_EVENING = re.compile(r"\b(cinema|movies?|film|quiz)\b")
_EVENING_SITUATIONS = ("gig", "pub")
# With no time, these still take only an hour or so.
_BRIEF = re.compile(r"\b(lunch|breakfast|coffee)\b")
_BRIEF_SITUATIONS = ("errands", "appointment", "housework")


@dataclass(frozen=True, kw_only=True)
class Engagement:
    """Something to dress for. With no `event_id`, it is the usual day or a trip's `activity`."""

    purpose: Purpose
    event: Event | None = None
    event_id: str = ""
    ends: time | None = None
    activity: Activity | None = None

    @property
    def occasion(self) -> Occasion:
        return self.purpose.situation.occasion

    @property
    def starts(self) -> time | None:
        return self.event.time if self.event else None

    @property
    def title(self) -> str:
        named = self.event.title if self.event and self.event_id else ""
        return named or (self.activity or self.occasion).label

    @property
    def key(self) -> str:
        return f"trip:{self.activity}" if self.activity else write_key(self.purpose)

    @property
    def is_in_the_evening(self) -> bool:
        if self.occasion in (Occasion.WORK, Occasion.GYM):
            return False
        is_dinner = self.occasion == Occasion.DINNER
        if self.starts:
            return self.starts >= EVENING_STARTS or (is_dinner and self.starts < NIGHT_ENDS)
        is_named = self.purpose.situation.name in _EVENING_SITUATIONS
        return is_dinner or is_named or bool(_EVENING.search(fold(self.title)))

    @property
    def is_at_home(self) -> bool:
        return self.purpose.situation.setting == Setting.HOME

    @property
    def asks_nothing(self) -> bool:
        situation = self.purpose.situation
        wishes = (*self.purpose.wishes, *self.purpose.standing)
        is_wished = any(each.is_understood for each in wishes)
        return not (situation.needs or situation.takes or is_wished)

    @property
    def is_easy(self) -> bool:
        """It can be done in whatever is worn that day, as an errand or a coffee can."""
        is_indoors = self.purpose.situation.setting == Setting.INDOORS
        is_plain = self.is_at_home or (is_indoors and self.asks_nothing)
        return self.occasion == Occasion.CASUAL and is_plain


@dataclass(frozen=True, kw_only=True)
class Part:
    """One outfit's worth of a day. It is dressed for the `lead`, and does for the `others` too."""

    lead: Engagement
    others: tuple[Engagement, ...] = ()
    role: str = ""

    @property
    def engagements(self) -> tuple[Engagement, ...]:
        return self.lead, *self.others

    @property
    def activity(self) -> Activity | None:
        return next((each.activity for each in self.engagements if each.activity), None)

    @property
    def key(self) -> str:
        return next((each for each in self.engagements if each.activity), self.lead).key

    def find_hours(self, on: date) -> Moment:
        """From the first engagement's start to the last one's end, and work is a whole day."""
        spans = [(each.starts, each.ends) for each in self.engagements if each.starts]
        if len(spans) < len(self.engagements) and not self.lead.starts:
            return Moment(on)
        if self.lead.occasion == Occasion.WORK and self.role == DAY:
            spans.append(WORKING_HOURS)
        if len(spans) == 1:
            return Moment(on, *spans[0])
        first = min(starts for starts, _ends in spans)
        # An end before the first start is after midnight.
        ends = (ends or starts for starts, ends in spans)
        return Moment(on, first, max(ends, key=lambda each: (each < first, each)))


def write_key(purpose: Purpose) -> str:
    return f"{purpose.situation.occasion}:{purpose.formality}"


def read_event(event: DayEvent) -> Event:
    return Event(
        title=event.title,
        time=event.time,
        type=event.type,
        formality=event.formality,
        notes=event.notes,
    )


def engage(request: engine.Request, event: Event | None, *, event_id: str = "") -> Engagement:
    purpose = settle_purpose(replace(request, event=event, everyday_request=""))
    return Engagement(purpose=purpose, event=event, event_id=event_id)


def divide_day(
    request: engine.Request, events: Sequence[DayEvent], *, activities: Sequence[Activity] = ()
) -> list[Part]:
    """Never empty. Events come first, by the clock, and on a trip its `activities` do."""
    usual = engage(request, None)
    found = list(_read_events(request, events, usual=usual, is_away=bool(activities)))
    parts = [Part(lead=_engage_activity(request, each)) for each in activities]
    fillers = [] if activities else [each for each in found if _fills_the_day(each, usual=usual)]
    if not (activities or fillers):
        # The engine says so when the only events are ones that it could not read.
        is_unread = (
            events and not found and engage(request, read_event(events[0])).purpose.is_usual_day
        )
        fillers = [engage(request, Event(title=events[0].title)) if is_unread else usual]
        found += fillers
    for each in sorted(found, key=lambda e: (e.is_easy, e.is_easy and e not in fillers, _rank(e))):
        _join(parts, each)
    if not activities:
        parts.sort(key=lambda part: found.index(part.lead))
    return _cast(parts, fillers=fillers)


def _read_events(
    request: engine.Request, events: Sequence[DayEvent], *, usual: Engagement, is_away: bool
) -> Iterator[Engagement]:
    for event in events:
        each = replace(engage(request, read_event(event), event_id=event.id), ends=event.end)
        is_reminder = event.all_day and not event.type and _REMINDER.search(fold(event.title))
        # "Call the plumber" is no reason to dress for the office on a Sunday.
        is_a_guess = each.occasion == Occasion.WORK and each.purpose.priority <= HINT
        is_off = is_away or usual.occasion != Occasion.WORK
        is_left_behind = is_away and event.is_repeat
        if not (
            each.purpose.is_usual_day or is_reminder or is_left_behind or (is_a_guess and is_off)
        ):
            yield each


def _engage_activity(request: engine.Request, activity: Activity) -> Engagement:
    event = Event(type=activity, time=TRIP_DINNER if activity == Activity.DINNER else None)
    return replace(engage(request, event), activity=activity)


def _fills_the_day(each: Engagement, *, usual: Engagement) -> bool:
    """Whether it takes the place of the usual day."""
    if each.is_in_the_evening or each.occasion == Occasion.GYM:
        return False
    if each.occasion in (Occasion.WORK, Occasion.FORMAL) or _is_long(each):
        return True
    return usual.occasion != Occasion.WORK and not each.is_at_home


def _is_long(each: Engagement) -> bool:
    if each.purpose.situation.name in _BRIEF_SITUATIONS:
        return False
    if each.starts is None:
        return not _BRIEF.search(fold(each.title))
    if each.ends is None:
        return False
    opens, closes = WORKING_HOURS
    ends = closes if each.ends < each.starts else min(each.ends, closes)
    first, last = (datetime.combine(date.min, e) for e in (max(each.starts, opens), ends))
    return last - first >= HALF_A_DAY


def _rank(each: Engagement) -> tuple[bool, int, int]:
    """Those that ask the most come first, and a plain "meeting" gives way to "casual Friday"."""
    purpose = each.purpose
    is_stated = bool(each.event and each.event.formality)
    is_plain = purpose.situation.name == Occasion.WORK and not is_stated and each.asks_nothing
    return is_plain, -FORMALITY_RANKS[purpose.formality], -purpose.priority


def _join(parts: list[Part], each: Engagement) -> None:
    for index, part in enumerate(parts):
        is_outranked = part.lead.activity and _rank(each) < _rank(part.lead) and not each.is_easy
        if is_outranked and _covers(each, part.lead):
            parts[index] = Part(lead=each, others=part.engagements)
            return
        if _covers(part.lead, each):
            parts[index] = replace(part, others=(*part.others, each))
            return
    parts.append(Part(lead=each))


def _covers(lead: Engagement, other: Engagement) -> bool:
    """Whether an outfit for the one would do for the other."""
    ours, theirs = lead.purpose, other.purpose
    is_same_half = lead.is_in_the_evening == other.is_in_the_evening
    if ours.situation.name == theirs.situation.name:
        return is_same_half or other.is_easy
    if Occasion.GYM in (lead.occasion, other.occasion):
        return False
    if other.is_easy:
        can_go_out = other.is_at_home or not lead.is_at_home
        is_off_duty = other.is_at_home or (lead.is_easy and not lead.is_in_the_evening)
        return can_go_out and (is_same_half or is_off_duty)
    if not is_same_half or Occasion.CASUAL in (lead.occasion, other.occasion):
        return False
    rank, least, most = map(
        FORMALITY_RANKS.__getitem__, (ours.formality, theirs.formality, theirs.situation.most)
    )
    return lead.occasion == other.occasion or (other.asks_nothing and least <= rank <= most)


def _cast(parts: Sequence[Part], *, fillers: Sequence[Engagement]) -> list[Part]:
    """Gives each part a role that no other has."""
    by_day = [e for e in parts if not e.lead.is_in_the_evening and e.lead.occasion != Occasion.GYM]
    main = min(
        by_day,
        key=lambda part: (
            all(each not in fillers for each in part.engagements),
            part.lead.occasion != Occasion.WORK,
            not part.lead.is_easy,
        ),
        default=None,
    )
    evening = next((part for part in parts if part.lead.is_in_the_evening), None)
    roles = {id(main): DAY, id(evening): EVENING}
    cast = [replace(e, role=roles.get(id(e), e.lead.purpose.situation.name)) for e in parts]
    return cast if fillers else sorted(cast, key=lambda part: part.role != DAY)
