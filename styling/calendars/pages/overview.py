"""The Calendars page, and removing with undo from it."""

import uuid
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.calendars.days import place_own_event
from styling.calendars.queries import (
    Removable,
    find_kept,
    list_calendars,
    list_events_between,
    list_kept,
)
from styling.calendars.services import removing
from styling.models import Calendar, RoutineEvent, TypedEvent
from wearly_lib.toasts import go_back, show_toast

_DAYS_SHOWN = 7


@closet_page("GET")
def show_calendars(request: HttpRequest, closet: Closet) -> HttpResponse:
    today = closet.profile.today
    last = today + timedelta(days=_DAYS_SHOWN - 1)
    days = list_events_between(closet, since=today, until=last)
    # Typed events are listed however far off they are, since nowhere else can change them.
    for later in list_kept(TypedEvent, closet).filter(date__gt=last).order_by("date", "time"):
        days.setdefault(later.date, []).append(place_own_event(later, on=later.date))
    routine = sorted(list_kept(RoutineEvent, closet), key=lambda event: event.weekdays)
    context = {
        "today": today,
        "days": [(day, events) for day, events in days.items() if events],
        "routine": [(event, _name_days(event.weekdays)) for event in routine],
        "calendars": list_calendars(closet),
    }
    return render(request, "styling/calendars/calendars.html", context)


@closet_page("POST")
def remove(
    request: HttpRequest, closet: Closet, table: type[Removable], uid: uuid.UUID, undo_route: str
) -> HttpResponse:
    row = find_kept(table, closet, uid)
    removing.remove(row=row)
    undo_url = reverse(undo_route, args=[uid])
    show_toast(request, _("“%s” is removed.") % _get_label(row), undo_url=undo_url)
    return go_back(request, otherwise="calendars")


@closet_page("POST")
def restore(
    request: HttpRequest, closet: Closet, table: type[Removable], uid: uuid.UUID
) -> HttpResponse:
    row = table.objects.find(closet, uid)
    removing.restore(row=row)
    show_toast(request, _("“%s” is back.") % _get_label(row))
    return go_back(request, otherwise="calendars")


def _get_label(row: Calendar | TypedEvent | RoutineEvent) -> str:
    return row.name if isinstance(row, Calendar) else row.title


def _name_days(weekdays: list[int]) -> str:
    match weekdays:
        case [0, 1, 2, 3, 4, 5, 6]:
            return _("Every day")
        case [0, 1, 2, 3, 4]:
            return _("Weekdays")
        case _:
            return ", ".join(str(WEEKDAYS_ABBR[day]) for day in weekdays)
