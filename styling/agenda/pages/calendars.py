"""The Calendars page, and the forms for a calendar, a typed event and a routine."""

import uuid
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from styling.agenda import models
from styling.agenda.models import Calendar, RoutineEvent, TypedEvent
from styling.agenda.queries import calendars as queries
from styling.agenda.queries.calendars import Removable, find_kept, list_kept
from styling.agenda.services import calendars
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, DateInput, MultipleChips, catch_problems, identify_submission
from wearly_lib.toasts import go_back, show_toast

_TIME_INPUT = forms.TimeInput({"type": "time"}, format="%H:%M")
_DRESS_CODES = [each for each in Formality if each != Formality.VERSATILE]


class CalendarForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, max_length=models.MAX_NAME_LENGTH)
    url = forms.CharField(
        label=_("Subscription link"),
        required=False,
        max_length=models.MAX_LINK_LENGTH,
        help_text=_("Checked hourly. Only titles and times are kept."),
        widget=forms.TextInput(
            {
                "inputmode": "url",
                "autocomplete": "off",
                "autocapitalize": "off",
                "spellcheck": "false",
                "placeholder": "https://… or webcal://…",
            }
        ),
    )
    file = forms.FileField(
        label=_("Or a calendar file"),
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": ".ics,.ical,text/calendar"}),
    )


class NewCalendarForm(CalendarForm):
    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.cleaned_data["url"] and not self.cleaned_data["file"]:
            self.add_error("url", _("Paste a link, or choose a file."))
        return self.cleaned_data


class _OwnEventForm(forms.Form):
    title = forms.CharField(
        label=_("What is it?"),
        max_length=models.MAX_TITLE_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    time = forms.TimeField(label=_("Starts"), required=False, widget=_TIME_INPUT)
    end = forms.TimeField(label=_("Ends"), required=False, widget=_TIME_INPUT)
    type = forms.ChoiceField(
        label=_("Dress for"),
        required=False,
        choices=[("", _("Go by the title")), *list_choices(Occasion)],
        initial="",
        widget=Chips,
    )
    formality = forms.ChoiceField(
        label=_("Dress code"),
        required=False,
        choices=[("", _("The usual")), *list_choices(_DRESS_CODES)],
    )


class TypedEventForm(_OwnEventForm):
    date = forms.DateField(label=_("Day"), widget=DateInput)


class RoutineEventForm(_OwnEventForm):
    weekdays = forms.TypedMultipleChoiceField(
        label=_("Every"),
        choices=list(WEEKDAYS_ABBR.items()),
        coerce=int,
        widget=MultipleChips,
        error_messages={"required": _("Choose at least one day.")},
    )


def _serve_form(
    request: HttpRequest,
    *,
    form: forms.Form,
    save: Callable[[], str],
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """`save` runs for a valid form, and returns the sentence for the toast."""
    if form.is_valid():
        with catch_problems(form):
            show_toast(request, save())
            onward = go_back(request, otherwise="calendars")
            return HttpResponseClientRedirect(onward.url) if is_htmx(request) else onward
    frame = "_sheet.html" if is_htmx(request) else "form.html"
    shown = {"form": form, "fields": template, **context}
    return render(request, f"styling/agenda/calendars/{frame}", shown)


_CALENDAR_FIELDS = "styling/agenda/calendars/_calendar_fields.html"


@closet_page("GET", "POST")
def add_calendar(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = NewCalendarForm(request.POST or None, request.FILES or None)

    def save() -> str:
        if file := form.cleaned_data["file"]:
            calendar, is_new = calendars.add_file(closet=closet, file=file)
        else:
            calendar, is_new = calendars.subscribe(closet=closet, url=form.cleaned_data["url"])
        if not is_new:
            return _("You already have “%s”.") % calendar.name
        return ngettext(
            "“%(name)s” is added, with %(count)s event.",
            "“%(name)s” is added, with %(count)s events.",
            calendar.event_count,
        ) % {"name": calendar.name, "count": calendar.event_count}

    context = {"heading": _("Add a calendar"), "verb": _("Add")}
    return _serve_form(request, form=form, save=save, template=_CALENDAR_FIELDS, context=context)


@closet_page("GET", "POST")
def edit_calendar(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    calendar = find_kept(Calendar, closet, uid)
    initial = {"name": calendar.name}
    form = CalendarForm(request.POST or None, request.FILES or None, initial=initial)

    def save() -> str:
        calendars.update_calendar(calendar=calendar, **form.cleaned_data)
        return _("“%s” is saved.") % calendar.name

    context = {
        "heading": calendar.name,
        "calendar": calendar,
        "remove_url": reverse("remove_calendar", args=[uid]),
    }
    return _serve_form(request, form=form, save=save, template=_CALENDAR_FIELDS, context=context)


@closet_page("POST")
def refresh_calendar(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    calendar = find_kept(Calendar, closet, uid)
    if not calendar.url:
        raise Http404("Only a subscription can be refreshed.")
    calendars.refresh_calendar(calendar=calendar)
    if calendar.error:
        messages.error(request, f"{calendar.error} {_('Its earlier events are kept.')}")
    else:
        show_toast(request, _("“%s” is up to date.") % calendar.name)
    return go_back(request, otherwise="calendars")


_EVENT_FIELDS = "styling/agenda/calendars/_event_fields.html"
_FORMS = {TypedEvent: TypedEventForm, RoutineEvent: RoutineEventForm}


@closet_page("GET", "POST")
def add_event(request: HttpRequest, closet: Closet, table: type[calendars.Own]) -> HttpResponse:
    initial = {"date": request.GET.get("date") or closet.profile.today}
    form = _FORMS[table](request.POST or None, initial=initial)

    def save() -> str:
        event, _is_new = calendars.add_event(
            table=table, closet=closet, values=form.cleaned_data, uid=identify_submission(request)
        )
        return _("“%s” is added.") % event.title

    heading = _("Add an event") if table is TypedEvent else _("Add to your routine")
    context = {"heading": heading, "verb": _("Add")}
    return _serve_form(request, form=form, save=save, template=_EVENT_FIELDS, context=context)


@closet_page("GET", "POST")
def edit_event(
    request: HttpRequest, closet: Closet, table: type[calendars.Own], uid: uuid.UUID
) -> HttpResponse:
    event = find_kept(table, closet, uid)
    form = _FORMS[table](request.POST or None, initial=model_to_dict(event))

    def save() -> str:
        calendars.update_event(event=event, changes=form.cleaned_data)
        return _("“%s” is saved.") % event.title

    route = "remove_event" if table is TypedEvent else "remove_routine"
    context = {"heading": event.title, "remove_url": reverse(route, args=[uid])}
    return _serve_form(request, form=form, save=save, template=_EVENT_FIELDS, context=context)


_DAYS_SHOWN = 7


@closet_page("GET")
def show_calendars(request: HttpRequest, closet: Closet) -> HttpResponse:
    today = closet.profile.today
    last = today + timedelta(days=_DAYS_SHOWN - 1)
    days = queries.list_events_between(closet, since=today, until=last)
    # Typed events are listed however far off they are, since nowhere else can change them.
    for later in list_kept(TypedEvent, closet).filter(date__gt=last).order_by("date", "time"):
        days.setdefault(later.date, []).append(queries.place_own_event(later, on=later.date))
    routine = sorted(list_kept(RoutineEvent, closet), key=lambda event: event.weekdays)
    context = {
        "today": today,
        "days": [(day, events) for day, events in days.items() if events],
        "routine": [(event, _name_days(event.weekdays)) for event in routine],
        "calendars": list_kept(Calendar, closet),
    }
    return render(request, "styling/agenda/calendars/calendars.html", context)


@closet_page("POST")
def remove(
    request: HttpRequest, closet: Closet, table: type[Removable], uid: uuid.UUID, undo_route: str
) -> HttpResponse:
    row = find_kept(table, closet, uid)
    calendars.remove(row=row)
    undo_url = reverse(undo_route, args=[uid])
    show_toast(request, _("“%s” is removed.") % _get_label(row), undo_url=undo_url)
    return go_back(request, otherwise="calendars")


@closet_page("POST")
def restore(
    request: HttpRequest, closet: Closet, table: type[Removable], uid: uuid.UUID
) -> HttpResponse:
    row = table.objects.find(closet, uid)
    calendars.restore(row=row)
    show_toast(request, _("“%s” is back.") % _get_label(row))
    return go_back(request, otherwise="calendars")


def _get_label(row: Calendar | TypedEvent | RoutineEvent) -> str:
    return row.name if isinstance(row, Calendar) else row.title


def _name_days(weekdays: list[int]) -> str:
    match weekdays:
        case [0, 1, 2, 3, 4, 5, 6]:
            return str(_("Every day"))
        case [0, 1, 2, 3, 4]:
            return str(_("Weekdays"))
        case _:
            return ", ".join(str(WEEKDAYS_ABBR[day]) for day in weekdays)
