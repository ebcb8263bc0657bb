"""Dresses someone for each engagement of a day, honouring what they have decided about it."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.calendars import DayEvent, list_events
from styling.agenda.queries.weather import Outlook, find_outlooks, get_place
from styling.engine import past
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.purpose import CannotDressError, Purpose, settle_purpose
from styling.engine.request import Event, WeatherPick, WeatherSource
from styling.engine.result import Swap
from styling.today.models import Choice, PickedWeather, Rejection
from styling.today.queries.request import build_request
from wardrobe.models import Wear
from wardrobe.vocabulary.terms import Availability, Formality, Occasion, Slot, fold

MAX_SENTENCE_LENGTH = 500
MAX_PINS = 12
REACH = timedelta(days=3660)
# With nothing but the gym or an evening out, there is still the day itself to dress for.
_EVENING = time(17)

# With no time, the whole waking day.
Moment = tuple[date, time | None]


@dataclass(frozen=True, kw_only=True)
class Engagement:
    """`event_id` is empty for the usual day. `key` names the outfit among those of its date."""

    event_id: str
    event: Event | None
    occasion: Occasion
    key: str

    @property
    def starts(self) -> time | None:
        return self.event.time if self.event else None

    @property
    def is_former(self) -> bool:
        """It has left the day's plans but its outfit is locked. Its key does for an event's id."""
        return self.event_id == self.key


def list_engagements(
    request: engine.Request, events: Sequence[DayEvent], choices: Iterable[Choice] = ()
) -> list[Engagement]:
    """Never empty. Last come the former ones, which the day's locked `choices` were made for."""
    found = _read_events(request, events)
    for choice in choices:
        occasion, _colon, formality = choice.key.partition(":")
        # A key may have come from a device or an archive, so it could be anything.
        is_readable = occasion in tuple(Occasion) and formality in tuple(Formality)
        is_kept = choice.date == request.date and choice.is_locked and choice.is_planned
        if is_kept and is_readable and all(each.key != choice.key for each in found):
            title = _("Earlier plan: %s") % Occasion(occasion).label.lower()
            event = Event(title=title, type=occasion, formality=Formality(formality))
            found.append(_engage(_settle(request, event=event), event=event, event_id=choice.key))
    return found


def read_event(event: DayEvent) -> Event:
    return Event(
        title=event.title,
        time=event.time,
        type=event.type,
        formality=event.formality,
        notes=event.notes,
    )


def _read_events(request: engine.Request, events: Sequence[DayEvent]) -> list[Engagement]:
    """Events of one occasion share an outfit, which suits the dressiest and most particular."""
    by_occasion: dict[Occasion, list[tuple[tuple[int, int], Engagement]]] = {}
    for each in events:
        event = read_event(each)
        purpose = _settle(request, event=event)
        if not purpose.is_usual_day:
            rank = max(FORMALITY_RANKS[purpose.formality], 1), purpose.priority
            engagement = _engage(purpose, event=event, event_id=each.id)
            by_occasion.setdefault(engagement.occasion, []).append((rank, engagement))
    found = [max(rivals, key=lambda pair: pair[0])[1] for rivals in by_occasion.values()]
    if any(map(_fills_the_day, found)):
        return found
    # The engine says so when the only events are ones that it could not read.
    unread = Event(title=events[0].title) if events and not found else None
    return [*found, _engage(_settle(request, event=unread), event=unread, event_id="")]


def _write_key(purpose: Purpose) -> str:
    return f"{purpose.situation.occasion}:{purpose.formality}"


def _settle(request: engine.Request, *, event: Event | None) -> Purpose:
    return settle_purpose(replace(request, event=event, everyday_request=""))


def _engage(purpose: Purpose, *, event: Event | None, event_id: str) -> Engagement:
    occasion, key = purpose.situation.occasion, _write_key(purpose)
    return Engagement(event_id=event_id, event=event, occasion=occasion, key=key)


def _fills_the_day(engagement: Engagement) -> bool:
    is_by_day = engagement.starts is None or engagement.starts < _EVENING
    return engagement.occasion == Occasion.WORK or (
        is_by_day and engagement.occasion != Occasion.GYM
    )


@dataclass(frozen=True, kw_only=True)
class Ask:
    """What the person asked for. With nothing but a date, it is the day's first engagement."""

    on: date
    occasion: str = ""
    sentence: str = ""
    event_id: str = ""
    pinned_ids: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dressed:
    ask: Ask
    key: str
    request: engine.Request
    result: engine.Result
    outlook: Outlook
    engagements: Sequence[Engagement]
    choice: Choice | None
    wear: Wear | None


def dress(closet: Closet, *, ask: Ask) -> Dressed:
    """Changes nothing of the person's, so a dashboard may call it all day."""
    request = build_request(closet, on=ask.on)
    choices = Choice.objects.of(closet).filter(date=ask.on).order_by("pk")
    engagements = list_engagements(request, list_events(closet, ask.on), choices)
    request = _aim(request, ask=ask, engagements=engagements)
    outlook = find_outlook(closet, request=request)
    request = apply_outlook(request, outlook)
    key = _find_key(request, ask=ask)
    choice = next((each for each in choices if each.key == key), None)
    wears = list_wears(closet, since=ask.on, until=ask.on)[ask.on]
    request, result = resume_choice(request, choice=choice, worn=list(wears))
    return Dressed(
        ask=ask,
        key=key,
        request=request,
        result=result,
        outlook=outlook,
        engagements=engagements,
        choice=choice,
        wear=wears.get(frozenset(result.item_ids)),
    )


def find_outlook(closet: Closet, *, request: engine.Request) -> Outlook:
    moment = request.date, request.event.time if request.event else None
    return find_home_outlooks(closet, {moment})[moment]


def find_home_outlooks(closet: Closet, moments: Collection[Moment]) -> dict[Moment, Outlook]:
    """The person's own pick if there is one, else the forecast or the estimate."""
    rows = PickedWeather.objects.of(closet).filter(date__in={on for on, _at in moments})
    picks = {
        row.date: Outlook(date=row.date, weather=WeatherPick(row.pick).weather) for row in rows
    }
    found = {(on, at): picks[on] for on, at in moments if on in picks}
    if rest := [each for each in moments if each not in found]:
        outlooks = find_outlooks(
            place=get_place(closet.profile), zone=closet.profile.zone, moments=rest
        )
        found.update(zip(rest, outlooks, strict=True))
    return found


def apply_outlook(request: engine.Request, outlook: Outlook) -> engine.Request:
    """The engine makes its own estimate, and then knows whether it had a place to go by."""
    is_estimate = outlook.weather.source == WeatherSource.SEASONAL
    return replace(request, weather=None if is_estimate else outlook.weather)


def list_rejections(choices: Sequence[Choice]) -> dict[int, list[past.Rejection]]:
    """Each choice's own, by its primary key."""
    found: dict[int, list[past.Rejection]] = {choice.pk: [] for choice in choices}
    rows = Rejection.objects.filter(choice__in=choices, item__binned_at=None).order_by("pk")
    for key, uid, why in rows.values_list("choice_id", "item__uid", "reason"):
        found[key].append(past.Rejection(item_id=str(uid), reason=why))
    return found


def resume_choice(
    request: engine.Request,
    *,
    choice: Choice | None,
    worn: Sequence[frozenset[str]] = (),
    rejections: Mapping[int, Sequence[past.Rejection]] | None = None,
) -> tuple[engine.Request, engine.Result]:
    """A settled outfit stands until it is worn or one of its pieces can no longer be had.

    A caller with many choices passes their `rejections`, to spare a query for each.
    """
    if choice is None:
        return request, engine.suggest(request)
    own = (rejections or list_rejections([choice]))[choice.pk]
    rejected = {each.item_id for each in own}
    bans = [each for each in request.rejections if each.item_id not in rejected]
    request = replace(request, rejections=(*bans, *own))
    # A piece that was deleted after it was worn leaves the rest of that outfit standing.
    owned = {piece.id for piece in request.closet}
    if (kept := [id for id in choice.item_ids if id in owned]) and frozenset(kept) in worn:
        return request, engine.explain_outfit(request, kept)
    if choice.item_ids and _can_be_had(choice.item_ids, request=request):
        return request, engine.explain_outfit(request, choice.item_ids)
    request = replace(request, previous_ids=tuple(choice.item_ids or choice.previous_ids))
    return request, engine.suggest(request)


def list_wears(
    closet: Closet, *, since: date, until: date
) -> defaultdict[date, dict[frozenset[str], Wear]]:
    """Each day's, by the ids of their pieces outside the bin."""
    found: defaultdict[date, dict[frozenset[str], Wear]] = defaultdict(dict)
    for wear in (
        Wear.objects.of(closet).filter(date__range=(since, until)).prefetch_related("items")
    ):
        kept = frozenset(str(item.uid) for item in wear.items.all() if not item.binned_at)
        found[wear.date][kept] = wear
    return found


def _aim(request: engine.Request, *, ask: Ask, engagements: Sequence[Engagement]) -> engine.Request:
    owned = {piece.id for piece in request.closet}
    request = replace(request, pinned_ids=tuple(id for id in ask.pinned_ids if id in owned))
    if ask.sentence or ask.occasion:
        event = Event(title=ask.sentence, type=ask.occasion) if ask.occasion else None
        return replace(request, everyday_request=ask.sentence, event=event)
    asked = (each for each in engagements if ask.event_id and each.event_id == ask.event_id)
    return replace(request, event=next(asked, engagements[0]).event)


def _find_key(request: engine.Request, *, ask: Ask) -> str:
    """Empty when the request gets an error instead of an outfit."""
    try:
        purpose = settle_purpose(request)
    except CannotDressError:
        return ""
    # A pin, a wish or a situation of the moment is a side path, which leaves the day's own outfit
    # as it was.
    aside = sorted(ask.pinned_ids)
    if ask.sentence or ask.occasion:
        name = purpose.situation.name
        aside += [name] * (name != purpose.situation.occasion)
        aside += [fold(each.text) for each in purpose.wishes if each.is_understood]
    digest = hashlib.sha256(" ".join(aside).encode()).hexdigest()[:16]
    return f"{_write_key(purpose)}:{digest}" if aside else _write_key(purpose)


def _can_be_had(item_ids: Sequence[str], *, request: engine.Request) -> bool:
    usable = {each.id for each in request.closet if each.availability == Availability.AVAILABLE}
    usable -= {each.item_id for each in request.rejections}
    return (usable | set(request.pinned_ids)).issuperset(item_ids)


def find_swapped_outfit(dressed: Dressed, *, item_id: str, for_id: str = "") -> Sequence[str]:
    """Empty when nothing can take the piece's place."""
    outfit = dressed.result.item_ids
    swaps = engine.rank_swaps(dressed.request, outfit, item_id)
    if for_id:
        swaps = tuple(each for each in swaps if each.piece.id == for_id)
    elif not swaps:
        return _trade_for_separates(dressed, item_id=item_id)
    elif dressed.choice and dressed.choice.item_ids:
        # Taking the best again would only bring the last piece back.
        ring = sorted(swaps, key=_rank)
        swaps = (*(each for each in ring if _rank(each) > (0, item_id)), *ring)
    return [swaps[0].piece.id if id == item_id else id for id in outfit] if swaps else []


def _rank(swap: Swap) -> tuple[int, str]:
    return -swap.points, swap.piece.id


def _trade_for_separates(dressed: Dressed, *, item_id: str) -> Sequence[str]:
    request, before = dressed.request, dressed.result
    if not any(each.piece.id == item_id and each.slot == Slot.ONE_PIECE for each in before.outfit):
        return []
    rejections = (*request.rejections, past.Rejection(item_id=item_id))
    after = engine.suggest(replace(request, rejections=rejections, previous_ids=before.item_ids))
    return after.item_ids if set(after.gaps) <= set(before.gaps) else []


class _AskForm(forms.Form):
    date = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    occasion = forms.CharField(required=False, max_length=MAX_SENTENCE_LENGTH)
    sentence = forms.CharField(required=False, max_length=MAX_SENTENCE_LENGTH)
    event = forms.CharField(required=False, max_length=100)


def read_ask(query: QueryDict, *, closet: Closet) -> Ask:
    """Raises a `ValidationError` that names the parameter."""
    form = _AskForm(query)
    if not form.is_valid():
        raise forms.ValidationError(form.errors.as_data())
    values, today = form.cleaned_data, closet.profile.today
    on = values["date"] or today
    if abs(on - today) > REACH:
        raise forms.ValidationError({"date": _("Choose a date within ten years of today.")})
    return Ask(
        on=on,
        occasion=values["occasion"],
        sentence=values["sentence"],
        event_id=values["event"],
        pinned_ids=tuple(dict.fromkeys(map(str.lower, query.getlist("pin"))))[:MAX_PINS],
    )


def write_ask(ask: Ask, *, today: date, **changes: Any) -> str:
    """The query string with its `?`, or nothing for plain Today."""
    ask = replace(ask, **changes)
    values = {
        "date": "" if ask.on == today else ask.on.isoformat(),
        "occasion": ask.occasion,
        "sentence": ask.sentence,
        "event": ask.event_id,
        "pin": ask.pinned_ids,
    }
    query = urlencode({name: value for name, value in values.items() if value}, doseq=True)
    return f"?{query}" if query else ""
