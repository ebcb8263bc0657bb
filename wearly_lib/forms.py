"""Form fields and widgets that several apps use."""

from typing import Any

from django import forms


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


class Chips(forms.RadioSelect):
    """One of a few choices, each a tap away."""

    template_name = "site/_chips.html"


class MultipleChips(forms.CheckboxSelectMultiple):
    template_name = "site/_chips.html"


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")


def show_problems(form: forms.BaseForm, error: forms.ValidationError) -> None:
    """Put a service's complaints beside the fields that they name."""
    for name, problems in error.update_error_dict({}).items():
        form.add_error(name if name in form.fields else None, forms.ValidationError(problems))
