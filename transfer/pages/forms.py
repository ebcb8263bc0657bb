"""The forms that correct a preview and confirm a deletion."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from transfer.models import Import
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.dates import DateOrder
from transfer.reading.sheets.layout import Use
from transfer.reading.text import ENCODINGS
from wearly_lib.forms import Chips
from wearly_lib.prices import DecimalMark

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
_USES = {
    Use.CLOSET.value: _("Closet"),
    Use.WISHLIST.value: _("Wishlist"),
    Use.RETIRED.value: _("Retired"),
    "": _("Leave out"),
}


class CorrectionForm(forms.Form):
    """A choice for each tab and column, and for each question that the sheet has raised."""

    header_row = forms.IntegerField(
        label=_("Row with the headings"),
        help_text=_("0 if there is none."),
        min_value=0,
        max_value=2**20,
        required=False,
    )
    encoding = forms.ChoiceField(label=_("Text encoding"), choices=ENCODINGS, required=False)
    sections = forms.BooleanField(label=_("Read these as titles of sections"), required=False)
    update = forms.BooleanField(label=_("Make these changes"), required=False)

    def __init__(self, data: Any = None, *, job: Import) -> None:
        initial = {name: job.preview.get(name) for name in ("header_row", "encoding")}
        initial["sections"] = job.options.get("sections") is not False
        super().__init__(data, initial=initial | {"update": job.options.get("update")})
        self._preview, self._is_chosen = job.preview, bool(job.options.get("encoding"))
        self._columns, self._tabs = job.preview.get("columns", []), job.preview.get("tabs", [])
        if example := job.preview.get("example"):
            hint = _("If “%s” is misspelt, choose another.") % example
            self.fields["encoding"].help_text = job.preview["questions"].get("encoding", hint)
        self.fields["sections"].help_text = ", ".join(job.preview.get("sections", ()))
        for number, tab in enumerate(self._tabs):
            self.fields[f"tab_{number}"] = forms.ChoiceField(
                label=tab["title"], choices=_USES, initial=tab["use"] or "", required=False
            )
        for column in self._columns:
            self.fields[f"column_{column['number']}"] = forms.ChoiceField(
                label=column["heading"],
                choices={"": _("Leave out"), **FIELDS},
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
        label=_("Type your email address or your password"),
        strip=False,
        # Not to be filled in by a password manager: typing it is the point.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
