"""Takes a file and previews it, downloads the export, and deletes the account."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page, person_page
from accounts.models import Closet, User
from transfer.archive.exporting import send_archive
from transfer.entries import PART_BYTES, explain
from transfer.models import Import, Status
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.dates import DateOrder
from transfer.reading.sheets.layout import Use
from transfer.reading.text import ENCODINGS
from transfer.services.closing import delete_account, is_last_administrator
from transfer.services.imports import UNDO_LIFE, correct_import, start_import
from transfer.services.undoing import undo_import
from wearly_lib.errors import Unavailable
from wearly_lib.forms import Chips, catch_problems
from wearly_lib.prices import DecimalMark
from wearly_lib.toasts import show_toast

_QUESTIONS: Mapping[str, tuple[StrOrPromise, Mapping[StrEnum, StrOrPromise]]] = {
    "date_order": (
        gettext_lazy("Dates"),
        {
            DateOrder.DAY_FIRST: gettext_lazy("03/04 is 3 April"),
            DateOrder.MONTH_FIRST: gettext_lazy("03/04 is March 4"),
        },
    ),
    "decimal_mark": (
        gettext_lazy("Prices"),
        {
            DecimalMark.POINT: gettext_lazy("Written as 1,299.50"),
            DecimalMark.COMMA: gettext_lazy("Written as 1.299,50"),
        },
    ),
}
_USES = {
    Use.CLOSET.value: gettext_lazy("Closet"),
    Use.WISHLIST.value: gettext_lazy("Wishlist"),
    Use.RETIRED.value: gettext_lazy("Retired"),
    "": gettext_lazy("Leave out"),
}


class CorrectionForm(forms.Form):
    """A choice for each tab and column, and for each question that the sheet has raised."""

    header_row = forms.IntegerField(
        label=gettext_lazy("Row with the headings"),
        help_text=gettext_lazy("0 if there is none."),
        min_value=0,
        max_value=2**20,
        required=False,
    )
    encoding = forms.ChoiceField(
        label=gettext_lazy("Text encoding"), choices=ENCODINGS, required=False
    )
    sections = forms.BooleanField(
        label=gettext_lazy("Read these as titles of sections"), required=False
    )
    update = forms.BooleanField(label=gettext_lazy("Make these changes"), required=False)

    def __init__(self, data: Any = None, *, job: Import) -> None:
        initial = {name: job.preview.get(name) for name in ("header_row", "encoding")}
        initial["sections"] = job.options.get("sections") is not False
        super().__init__(data, initial=initial | {"update": job.options.get("update")})
        self._preview, self._is_chosen = job.preview, bool(job.options.get("encoding"))
        self._columns, self._tabs = job.preview.get("columns", []), job.preview.get("tabs", [])
        if example := job.preview.get("example"):
            hint = gettext_lazy("If “%s” is misspelt, choose another.") % example
            self.fields["encoding"].help_text = job.preview["questions"].get("encoding", hint)
        self.fields["sections"].help_text = ", ".join(job.preview.get("sections", ()))
        for number, tab in enumerate(self._tabs):
            self.fields[f"tab_{number}"] = forms.ChoiceField(
                label=tab["title"], choices=_USES, initial=tab["use"] or "", required=False
            )
        for column in self._columns:
            self.fields[f"column_{column['number']}"] = forms.ChoiceField(
                label=column["heading"],
                choices={"": gettext_lazy("Leave out"), **FIELDS},
                initial=column["field"],
                required=False,
            )
        for name, (label, choices) in _QUESTIONS.items():
            question = job.preview.get("questions", {}).get(name, "")
            if question or job.options.get(name):
                self.fields[name] = forms.ChoiceField(
                    label=label,
                    help_text=question,
                    choices={answer.value: words for answer, words in choices.items()},
                    initial=job.options.get(name),
                    required=False,
                    widget=Chips,
                )

    def list_columns(self) -> Iterator[tuple[forms.BoundField, list[str]]]:
        return ((self[f"column_{each['number']}"], each["examples"]) for each in self._columns)

    def list_tabs(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[f"tab_{number}"], tab["rows"]) for number, tab in enumerate(self._tabs)]

    def list_questions(self) -> list[forms.BoundField]:
        encoding = [self["encoding"]] if self.is_encoding_guessed else []
        return encoding + [self[name] for name in _QUESTIONS if name in self.fields]

    @property
    def is_encoding_guessed(self) -> bool:
        return self._is_chosen or not self._preview.get("encoding", "utf").startswith("utf")

    def read_options(self) -> dict[str, Any]:
        sent = self.cleaned_data
        options = {name: sent[name] for name in _QUESTIONS if sent.get(name)}
        options["update"] = sent["update"]
        if sent["encoding"] and (self.is_encoding_guessed or "encoding" in self.changed_data):
            options["encoding"] = sent["encoding"]
        # Other headings call for new guesses.
        if "header_row" in self.changed_data:
            return options | {"header_row": sent["header_row"]}
        if sent["encoding"] and "encoding" in self.changed_data:
            return options
        if self._preview.get("sections"):
            options["sections"] = sent["sections"]
        options["tabs"] = {
            tab["title"]: sent[f"tab_{number}"] or None
            for number, tab in enumerate(self._tabs)
            if f"tab_{number}" in self.data
        }
        names = [f"column_{column['number']}" for column in self._columns]
        chosen = {sent[name] for name in names if name in self.changed_data} - {"notes"}
        # A field that has just been given to one column is taken from the other.
        columns = {
            name.removeprefix("column_"): sent[name] or None
            if name in self.changed_data or sent[name] not in chosen
            else None
            for name in names
        }
        return options | ({"columns": columns} if columns else {})


class DeletionForm(forms.Form):
    confirmation = forms.CharField(
        label=gettext_lazy("Type your email address or your password"),
        strip=False,
        # Not to be filled in by a password manager: typing it is the point.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@closet_page("GET")
def download_export(request: HttpRequest, closet: Closet) -> HttpResponseBase:
    try:
        return send_archive(closet=closet)
    except Unavailable as error:
        messages.error(request, str(error))
        return redirect("imports")


@person_page("GET", "POST")
def confirm_deletion(request: HttpRequest, person: User) -> HttpResponse:
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with catch_problems(form):
            delete_account(user=person, **form.cleaned_data)
            auth.logout(request)
            messages.success(request, _("Your account and everything in it have been deleted."))
            return redirect("today")
    context = {
        "form": form,
        "is_last_administrator": is_last_administrator(person),
        "is_alone": not User.objects.exclude(pk=person.pk).exists(),
    }
    return render(request, "transfer/delete_account.html", context)


SUBJECTS = {
    "items": ngettext_lazy("%d piece", "%d pieces"),
    "wears": ngettext_lazy("%d worn outfit", "%d worn outfits"),
    "wear_counts": ngettext_lazy("%d wear count", "%d wear counts"),
    "outfits": ngettext_lazy("%d saved outfit", "%d saved outfits"),
    "wishes": ngettext_lazy("%d wish", "%d wishes"),
    "stores": ngettext_lazy("%d store", "%d stores"),
    "trips": ngettext_lazy("%d trip", "%d trips"),
    "calendars": ngettext_lazy("%d calendar", "%d calendars"),
    "events": ngettext_lazy("%d event", "%d events"),
    "routine": ngettext_lazy("%d weekly event", "%d weekly events"),
}


def word_counts(counts: Mapping[str, int]) -> list[str]:
    """Such as "40 pieces" and "1 trip"."""
    return [words % counts[subject] for subject, words in SUBJECTS.items() if subject in counts]


_RECENT = 10


@closet_page("GET", "POST")
def receive_file(request: HttpRequest, closet: Closet) -> HttpResponse:
    problem = ""
    if file := request.FILES.get("file"):
        try:
            job = start_import(closet=closet, file=file, name=file.name or "", commit=False)
        except (ValidationError, Unavailable) as error:
            problem = explain(error)
        else:
            return redirect("import", job.uid)
    unseen = (Status.RECEIVING, Status.UNDONE)
    jobs = Import.objects.of(closet).exclude(status__in=unseen).defer("preview", "problems")
    context = {
        "problem": problem,
        "recent": [(job, word_counts(job.added)) for job in jobs.order_by("-pk")[:_RECENT]],
        "part_bytes": min(PART_BYTES, settings.MAX_REQUEST_BYTES // 2),
    }
    return render(request, "transfer/imports.html", context)


@closet_page("GET", "POST")
def show_import(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    job = Import.objects.find(closet, uid)
    form = CorrectionForm(request.POST if request.method == "POST" else None, job=job)
    if form.is_valid():
        # A second tap on Import finds it under way, which is all that the person wanted.
        with suppress(ValidationError):
            correct_import(job=job, options=form.read_options(), commit="commit" in request.POST)
        return redirect("import", job.uid)
    asked = [field.help_text for field in form.list_questions()]
    context = {
        "job": job,
        "form": form,
        "new": word_counts(job.preview.get("new", {})),
        "added": word_counts(job.added),
        "problems": [each for each in job.problems if each["message"] not in asked],
        "samples": [
            each | {"bought": each["purchased_on"] and date.fromisoformat(each["purchased_on"])}
            for each in job.preview.get("samples", ())
        ],
        "undo_days": UNDO_LIFE.days,
    }
    return render(request, "transfer/import.html", context)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    job = undo_import(job=Import.objects.find(closet, uid))
    show_toast(request, _("The import was undone.") if job.position else _("Nothing was imported."))
    return redirect("imports")
