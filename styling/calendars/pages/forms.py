"""The forms for a calendar, a typed event and a routine event."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext_lazy as _

from styling.models.calendar import MAX_LINK_LENGTH, MAX_NAME_LENGTH, MAX_TITLE_LENGTH
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.choices import list_choices
from wearly_lib.forms import Chips, DateInput, MultipleChips

_DRESS_CODES: Iterable[Formality] = [each for each in Formality if each != Formality.VERSATILE]


class _TimeInput(forms.TimeInput):
    input_type = "time"

    def __init__(self) -> None:
        super().__init__(format="%H:%M")


class CalendarForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, max_length=MAX_NAME_LENGTH)
    url = forms.CharField(
        label=_("Subscription link"),
        required=False,
        max_length=MAX_LINK_LENGTH,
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
        max_length=MAX_TITLE_LENGTH,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    time = forms.TimeField(label=_("Starts"), required=False, widget=_TimeInput)
    end = forms.TimeField(label=_("Ends"), required=False, widget=_TimeInput)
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
