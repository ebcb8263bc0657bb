"""Dresses someone for a day, honouring what they have already decided about it."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time

from accounts.models import Closet
from styling import engine
from styling.calendars.queries import list_events
from styling.models import Choice, PickedWeather, Rejection
from styling.queries.engagements import Engagement, find_key, list_engagements
from styling.queries.request import build_request
from styling.weather.queries import Outlook, find_weather, get_place
from wardrobe.models import Wear
from wardrobe.vocabulary.terms import Availability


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
    engagements = list_engagements(request, list_events(closet, ask.on))
    request = _aim(request, ask=ask, engagements=engagements)
    outlook = find_outlook(closet, on=ask.on, at=request.event.time if request.event else None)
    request = apply_outlook(request, outlook)
    key = _extend_key(find_key(request), pinned_ids=ask.pinned_ids)
    choice = Choice.objects.of(closet).filter(date=ask.on, key=key).first()
    wears = _list_wears(closet, on=ask.on)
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


def find_outlook(closet: Closet, *, on: date, at: time | None = None) -> Outlook:
    """The person's own pick if there is one, else the forecast or the estimate."""
    if picked := PickedWeather.objects.of(closet).filter(date=on).first():
        return Outlook(date=on, weather=engine.WeatherPick(picked.pick).weather)
    return find_weather(place=get_place(closet.profile), zone=closet.profile.zone, on=on, at=at)


def apply_outlook(request: engine.Request, outlook: Outlook) -> engine.Request:
    """The engine makes its own estimate, and then knows whether it had a place to go by."""
    is_estimate = outlook.weather.source == engine.WeatherSource.SEASONAL
    return replace(request, weather=None if is_estimate else outlook.weather)


def list_rejections(choices: Sequence[Choice]) -> dict[int, list[engine.Rejection]]:
    """Each choice's own, by its primary key."""
    found: dict[int, list[engine.Rejection]] = {choice.pk: [] for choice in choices}
    rows = Rejection.objects.filter(choice__in=choices, item__binned_at=None).order_by("pk")
    for key, uid, why in rows.values_list("choice_id", "item__uid", "reason"):
        found[key].append(engine.Rejection(item_id=str(uid), reason=why))
    return found


def resume_choice(
    request: engine.Request,
    *,
    choice: Choice | None,
    worn: Sequence[frozenset[str]] = (),
    rejections: Mapping[int, Sequence[engine.Rejection]] | None = None,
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


def list_kept_ids(wear: Wear) -> frozenset[str]:
    return frozenset(str(item.uid) for item in wear.items.all() if not item.binned_at)


def _aim(request: engine.Request, *, ask: Ask, engagements: Sequence[Engagement]) -> engine.Request:
    owned = {piece.id for piece in request.closet}
    request = replace(request, pinned_ids=tuple(id for id in ask.pinned_ids if id in owned))
    if ask.sentence:
        return replace(request, everyday_request=ask.sentence)
    if ask.occasion:
        return replace(request, event=engine.Event(type=ask.occasion))
    asked = (each for each in engagements if ask.event_id and each.event_id == ask.event_id)
    return replace(request, event=next(asked, engagements[0]).event)


def _extend_key(key: str, *, pinned_ids: Sequence[str]) -> str:
    """Building around a piece is a side path, which leaves the day's own outfit as it was."""
    if not (key and pinned_ids):
        return key
    return f"{key}:{hashlib.sha256(' '.join(sorted(pinned_ids)).encode()).hexdigest()[:16]}"


def _can_be_had(item_ids: Sequence[str], *, request: engine.Request) -> bool:
    usable = {each.id for each in request.closet if each.availability == Availability.AVAILABLE}
    usable -= {each.item_id for each in request.rejections}
    return (usable | set(request.pinned_ids)).issuperset(item_ids)


def _list_wears(closet: Closet, *, on: date) -> dict[frozenset[str], Wear]:
    wears = Wear.objects.of(closet).filter(date=on).prefetch_related("items")
    return {list_kept_ids(wear): wear for wear in wears}
