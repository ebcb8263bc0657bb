"""The forms that correct a preview and confirm a deletion."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from transfer.models import Import
from transfer.pages import labels
from transfer.reading.sheets.dates import DateOrder
from transfer.reading.sheets.prices import DecimalMark
from wearly_lib.forms import Chips

_QUESTIONS: Mapping[str, tuple[StrOrPromise, Mapping[StrEnum, StrOrPromise]]] = {
    "date_order": (
        _("Dates"),
        {DateOrder.DAY_FIRST: _("03/04 is 3 April"), DateOrder.MONTH_FIRST: _("03/04 is March 4")},
    ),
    "decimal_mark": (
        _("Prices"),
        {DecimalMark.POINT: _("Written as 1,299.50"), DecimalMark.COMMA: _("Written as 1.299,50")},
    ),
}


class CorrectionForm(forms.Form):
    """A choice for each column, and for each question that the sheet has raised."""

    header_row = forms.IntegerField(
        label=_("Row with the headings"),
        help_text=_("0 if there is none."),
        min_value=0,
        max_value=2**20,
        required=False,
    )

    def __init__(self, data: Any = None, *, job: Import) -> None:
        super().__init__(data, initial={"header_row": job.preview.get("header_row")})
        self._columns = job.preview.get("columns", [])
        for column in self._columns:
            self.fields[f"column_{column['number']}"] = forms.ChoiceField(
                label=column["heading"],
                choices={"": _("Leave out"), **labels.FIELDS},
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

    def list_questions(self) -> list[forms.BoundField]:
        return [self[name] for name in _QUESTIONS if name in self.fields]

    def read_options(self) -> dict[str, Any]:
        sent = self.cleaned_data
        options = {name: sent[name] for name in _QUESTIONS if sent.get(name)}
        if "header_row" in self.changed_data:
            # Other headings call for new guesses.
            return options | {"header_row": sent["header_row"]}
        names = [f"column_{column['number']}" for column in self._columns]
        chosen = {sent[name] for name in names if name in self.changed_data}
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
        label=_("Type your email address or your password"),
        strip=False,
        # Not to be filled in by a password manager: typing it is the point.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
