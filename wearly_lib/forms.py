"""Form fields and widgets that several apps use."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from wearly_lib.errors import Unavailable
from wearly_lib.prices import read_price


class WordListField(forms.CharField):
    """Words or phrases separated by commas, as a list in lower case."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        text = self.prepare_value(value) or ""
        parts = (" ".join(part.lower().split()) for part in text.replace("\0", "").split(","))
        return list(dict.fromkeys(part for part in parts if part))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(self.to_python(initial) != self.to_python(data))


class CurrencyField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"^[A-Z]{3}$",
            label=_("Currency"),
            max_length=3,
            required=False,
            strip=True,
            error_messages={"invalid": _("Use a code such as EUR.")},
        )

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).upper()


class PricedForm(forms.Form):
    """Takes `49,90` and `€60` as well as `49.90`. A sign sets the currency."""

    price = forms.CharField(
        label=_("Price"), required=False, widget=forms.TextInput({"inputmode": "decimal"})
    )
    currency = CurrencyField()
    # Settles which dollar `$` is, after the form's own currency.
    home_currency = ""

    def clean(self) -> None:
        values = self.cleaned_data
        text = " ".join(values.get("price", "").split())
        likely = (values.get("currency", ""), self.home_currency)
        try:
            amount, currency = read_price(text, likely=likely) if text else (None, "")
            values["price"] = forms.DecimalField(max_digits=12, required=False).clean(amount)
        except forms.ValidationError as error:
            self.add_error("price", error)
        else:
            values["currency"] = currency or likely[0]


class Chips(forms.RadioSelect):
    """One of a few choices, each a tap away."""

    template_name = "site/_chips.html"


class MultipleChips(forms.CheckboxSelectMultiple):
    template_name = "site/_chips.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


def identify_submission(request: HttpRequest) -> uuid.UUID | None:
    """An id for what a form adds, which is the same only when the same form is sent again.

    The CSRF token is masked afresh each time that a form is shown. An id drawn when it is shown
    would not do: going back and typing something else would then add nothing.
    """
    if not request.POST.get("csrfmiddlewaretoken"):
        return None
    return uuid.uuid5(uuid.NAMESPACE_URL, request.POST.urlencode())


@contextmanager
def catch_problems(form: forms.BaseForm) -> Iterator[None]:
    """A service's refusal, or an outage, ends the block and is shown by the field that it names."""
    try:
        yield
    except forms.ValidationError as error:
        for name, problems in error.update_error_dict({}).items():
            form.add_error(name if name in form.fields else None, forms.ValidationError(problems))
    except Unavailable as error:
        form.add_error(None, str(error))
