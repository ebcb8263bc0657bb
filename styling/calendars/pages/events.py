"""Typing an event, for one day or for every week."""

import uuid

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.calendars.pages.forms import RoutineEventForm, TypedEventForm
from styling.calendars.pages.sheets import serve_form
from styling.calendars.queries import find_kept
from styling.calendars.services import events
from styling.calendars.services.events import Own
from styling.models import RoutineEvent, TypedEvent
from wearly_lib.forms import identify_submission

_FIELDS = "styling/calendars/_event_fields.html"
_FORMS = {TypedEvent: TypedEventForm, RoutineEvent: RoutineEventForm}


@closet_page("GET", "POST")
def add_event(request: HttpRequest, closet: Closet, table: type[Own]) -> HttpResponse:
    initial = {"date": request.GET.get("date") or closet.profile.today}
    form = _FORMS[table](request.POST or None, initial=initial)

    def save() -> str:
        event, _is_new = events.add_event(
            table=table, closet=closet, values=form.cleaned_data, uid=identify_submission(request)
        )
        return _("“%s” is added.") % event.title

    heading = _("Add an event") if table is TypedEvent else _("Add to your routine")
    context = {"heading": heading, "verb": _("Add")}
    return serve_form(request, form=form, save=save, template=_FIELDS, context=context)


@closet_page("GET", "POST")
def edit_event(
    request: HttpRequest, closet: Closet, table: type[Own], uid: uuid.UUID
) -> HttpResponse:
    event = find_kept(table, closet, uid)
    form = _FORMS[table](request.POST or None, initial=model_to_dict(event))

    def save() -> str:
        events.update_event(event=event, changes=form.cleaned_data)
        return _("“%s” is saved.") % event.title

    route = "remove_event" if table is TypedEvent else "remove_routine"
    context = {"heading": event.title, "remove_url": reverse(route, args=[uid])}
    return serve_form(request, form=form, save=save, template=_FIELDS, context=context)
