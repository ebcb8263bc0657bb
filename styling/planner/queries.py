"""Reads a week in a fixed number of queries, however full it is."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, time, timedelta

from accounts.models import Closet
from styling import engine
from styling.calendars.queries import list_events_between
from styling.models import Choice, PickedWeather
from styling.planner.week import WEEK_DAYS, Day, Opening, Week
from styling.queries.dressing import apply_outlook, list_kept_ids, list_rejections, resume_choice
from styling.queries.engagements import Engagement, list_engagements
from styling.queries.request import allow_for_wash_day, build_request
from styling.weather.queries import Outlook, find_outlooks, get_place
from wardrobe.laundry.queries import list_washables
from wardrobe.models import Wear

_Moment = tuple[date, time | None]
_Wears = Mapping[date, Mapping[frozenset[str], Wear]]

# How far outside the week a plan still bears on it, by a repeat or by the laundry.
_MARGIN = timedelta(days=engine.NO_REPEAT_DAYS)


def load_week(closet: Closet, *, start: date, length: int = WEEK_DAYS) -> Week:
    profile, today = closet.profile, closet.profile.today
    dates = [start + timedelta(days=offset) for offset in range(length)]
    since, until = min(start, max(today, start - _MARGIN)), dates[-1] + _MARGIN
    base = build_request(closet, on=today)
    choices = Choice.objects.of(closet).filter(date__range=(since, until))
    by_key = {(each.date, each.key): each for each in choices}
    events = list_events_between(closet, since=since, until=until)
    engagements = {
        on: list_engagements(replace(base, date=on), events[on])
        for on in {*dates, *(on for on, _key in by_key)}
    }
    wears = _list_wears(closet, since=since, until=until)
    outlooks = _find_outlooks(closet, {on: engagements[on] for on in dates})
    rejections = list_rejections(list(by_key.values()))

    def read_opening(request: engine.Request, engagement: Engagement) -> Opening:
        on, worn = request.date, wears.get(request.date, {})
        outlook = outlooks[on, _get_time(engagement)]
        request = apply_outlook(replace(request, event=engagement.event), outlook)
        opening = Opening(on=on, engagement=engagement, outlook=outlook, request=request)
        choice = by_key.get((on, engagement.key))
        if not choice or not (choice.item_ids or choice.previous_ids):
            return opening
        request, result = resume_choice(
            request, choice=choice, worn=list(worn), rejections=rejections
        )
        wear = worn.get(frozenset(result.item_ids))
        return replace(opening, request=request, choice=choice, result=result, wear=wear)

    def read_day(on: date) -> Day:
        pieces = allow_for_wash_day(base.closet, profile=profile, on=on)
        request = replace(base, date=on, closet=pieces)
        openings = [read_opening(request, each) for each in engagements[on]]
        return Day(on=on, outlook=outlooks[on, None], openings=openings)

    washables = list_washables(closet) if profile.tracks_laundry else []
    return Week(
        today=today,
        days=[read_day(on) for on in dates],
        around=[
            engine.WornSet(item_ids=frozenset(choice.item_ids), on=on)
            for (on, key), choice in by_key.items()
            if on >= today
            and on not in dates
            and any(each.key == key for each in engagements[on])
            and frozenset(choice.item_ids) not in wears.get(on, {})
        ],
        cycles={str(each.described.item.uid): each.cycle for each in washables},
        wash_day=profile.wash_day,
    )


def load_day(closet: Closet, *, on: date) -> Week:
    """A week of one day, which still knows what is planned around it."""
    return load_week(closet, start=on, length=1)


def _get_time(engagement: Engagement) -> time | None:
    return engagement.event.time if engagement.event else None


def _list_wears(closet: Closet, *, since: date, until: date) -> _Wears:
    wears = Wear.objects.of(closet).filter(date__range=(since, until)).prefetch_related("items")
    found: dict[date, dict[frozenset[str], Wear]] = {}
    for wear in wears:
        found.setdefault(wear.date, {})[list_kept_ids(wear)] = wear
    return found


def _find_outlooks(
    closet: Closet, engagements: Mapping[date, Sequence[Engagement]]
) -> dict[_Moment, Outlook]:
    """For each whole day, and for each engagement's hour. The person's own pick wins."""
    moments = [(on, at) for on, day in engagements.items() for at in {None, *map(_get_time, day)}]
    profile = closet.profile
    found = find_outlooks(place=get_place(profile), zone=profile.zone, moments=moments)
    picked = {
        each.date: Outlook(date=each.date, weather=engine.WeatherPick(each.pick).weather)
        for each in PickedWeather.objects.of(closet).filter(date__in=list(engagements))
    }
    return {
        (on, at): picked.get(on, outlook) for (on, at), outlook in zip(moments, found, strict=True)
    }
