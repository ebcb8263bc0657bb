"""Adding, changing and refreshing a calendar."""

import uuid

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import closet_page
from accounts.models import Closet
from styling.calendars.pages.forms import CalendarForm, NewCalendarForm
from styling.calendars.pages.sheets import serve_form
from styling.calendars.queries import find_kept
from styling.calendars.services import importing
from styling.models import Calendar
from wearly_lib.toasts import go_back, show_toast

_FIELDS = "styling/calendars/_calendar_fields.html"


@closet_page("GET", "POST")
def add_calendar(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = NewCalendarForm(request.POST or None, request.FILES or None)

    def save() -> str:
        if file := form.cleaned_data["file"]:
            calendar, is_new = importing.add_file(closet=closet, file=file)
        else:
            calendar, is_new = importing.subscribe(closet=closet, url=form.cleaned_data["url"])
        if not is_new:
            return _("You already have “%s”.") % calendar.name
        return ngettext(
            "“%(name)s” is added, with %(count)s event.",
            "“%(name)s” is added, with %(count)s events.",
            calendar.event_count,
        ) % {"name": calendar.name, "count": calendar.event_count}

    context = {"heading": _("Add a calendar"), "verb": _("Add")}
    return serve_form(request, form=form, save=save, template=_FIELDS, context=context)


@closet_page("GET", "POST")
def edit_calendar(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    calendar = find_kept(Calendar, closet, uid)
    initial = {"name": calendar.name}
    form = CalendarForm(request.POST or None, request.FILES or None, initial=initial)

    def save() -> str:
        importing.update_calendar(calendar=calendar, **form.cleaned_data)
        return _("“%s” is saved.") % calendar.name

    context = {
        "heading": calendar.name,
        "calendar": calendar,
        "remove_url": reverse("remove_calendar", args=[uid]),
    }
    return serve_form(request, form=form, save=save, template=_FIELDS, context=context)


@closet_page("POST")
def refresh_calendar(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    calendar = find_kept(Calendar, closet, uid)
    if not calendar.url:
        raise Http404("Only a subscription can be refreshed.")
    importing.refresh_calendar(calendar=calendar)
    if calendar.error:
        messages.error(request, f"{calendar.error} {_('Its earlier events are kept.')}")
    else:
        show_toast(request, _("“%s” is up to date.") % calendar.name)
    return go_back(request, otherwise="calendars")
